"""Past matches: a server's or, with 0 for the server, those that a person sees in their DM."""

import json
from collections.abc import Sequence
from itertools import groupby

from bot.engine.records import rules_from_json
from bot.results.outcomes import MatchOutcome, PastMatch, RatingChange, SeatOutcome
from bot.results.scope import Scope
from bot.storage.database import Row, Session, from_row
from bot.storage.own_records import IN_OWN_VIEW

_SEATS = """
    SELECT matches.*, results.*, admin FROM matches
    JOIN results ON results.match_id = id LEFT JOIN voids ON voids.match_id = id
"""


def _played(guild_id: int) -> str:
    """A query for a player's tables with a result, and those with none but a finished round."""
    scored = "results.guild_id = :guild"
    if not guild_id:
        scored = f"EXISTS (SELECT 1 FROM tables WHERE tables.id = table_id AND {IN_OWN_VIEW})"
    return f"""
        SELECT table_id, ended_at FROM results JOIN matches ON id = match_id
        WHERE player = :player AND {scored}
        UNION ALL SELECT id, closed_at FROM tables INDEXED BY tables_without_result
        WHERE {"guild_id = :guild" if guild_id else IN_OWN_VIEW}
            AND NOT has_result AND status != 'set aside'
            AND coalesce(dm_player, :player) = :player
            AND EXISTS (SELECT 1 FROM rounds WHERE table_id = id AND finished)
            AND :player IN (SELECT json_extract(value, '$.player') FROM json_each(facts, '$.seats'))
    """


async def count_matches(session: Session, guild_id: int, player: int) -> int:
    values = {"guild": guild_id, "player": player}
    ((count,),) = await session.all(f"SELECT count(*) FROM ({_played(guild_id)})", values)
    return int(count)


async def list_matches(
    session: Session, guild_id: int, player: int, skip: int, most: int
) -> list[tuple[int, float | None]]:
    """Each one's table, and when it ended. Those that go on come first, then the newest."""
    rows = await session.all(
        f"""
        SELECT table_id, ended_at FROM ({_played(guild_id)})
        ORDER BY ended_at DESC NULLS FIRST, table_id DESC LIMIT :most OFFSET :skip
        """,
        {"guild": guild_id, "player": player, "skip": skip, "most": most},
    )
    return [(table_id, ended_at) for table_id, ended_at in rows]


async def read_match(session: Session, table_id: int) -> PastMatch | None:
    """None if the table has no result."""
    seats = await session.all(f"{_SEATS} WHERE table_id = ? ORDER BY seat", (table_id,))
    return _past_match(seats) if seats else None


async def read_season(
    session: Session, guild_id: int, season: int, after: int, most: int
) -> dict[int, PastMatch]:
    """The matches that follow the id `after`, by id, in the order in which they ended."""
    rows = await session.all(
        f"""
        {_SEATS} WHERE id IN (
            SELECT id FROM matches WHERE guild_id = ? AND season = ? AND id > ? ORDER BY id LIMIT ?
        ) ORDER BY id, seat
        """,
        (guild_id, season, after, most),
    )
    return {id_: _past_match(list(seats)) for id_, seats in groupby(rows, lambda row: row["id"])}


def _past_match(seats: Sequence[Row]) -> PastMatch:
    match = seats[0]
    outcome = from_row(
        MatchOutcome,
        match,
        scope=Scope(match["guild_id"] or None),
        rules=rules_from_json(json.loads(match["rules"])),
        seats=[from_row(SeatOutcome, seat) for seat in seats],
    )
    changes = {
        seat["player"]: RatingChange(seat["player"], seat["rating_before"], seat["rating_after"])
        for seat in seats
        if seat["rating_after"] is not None
    }
    return PastMatch(outcome, changes, season=match["season"], voided_by=match["admin"])
