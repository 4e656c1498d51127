"""One person's three tries at one day's puzzle, and the rules for them. All of it is pure."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum

from bot.engine.moves import DRAW, Move
from bot.features.puzzles.rules.generator import Puzzle

TRIES = 3
GRACE = timedelta(hours=1)
"""A puzzle opened on its day can be finished this long after midnight."""
DAY = timedelta(days=1)


class Outcome(StrEnum):
    OPEN = "open"
    SOLVED = "solved"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Attempt:
    day: date
    practice: bool
    tries: tuple[tuple[Move, ...], ...] = ((),)
    """The moves of each try so far. The last is the one on screen."""
    outcome: Outcome = Outcome.OPEN
    version: int = 0
    """Rises with every change. A control works only on the version that it was made for."""

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.tries[-1]

    @property
    def on_last_try(self) -> bool:
        return len(self.tries) == TRIES


def day_at(unix_time: float) -> date:
    return datetime.fromtimestamp(unix_time, UTC).date()


def start_of(day: date) -> float:
    return datetime.combine(day, time(), UTC).timestamp()


def closes_at(day: date) -> float:
    return start_of(day + DAY) + GRACE.total_seconds()


def is_late(attempt: Attempt, now: float) -> bool:
    """Whether it was left unfinished until too late to count."""
    counting = not attempt.practice and attempt.outcome == Outcome.OPEN
    return counting and now >= closes_at(attempt.day)


def can_go_on(attempt: Attempt, now: float) -> bool:
    return attempt.outcome == Outcome.OPEN and not is_late(attempt, now)


def play(attempt: Attempt, puzzle: Puzzle, move: Move) -> Attempt:
    """Raises `IllegalMove`. Drawing is no part of a puzzle, and changes nothing."""
    if attempt.outcome != Outcome.OPEN or move == DRAW:
        return attempt
    moves = (*attempt.moves, move)
    view = puzzle.view_after(moves)
    attempt = replace(attempt, tries=(*attempt.tries[:-1], moves), version=attempt.version + 1)
    if not view.hand:
        return replace(attempt, outcome=Outcome.SOLVED)
    if view.legal == (DRAW,) and attempt.on_last_try:
        return replace(attempt, outcome=Outcome.FAILED)
    return attempt


def restart(attempt: Attempt) -> Attempt:
    """End this try. On the last, that is giving up; finished practice begins afresh."""
    version = attempt.version + 1
    if attempt.outcome != Outcome.OPEN:
        return Attempt(attempt.day, True, version=version) if attempt.practice else attempt
    if not attempt.moves:  # So that a second tap, on the redrawn button, costs no second try.
        return attempt
    if attempt.on_last_try:
        return replace(attempt, outcome=Outcome.FAILED, version=version)
    return replace(attempt, tries=(*attempt.tries, ()), version=version)
