"""One player's figures in one server."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from bot.engine.rules import Scoring
from bot.storage.database import Row, Session
from bot.storage.results import Opponents

CHARTED_GAMES = 200


@dataclass(frozen=True, slots=True)
class Tally:
    """A player's listed games against one kind of opponent."""

    games: int
    wins: int
    forfeits: int
    streak: int
    best_streak: int
    best_turn: int
    penalties: Mapping[Scoring, float]
    """The average for a round, under each scoring that was played."""


@dataclass(frozen=True, slots=True)
class HeadToHead:
    """How often one player finished ahead of another, and how they did as partners."""

    ahead: int
    behind: int
    level: int
    together: int
    won_together: int


@dataclass(frozen=True, slots=True)
class RatingCourse:
    """A rating through the last season in which the player had one."""

    season: int
    games: int
    points: tuple[tuple[float, int], ...]
    """Unix time and rating: before the first of the latest games, then after each."""


async def read_tallies(
    session: Session, guild_id: int, season: int, player: int
) -> dict[Opponents, Tally]:
    rows = await session.all(
        """
        SELECT standings.* FROM json_each(:kinds) AS kind CROSS JOIN standings
        WHERE guild_id = :guild AND season = :season AND opponents = kind.value AND player = :player
        ORDER BY kind.key
        """,
        {
            "kinds": json.dumps(list(Opponents)),
            "guild": guild_id,
            "season": season,
            "player": player,
        },
    )
    return {Opponents(row["opponents"]): _tally(row) for row in rows}


async def head_to_head(session: Session, guild_id: int, player: int, other: int) -> HeadToHead:
    """Over every listed game that counted for both."""
    (row,) = await session.all(
        """
        SELECT
            count(*) FILTER (WHERE a.team != b.team AND a.place < b.place),
            count(*) FILTER (WHERE a.team != b.team AND a.place > b.place),
            count(*) FILTER (WHERE a.team != b.team AND a.place = b.place),
            count(*) FILTER (WHERE a.team = b.team),
            count(*) FILTER (WHERE a.team = b.team AND a.won AND b.won)
        FROM results AS a
        JOIN results AS b ON b.player = :other AND b.guild_id = :guild AND b.match_id = a.match_id
        JOIN matches ON id = b.match_id
        WHERE a.player = :player AND a.guild_id = :guild AND listed AND a.counted AND b.counted
        """,
        {"guild": guild_id, "player": player, "other": other},
    )
    return HeadToHead(*row)


async def rating_course(
    session: Session, guild_id: int, current_season: int, player: int
) -> RatingCourse | None:
    latest = await session.one(
        """
        SELECT season, games FROM ratings
        WHERE guild_id = ? AND season IN (SELECT value FROM json_each(?)) AND player = ?
        ORDER BY season DESC LIMIT 1
        """,
        (guild_id, json.dumps(list(range(1, current_season + 1))), player),
    )
    if latest is None:
        return None
    rows = await session.all(
        """
        SELECT ended_at, rating_before, rating_after FROM results JOIN matches ON id = match_id
        WHERE player = ? AND results.guild_id = ? AND rating_after IS NOT NULL
        ORDER BY match_id DESC LIMIT ?
        """,
        (player, guild_id, min(latest["games"], CHARTED_GAMES)),
    )
    start = (rows[-1]["ended_at"], rows[-1]["rating_before"])
    points = ((row["ended_at"], row["rating_after"]) for row in reversed(rows))
    return RatingCourse(latest["season"], latest["games"], (start, *points))


def _tally(row: Row) -> Tally:
    return Tally(
        games=row["games"],
        wins=row["wins"],
        forfeits=row["forfeits"],
        streak=row["streak"],
        best_streak=row["best_streak"],
        best_turn=row["best_turn"],
        penalties={
            scoring: row[f"{scoring}_penalty"] / rounds
            for scoring in Scoring
            if (rounds := row[f"{scoring}_rounds"])
        },
    )
