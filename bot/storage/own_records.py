"""Games that belong to no server, and count only in each player's own record."""

import json
from collections.abc import Collection

from bot.storage.database import Session
from bot.storage.kept import THESE_PEOPLE

IN_OWN_VIEW = "(tables.guild_id = 0 OR dm_player = :player)"
"""The tables that a person is shown in their DM: these, and those that they had alone anywhere."""


async def stale_own_records(session: Session, cutoff: float) -> list[int]:
    """The people whose last such game ended before `cutoff`."""
    rows = await session.all(
        """
        SELECT player FROM matches JOIN results ON match_id = id
        WHERE matches.guild_id = 0 AND player IS NOT NULL GROUP BY player HAVING max(ended_at) < ?
        """,
        (cutoff,),
    )
    return [row[0] for row in rows]


async def delete_own_records(session: Session, keys: Collection[int], cutoff: float = 0) -> None:
    """A match stays for as long as any of its players is remembered, with a game since `cutoff`."""
    values = {"keys": json.dumps(list(keys)), "cutoff": cutoff}
    await session.run(
        f"""
        WITH games AS (
            SELECT match_id FROM results WHERE player IN {THESE_PEOPLE} AND guild_id = 0
        ), keepers AS (
            SELECT id FROM players
            WHERE id IN (SELECT player FROM results WHERE match_id IN games)
                AND user_id IS NOT NULL AND EXISTS (
                    SELECT 1 FROM results JOIN matches ON matches.id = match_id
                    WHERE player = players.id AND results.guild_id = 0 AND ended_at >= :cutoff
                )
        )
        DELETE FROM tables WHERE id IN (
            SELECT table_id FROM matches WHERE id IN games AND NOT EXISTS (
                SELECT 1 FROM results WHERE match_id = matches.id AND +player IN keepers
            )
        )
        """,
        values,
    )
    for sums in ("standings", "penalties"):
        await session.run(
            f"DELETE FROM {sums} WHERE guild_id = 0 AND player IN {THESE_PEOPLE}", values
        )
