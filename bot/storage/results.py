"""A finished match's rows: the match, each seat's result, and the running sums."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import product

from bot.engine.records import rules_to_json
from bot.results.outcomes import MatchOutcome, RatingChange
from bot.storage.database import Session

_UNRATED = {"before": None, "after": None}
_ADD_GAME = """
    INSERT INTO standings
    VALUES (:guild, :season, :opponents, :player, 1, :won, :forfeit, :won, :won, :best_turn)
    ON CONFLICT DO UPDATE SET
        games = games + 1, wins = wins + :won, forfeits = forfeits + :forfeit,
        streak = (streak + 1) * :won, best_streak = max(best_streak, (streak + 1) * :won),
        best_turn = max(best_turn, :best_turn)
"""
_ADD_PENALTY = """
    INSERT INTO penalties
    VALUES (:guild, :season, :opponents, :player, :scoring, 1, :rounds, :points)
    ON CONFLICT DO UPDATE SET
        games = games + 1, rounds = rounds + :rounds, points = points + :points
"""


async def add_match(session: Session, outcome: MatchOutcome, season: int) -> int | None:
    """The new match's id, or None if the table has one already."""
    await session.run("UPDATE tables SET has_result = 1 WHERE id = ?", (outcome.table_id,))
    match = await session.one(
        """
        INSERT INTO matches
            (table_id, guild_id, season, ended_at, rules, target, rounds, opponents, listed, rated)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (table_id) DO NOTHING RETURNING id
        """,
        (
            *(outcome.table_id, outcome.scope.key, season, outcome.ended_at),
            json.dumps(rules_to_json(outcome.rules), separators=(",", ":")),
            *(outcome.target, outcome.rounds, outcome.opponents),
            *(outcome.listed, outcome.moves_ratings),
        ),
    )
    return match["id"] if match else None


async def mark_unscored(session: Session, table_id: int, now: float) -> None:
    await session.run("UPDATE tables SET closed_at = ? WHERE id = ?", (now, table_id))


async def read_rating_changes(session: Session, table_id: int) -> tuple[RatingChange, ...]:
    rows = await session.all(
        """
        SELECT player, rating_before, rating_after FROM matches JOIN results ON match_id = id
        WHERE table_id = ? AND rating_after IS NOT NULL ORDER BY seat
        """,
        (table_id,),
    )
    return tuple(RatingChange(*row) for row in rows)


async def add_results(
    session: Session, match_id: int, outcome: MatchOutcome, changes: Iterable[RatingChange]
) -> None:
    by_player = {change.player: change for change in changes}
    rows = []
    for number, seat in enumerate(outcome.seats):
        change = by_player.get(seat.player) if seat.player else None
        where = {"match": match_id, "seat": number, "guild": outcome.scope.key}
        rows.append(asdict(seat) | where | (asdict(change) if change else _UNRATED))
    await session.run_many(
        """
        INSERT INTO results (
            match_id, seat, guild_id, player, level, team, place, won, penalty, forfeit, counted,
            best_turn, given_up, chips, rating_before, rating_after
        ) VALUES (
            :match, :seat, :guild, :player, :level, :team, :place, :won, :penalty, :forfeit,
            :counted, :best_turn, :given_up, :chips, :before, :after
        )
        """,
        rows,
    )


async def add_to_standings(session: Session, outcome: MatchOutcome, seasons: Sequence[int]) -> None:
    match = {"guild": outcome.scope.key, "opponents": outcome.opponents}
    for seat, season in product(outcome.seats, seasons):
        if seat.player is not None and seat.counted:
            row = match | asdict(seat) | {"season": season, "scoring": outcome.rules.scoring}
            session.queue(_ADD_GAME, row)
            points, rounds = outcome.penalty_terms(seat)
            if rounds:
                session.queue(_ADD_PENALTY, row | {"points": points, "rounds": rounds})
