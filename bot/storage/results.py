"""A finished match's rows: the match, each seat's result, and the running sums."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict

from bot.engine.records import rules_to_json
from bot.engine.rules import Scoring
from bot.results.outcomes import MatchOutcome, RatingChange, SeatOutcome
from bot.storage.database import Session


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
            outcome.table_id,
            outcome.guild_id,
            season,
            outcome.ended_at,
            json.dumps(rules_to_json(outcome.rules), separators=(",", ":")),
            outcome.target,
            outcome.rounds,
            outcome.opponents,
            outcome.listed,
            outcome.moves_ratings,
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
        change = by_player.get(seat.player or 0)
        rows.append(
            asdict(seat)
            | {"match": match_id, "seat": number, "guild": outcome.guild_id}
            | {"before": change and change.before, "after": change and change.after}
        )
    await session.run_many(
        """
        INSERT INTO results (
            match_id, seat, guild_id, player, level, team, place, won, penalty, forfeit, counted,
            best_turn, given_up, rating_before, rating_after
        ) VALUES (
            :match, :seat, :guild, :player, :level, :team, :place, :won, :penalty, :forfeit,
            :counted, :best_turn, :given_up, :before, :after
        )
        """,
        rows,
    )


async def add_to_standings(session: Session, outcome: MatchOutcome, seasons: Sequence[int]) -> None:
    match = {"guild": outcome.guild_id, "opponents": outcome.opponents}
    await session.run_many(
        """
        INSERT INTO standings VALUES (
            :guild, :season, :opponents, :player, 1, :won, :forfeit, :won, :won, :best_turn,
            :face, :face * :rounds, :face * :penalty, :kings, :kings * :rounds, :kings * :penalty
        ) ON CONFLICT DO UPDATE SET
            games = games + 1,
            wins = wins + :won,
            forfeits = forfeits + :forfeit,
            streak = (streak + 1) * :won,
            best_streak = max(best_streak, (streak + 1) * :won),
            best_turn = max(best_turn, :best_turn),
            face_games = face_games + excluded.face_games,
            face_rounds = face_rounds + excluded.face_rounds,
            face_penalty = face_penalty + excluded.face_penalty,
            kings_games = kings_games + excluded.kings_games,
            kings_rounds = kings_rounds + excluded.kings_rounds,
            kings_penalty = kings_penalty + excluded.kings_penalty
        """,
        [
            match | asdict(seat) | _penalty_columns(outcome, seat) | {"season": season}
            for seat in outcome.seats
            if seat.player is not None and seat.counted
            for season in seasons
        ],
    )


def _penalty_columns(outcome: MatchOutcome, seat: SeatOutcome) -> dict[str, int]:
    """Each scoring has its own sums, and a 1 picks the one that this match adds to."""
    penalty, rounds = outcome.penalty_terms(seat)
    under = {s.value: int(rounds > 0 and s == outcome.rules.scoring) for s in Scoring}
    return {"rounds": rounds, "penalty": penalty, **under}
