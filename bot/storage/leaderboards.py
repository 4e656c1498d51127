"""Rank a server's players, a page at a time, from the running sums."""

import math
from dataclasses import dataclass
from enum import StrEnum

from bot.engine.rules import Scoring
from bot.storage.database import Row, Session
from bot.storage.results import Opponents
from bot.storage.seasons import ALL_TIME

PAGE_SIZE = 10
ESTABLISHED = 5
"""With fewer games than this a player is provisional."""


class Measure(StrEnum):
    WINS = "wins"
    RATING = "rating"
    PENALTY = "penalty"


@dataclass(frozen=True, slots=True)
class Board:
    """Which of a server's leaderboards."""

    by: Measure
    season: int
    opponents: Opponents
    scoring: Scoring
    """Whose rounds the average penalty is taken over."""

    @property
    def has_ratings(self) -> bool:
        return self.season != ALL_TIME and self.opponents == Opponents.PEOPLE


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    """From 1; players who are level share it."""
    player: int
    games: int
    wins: int
    penalty: float | None
    rating: int | None
    provisional: bool


@dataclass(frozen=True, slots=True)
class Ranking:
    """One page of a board."""

    number: int
    """From 0."""
    players: int
    """On all the pages."""
    rows: tuple[Standing, ...]
    own: Standing | None
    """The viewer's row, whichever page it is on."""

    @property
    def pages(self) -> int:
        return max(1, math.ceil(self.players / PAGE_SIZE))


# For each measure: the games that it rests on, and the order. `trust` puts the established first
# and a single game last, so that one lucky game tops nothing.
_RANKING = {
    Measure.WINS: ("standings.games", "wins DESC, trust DESC, games"),
    Measure.RATING: ("ratings.games", "trust DESC, rating DESC"),
    Measure.PENALTY: ("{scoring}_games", "trust DESC, penalty"),
}


async def read_ranking(
    session: Session, guild_id: int, board: Board, number: int, viewer: int | None
) -> Ranking:
    """A page of a board; past the end, the last. Forgotten people are left out."""
    basis, order = _RANKING[board.by]
    basis = basis.format(scoring=board.scoring)
    rows = await session.all(
        f"""
        WITH entries AS (
            SELECT standings.player, standings.games, wins, shown AS rating,
                1.0 * {board.scoring}_penalty / {board.scoring}_rounds AS penalty,
                {basis} < :established AS provisional,
                ({basis} > 1) + ({basis} >= :established) AS trust
            FROM standings
            JOIN players ON players.id = standings.player AND user_id IS NOT NULL
            LEFT JOIN ratings ON :has_ratings AND ratings.guild_id = :guild
                AND ratings.season = :season AND ratings.player = standings.player
            WHERE standings.guild_id = :guild AND standings.season = :season
                AND opponents = :opponents AND {basis} > 0
        ), ranked AS (
            SELECT *, count(*) OVER () AS players, rank() OVER (ORDER BY {order}) AS rank,
                (row_number() OVER (ORDER BY {order}, player) - 1) / :size AS page
            FROM entries
        )
        SELECT *, page = min(:page, (players - 1) / :size) AS shown FROM ranked
        WHERE shown OR player = :viewer ORDER BY rank, player
        """,
        {
            "guild": guild_id,
            "season": board.season,
            "opponents": board.opponents,
            "has_ratings": board.has_ratings,
            "established": ESTABLISHED,
            "size": PAGE_SIZE,
            "page": number,
            "viewer": viewer,
        },
    )
    shown = [row for row in rows if row["shown"]]
    if not shown:
        return Ranking(0, 0, (), None)
    own = next((_standing(row) for row in rows if row["player"] == viewer), None)
    return Ranking(shown[0]["page"], shown[0]["players"], tuple(map(_standing, shown)), own)


async def usual_scoring(
    session: Session, guild_id: int, season: int, opponents: Opponents
) -> Scoring:
    """The scoring under which most of a board's games were played."""
    (row,) = await session.all(
        """
        SELECT sum(kings_games) > sum(face_games) FROM standings
        WHERE guild_id = ? AND season = ? AND opponents = ?
        """,
        (guild_id, season, opponents),
    )
    return Scoring.KINGS if row[0] else Scoring.FACE


async def opponents_played(session: Session, guild_id: int, season: int) -> list[Opponents]:
    """The kinds of opponent whose boards have anyone on them."""
    return [
        opponents
        for opponents in Opponents
        if await session.one(
            """
            SELECT 1 FROM standings JOIN players ON id = player AND user_id IS NOT NULL
            WHERE guild_id = ? AND season = ? AND opponents = ? LIMIT 1
            """,
            (guild_id, season, opponents),
        )
    ]


def _standing(row: Row) -> Standing:
    return Standing(
        rank=row["rank"],
        player=row["player"],
        games=row["games"],
        wins=row["wins"],
        penalty=row["penalty"],
        rating=row["rating"],
        provisional=bool(row["provisional"]),
    )
