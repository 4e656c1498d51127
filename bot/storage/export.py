"""One person's results and ratings in every server, and nothing about anyone else."""

import asyncio
import json
from typing import Any

from bot.storage.database import Row, Session

_FLAGS = ("listed", "rated", "won", "forfeit", "counted", "void")


async def export_games(session: Session, key: int) -> dict[str, list[dict[str, Any]]]:
    results = await session.all(
        """
        SELECT CAST(nullif(matches.guild_id, 0) AS TEXT) AS server_id, table_id AS "table", season,
            strftime('%Y-%m-%dT%H:%M:%S+00:00', ended_at, 'unixepoch') AS ended_at,
            rules, target, rounds, opponents, listed, rated, seat, team, place, won, penalty,
            forfeit, counted, best_turn, given_up, chips, rating_before, rating_after,
            id IN (SELECT match_id FROM voids) AS void
        FROM results JOIN matches ON id = match_id WHERE player = ? ORDER BY match_id
        """,
        (key,),
    )
    ratings = await session.all(
        """
        SELECT CAST(guild_id AS TEXT) AS server_id, season, shown AS rating, mu, sigma, games
        FROM ratings WHERE player = :key
            AND guild_id IN (SELECT guild_id FROM results WHERE player = :key)
        """,
        {"key": key},
    )
    decoded = await asyncio.to_thread(lambda: [_result(row) for row in results])
    return {"ratings": [dict(row) for row in ratings], "results": decoded}


async def export_corrections(session: Session, key: int) -> dict[str, list[Any]]:
    """Where the person is excluded, and where an act of theirs as an admin stands."""
    queries = {
        "is_excluded_in": "SELECT CAST(guild_id AS TEXT) FROM exclusions WHERE player = ?",
        "has_excluded_in": "SELECT CAST(guild_id AS TEXT) FROM exclusions WHERE admin = ?",
        "voided_tables": "SELECT table_id FROM voids JOIN matches ON id = match_id WHERE admin = ?",
    }
    return {
        name: [value for (value,) in await session.all(query, (key,))]
        for name, query in queries.items()
    }


def _result(row: Row) -> dict[str, Any]:
    flags = {flag: bool(row[flag]) for flag in _FLAGS}
    return dict(row) | flags | {"rules": json.loads(row["rules"])}
