"""Go through one seat's turns in a round, and find those that cost it most."""

import math
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import pairwise

from bot.engine.moves import PileMove, Play
from bot.engine.records import Record
from bot.engine.rounds import Round, replay_steps
from bot.engine.views import SeatView, seat_view
from bot.players.draft import way_out
from bot.players.levels import MatchScore, Plan
from bot.players.review.chances import Comparison, compare
from bot.players.review.reasons import Explanation, reason

BUDGET, MOST_FOR_A_DECISION = 750_000, 90_000
"""Imagined turns. Counting work, not time, makes a review repeatable."""
MOST_MISTAKES = 3
LEAST_GAP = 0.04
STANDARD_ERRORS = 2.0
"""A mistake costs `LEAST_GAP` of the chance of winning, even with this many errors taken off."""
MOST_GIVEN_AWAY = 0.15
"""A loss is down to the cards if all the gaps, with as many errors added, come to less."""


@dataclass(frozen=True, slots=True, repr=False)  # No repr: it would put a hand in logs.
class MissedOut:
    at: int
    """How many entries of the record come before the position."""
    turn: int
    """The player's own turn, from 1. In Speed Kings each of their moves is a turn."""
    moves: Plan


@dataclass(frozen=True, slots=True, repr=False)
class Mistake:
    at: int
    turn: int
    played: Plan
    comparison: Comparison
    reason: Explanation


@dataclass(frozen=True, slots=True)
class Review:
    missed: tuple[MissedOut, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    """The costliest first, and one at most from a turn. A missed way out is not among them."""
    chances: tuple[float, ...] = ()
    """Of winning the round, as each of the seat's turns began."""
    won: bool = False
    judged: bool = True
    """False in Speed Kings, where the search cannot model the race."""
    not_own: tuple[int, ...] = ()
    """The seat's turns that a timeout or a substitute played, in whole or in part."""
    down_to_cards: bool = False


@dataclass(frozen=True, slots=True, repr=False)
class Decision:
    """A seat's moves up to a draw, a pass or its last card. Under `chain` a turn can have many."""

    turn: int
    view: SeatView
    played: Plan

    @property
    def entries(self) -> range:
        at = len(self.view.public.moves)
        return range(at, at + len(self.played))


def review(
    record: Record,
    seat: int,
    match: MatchScore | None = None,
    not_own: Set[int] = frozenset(),
    budget: int = BUDGET,
) -> Review:
    """`not_own` has the index of each entry made while a timeout or a substitute had the seat."""
    steps = list(replay_steps(record))
    result = steps[-1].state.result
    won = result is not None and seat in result.winners
    missed = tuple(missed_chances(steps, seat, not_own))
    if record.rules.speed:
        return Review(missed, won=won, judged=False)

    all_decisions = list(decisions(steps, seat))
    others = [decision for decision in all_decisions if not not_own.isdisjoint(decision.entries)]
    share = min(MOST_FOR_A_DECISION, budget // max(1, len(all_decisions)))
    chances: dict[int, float] = {}
    compared: list[tuple[Decision, Comparison]] = []
    for decision in all_decisions:
        if way_out(decision.view):
            chances.setdefault(decision.turn, 1.0)
            continue
        found = compare(decision.view, decision.played, match, share)
        chances.setdefault(decision.turn, max(found.played_chance, found.better_chance))
        if not_own.isdisjoint(decision.entries):
            compared.append((decision, found))
    mistakes = _costliest(compared)
    # One seat's view cannot clear its partner, and a turn that was not judged may have lost it.
    blameless = not (missed or mistakes or others or record.rules.pairs)
    lost = result is not None and not won
    return Review(
        missed,
        mistakes,
        tuple(chances.values()),
        won,
        not_own=tuple(sorted({decision.turn for decision in others})),
        down_to_cards=lost and blameless and _gave_little_away([found for _, found in compared]),
    )


def is_mistake(found: Comparison) -> bool:
    return found.gap - STANDARD_ERRORS * found.error >= LEAST_GAP and not found.worse_for_match


def _gave_little_away(compared: Sequence[Comparison]) -> bool:
    error = math.hypot(*(found.error for found in compared))
    return sum(max(0, found.gap) for found in compared) + STANDARD_ERRORS * error < MOST_GIVEN_AWAY


def _costliest(compared: Sequence[tuple[Decision, Comparison]]) -> tuple[Mistake, ...]:
    by_turn: dict[int, Mistake] = {}
    for decision, found in sorted(compared, key=lambda pair: -pair[1].gap):
        if is_mistake(found) and decision.turn not in by_turn:
            view, played = decision.view, decision.played
            why = reason(view, played, found.better)
            at = decision.entries.start
            by_turn[decision.turn] = Mistake(at, decision.turn, played, found, why)
    return tuple(by_turn.values())[:MOST_MISTAKES]


def decisions(steps: Sequence[Round], seat: int) -> Iterator[Decision]:
    """`steps` is a round played in turns, as `replay_steps` gives it."""
    start: Round | None = None
    turn = 1
    for before, after in pairwise(steps):
        if before.state.turn != seat:
            continue
        start = start or before
        if after.state.turn != seat or not isinstance(after.moves[-1].move, Play | PileMove):
            played = tuple(entry.move for entry in after.moves[len(start.moves) :])
            yield Decision(turn, seat_view(start, seat), played)
            start = None
            turn += after.state.turn != seat


def missed_chances(steps: Sequence[Round], seat: int, not_own: Set[int]) -> Iterator[MissedOut]:
    """Every turn on which the seat could have gone out with the cards then in hand, and did not."""
    chance: MissedOut | None = None
    turn = 1
    for before, after in pairwise(steps):
        chance = chance or _chance(before, seat, turn)
        if not after.state.hands[seat]:
            break
        if before.state.rules.speed:
            turn += after.moves[-1].seat == seat
            gone = chance is not None and _chance(after, seat, turn) is None
        else:
            gone = before.state.turn == seat and after.state.turn != seat
            turn += gone
        if chance and gone:
            if len(before.moves) not in not_own:
                yield chance
            chance = None


def _chance(round_: Round, seat: int, turn: int) -> MissedOut | None:
    state = round_.state
    if state.result or not (state.rules.speed or state.turn == seat):
        return None
    view = seat_view(round_, seat)
    out = None if view.team_is_out else way_out(view)
    return MissedOut(len(round_.moves), turn, tuple(out.moves)) if out else None
