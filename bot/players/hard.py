"""The hard player: plays each way of ending its turn out in sampled deals, and takes the best."""

import random
from collections.abc import Iterator
from itertools import islice

from bot.engine.events import Played
from bot.engine.views import SeatView
from bot.players.draft import way_out
from bot.players.levels import MatchScore, Plan
from bot.players.medium import waits
from bot.players.search.candidates import shortlist
from bot.players.search.evaluation import Stakes
from bot.players.search.rollouts import Conditions, Sample, TurnEnd, play_out
from bot.players.search.sampling import samples
from bot.players.styles import patient

BUDGET = 60_000
"""Imagined turns for one decision. Counting work, not time, makes a seeded choice repeatable."""
SAMPLE_COST = 20
SAMPLES_A_STAGE = 300
SAMPLES_TO_SHORTLIST = 8
HEAD_START_ROUND, HEAD_START_MATCH = 8.0, 1.2
"""Wins credited to the first candidate before any is played out. That turn is usually right, and
without them sampling noise often replaces it with a worse one."""


def plan(view: SeatView, seed: int, match: MatchScore | None = None, budget: int = BUDGET) -> Plan:
    if waits(view):
        return ()
    if out := way_out(view):
        return out.plan()
    sampled = samples(view, random.Random(seed), patient)
    candidates = shortlist(view, list(islice(sampled, SAMPLES_TO_SHORTLIST)))
    budget //= _budget_divisor(view)
    best = _successive_halving(view, list(candidates), sampled, match, budget)
    return candidates[best].draft().plan()


def _budget_divisor(view: SeatView) -> int:
    """A turn can hold many decisions, so the later ones get less."""
    public = view.public
    if public.rules.speed:
        return 4
    this_turn = (event for event in public.events if event.turn == public.turn_number)
    return max(1, sum(isinstance(event, Played) and event.forced for event in this_turn))


def _successive_halving(
    view: SeatView,
    ends: list[TurnEnd],
    sampled: Iterator[Sample],
    match: MatchScore | None,
    budget: int,
) -> TurnEnd:
    """Try every turn end in the same samples, drop the worse half, and repeat until one is left."""
    conditions, seat, stakes = Conditions.of(view.public), view.seat, Stakes(view, match)
    scores = dict.fromkeys(ends, 0.0)
    scores[ends[0]] = HEAD_START_MATCH if match and match.target else HEAD_START_ROUND
    stages = (len(ends) - 1).bit_length()
    for _ in range(stages):
        work = 0
        for sample in islice(sampled, SAMPLES_A_STAGE):
            for end in ends:
                outcome = play_out(conditions, sample, seat, end)
                scores[end] += stakes.win_chance(outcome)
                work += outcome.turns
            work += SAMPLE_COST
            if work * stages >= budget:
                break
        ends = sorted(ends, key=scores.__getitem__, reverse=True)[: (len(ends) + 1) // 2]
    return ends[0]
