"""How a match came out: what a table hands to the standings, and what it gets back."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from bot.engine.rules import Rules
from bot.results.scope import Scope

NOTABLE_TURN = 4
"""The fewest cards in a turn that an ending tells of."""


class Opponents(StrEnum):
    """Which leaderboard a match belongs to."""

    PEOPLE = "people"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class SeatOutcome:
    player: int | None
    """The person's key, or None for a computer."""
    level: str | None
    """A computer's level."""
    team: int
    place: int
    """From 1; ties share a place. Leavers share the last, even when their partner stayed."""
    won: bool
    penalty: int
    """The seat's own points over the finished rounds. Under chips, those that it paid."""
    forfeit: bool
    counted: bool
    """If False, it is no game for this seat, and moves no rating. `tables.verdict` decides."""
    best_turn: int
    """The most cards that the person played in one turn."""
    given_up: int | None = None
    """The points in a leaver's hand in a round that was never finished. It is one more round in
    their average penalty, so that walking away from a bad hand gains nothing."""
    chips: int | None = None
    """Those that the seat won, in a match that is scored in chips."""


@dataclass(frozen=True, slots=True)
class MatchOutcome:
    table_id: int
    scope: Scope
    ended_at: float
    """Unix time."""
    rules: Rules
    target: int
    """0 for a single round."""
    rounds: int
    """How many rounds were finished, which is 0 if the first was given up."""
    listed: bool
    """Whether it enters leaderboards: not opened with `rated: false`."""
    rated: bool
    """Listed, dealt to people only, and everyone had a turn."""
    seats: tuple[SeatOutcome, ...]

    @property
    def opponents(self) -> Opponents:
        """Mixed levels go under the easiest, so easy seats cannot pad a record against hard."""
        levels = {seat.level for seat in self.seats if seat.player is None}
        return next((level for level in Opponents if level in levels), Opponents.PEOPLE)

    @property
    def moves_ratings(self) -> bool:
        return self.rated and self.listed and self.opponents == Opponents.PEOPLE

    def penalty_terms(self, seat: SeatOutcome) -> tuple[int, int]:
        """The points and the rounds that this match adds to the seat's average penalty."""
        return seat.penalty + (seat.given_up or 0), self.rounds + (seat.given_up is not None)


@dataclass(frozen=True, slots=True)
class RatingChange:
    """A person's rating, as it is shown, before and after a match."""

    player: int
    before: int
    after: int


@dataclass(frozen=True, slots=True)
class Milestone:
    """What a match did for a person's record in its scope, as things stood when it ended."""

    seat: int
    streak: int = 0
    """Their wins in a row against this kind of opponent, this one included."""
    is_best_turn: bool = False
    """They had never played so many cards in a turn."""


class MatchStatus(StrEnum):
    SCORED = "scored"
    GOING_ON = "going on"
    CUT_SHORT = "cut short"


@dataclass(frozen=True, slots=True)
class PastMatch:
    """A match in someone's history. Unless it was scored, its outcome has only points so far."""

    outcome: MatchOutcome
    changes: Mapping[int, RatingChange]
    """By player."""
    status: MatchStatus = MatchStatus.SCORED
    season: int = 0
    """0 unless it was scored."""
    voided_by: int | None = None
    """The key of the admin who took it out of the standings."""

    def seat_of(self, player: int) -> SeatOutcome:
        return next(seat for seat in self.outcome.seats if seat.player == player)
