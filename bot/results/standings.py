"""Leaderboards and a player's figures, as values."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from enum import Enum, StrEnum, auto

from bot.engine.rules import Scoring
from bot.results.outcomes import Opponents

ALL_TIME = 0
"""Stands where a season's number would, for all the seasons together."""
ESTABLISHED = 5
"""With fewer games than this a player is provisional."""
ROWS_PER_PAGE = 10


class Measure(StrEnum):
    WINS = "wins"
    RATING = "rating"
    PENALTY = "penalty"


class NoRating(Enum):
    """Why a player has none. All but the first describe their last game of people only."""

    NO_GAME_OF_PEOPLE = auto()
    UNLISTED = auto()
    NOT_COUNTED = auto()
    TOO_SHORT = auto()


@dataclass(frozen=True, slots=True)
class Leaderboard:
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
class SeasonDays:
    """On the server's own clock. Only a season whose end was planned has them."""

    first: date
    last: date
    ends_at: float | None = None
    """In Unix time, while the season is running."""


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    """From 1; players who are level share it."""
    player: int
    games: int
    wins: int
    penalty: float | None
    rating: int | None
    ranked_games: int
    """The games that the board's measure rests on, such as the rated ones."""

    @property
    def provisional(self) -> bool:
        return self.ranked_games < ESTABLISHED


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
        return page_count(self.players, ROWS_PER_PAGE)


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
class RatingHistory:
    """A rating through the last season in which the player had one."""

    season: int
    games: int
    points: tuple[tuple[float, int], ...]
    """Unix time and rating: before the first of the latest games, then after each."""


def page_count(items: int, per_page: int) -> int:
    return max(1, math.ceil(items / per_page))
