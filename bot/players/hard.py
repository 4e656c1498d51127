"""The hard player: plays each way of ending its turn out in guessed worlds, and takes the best."""

import random
from collections.abc import Iterator
from itertools import islice

from bot.engine.events import Played
from bot.engine.views import SeatView
from bot.players.draft import way_out
from bot.players.endings import shortlist
from bot.players.guesses import worlds
from bot.players.levels import MatchScore, Plan
from bot.players.rollouts import Choice, World, play_out
from bot.players.stakes import worth

BUDGET = 30_000
"""Imagined turns for one decision. Counting work, not time, makes a seeded choice repeatable."""
GUESS_COST = 20
GUESSES_A_HEAT = 150
GUESSES_TO_SHORTLIST = 8


def plan(view: SeatView, seed: int, match: MatchScore | None = None, budget: int = BUDGET) -> Plan:
    if not view.legal:
        return ()
    if out := way_out(view):
        return out.plan()
    guesses = worlds(view, random.Random(seed))
    endings = shortlist(view, list(islice(guesses, GUESSES_TO_SHORTLIST)))
    best = _run_off(view, list(endings), guesses, match, budget // _sharers(view))
    return endings[best].draft().plan()


def _sharers(view: SeatView) -> int:
    """A turn can hold many decisions, so the later ones get less."""
    public = view.public
    if public.rules.speed:
        return 4
    this_turn = (event for event in public.events if event.turn == public.turn_number)
    return max(1, sum(isinstance(event, Played) and event.forced for event in this_turn))


def _run_off(
    view: SeatView,
    field: list[Choice],
    guesses: Iterator[World],
    match: MatchScore | None,
    budget: int,
) -> Choice:
    """Try every choice in the same worlds, drop the worse half, and repeat until one is left."""
    public, seat = view.public, view.seat
    scores = dict.fromkeys(field, 0.0)
    heats = (len(field) - 1).bit_length()
    for _ in range(heats):
        work = 0
        for world in islice(guesses, GUESSES_A_HEAT):
            for choice in field:
                outcome = play_out(public, world, seat, choice)
                scores[choice] += worth(outcome, public.rules, seat, match)
                work += outcome.turns
            work += GUESS_COST
            if work * heats >= budget:
                break
        field = sorted(field, key=scores.__getitem__, reverse=True)[: (len(field) + 1) // 2]
    return field[0]
