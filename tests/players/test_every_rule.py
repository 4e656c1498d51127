"""No level, hint or review plans an illegal move, under any combination of the rules."""

import random
from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

from bot.arena import hoarder
from bot.engine.legality import Reason
from bot.engine.moves import DRAW, PASS, PileMove, Play
from bot.engine.rounds import new_round
from bot.engine.rules import DrawRule, Scoring
from bot.engine.views import seat_view
from bot.players import coach, easy, hard, medium
from bot.players.draft import Draft, way_out
from bot.players.levels import MatchScore
from tests.players.test_coach import is_true
from tests.support.random_play import ALL_RULES, positions
from tests.support.sparring import after, position


def check_whole(round_, seat, plan):
    """The engine refuses an illegal move. A plan must also reach the end of the turn."""
    ended = after(round_, seat, plan)
    if round_.state.rules.speed:
        assert len(plan) == 1 or (not plan and seat_view(round_, seat).legal in ((), (DRAW,)))
    else:
        assert all(isinstance(move, Play | PileMove) for move in plan[:-1])
        assert plan[-1] in (DRAW, PASS) or not ended.state.hands[seat]


def early_position(rules, rng):
    """One of a round's first positions. Under `full_lap` it is often one with a seat out."""
    if rules.full_lap and not rules.speed and rng.random() < 0.5:
        for _ in range(8):
            round_ = new_round(rules, rng.choice(rules.table_sizes), rng)
            if out := way_out(seat_view(round_, 0)):
                return after(round_, 0, out.moves)
    steps = islice(positions(rules, rng.random()), rng.randint(1, 8))
    return [step for step in steps if not step.state.result][-1]


@pytest.mark.parametrize("draw", DrawRule)
def test_every_plan_is_legal_and_every_hint_true_under_all_rules(draw):
    """A hint's moves are hard's, as are a review's better moves.

    Scoring changes no position, and only steers hard among the same turns, so hard gets one.
    """
    rng, seen = random.Random(draw), Counter()
    for rules in (r for r in ALL_RULES if (r.draw, r.scoring) == (draw, Scoring.CHIPS)):
        round_ = early_position(replace(rules, scoring=rng.choice(list(Scoring))), rng)
        state = round_.state
        seat = rng.randrange(state.players) if rules.speed else state.turn
        view = seat_view(round_, seat)
        match = rng.choice([None, MatchScore((10,) * state.players, 25)])
        best = hard.plan(view, 0, match, budget=0)
        assert is_true(coach.explain(view, best), round_, seat)
        plans = {best}
        for scoring in Scoring:
            public = replace(view.public, rules=replace(rules, scoring=scoring))
            scored = replace(view, public=public)
            plans |= {easy.plan(scored), medium.plan(scored, match), hoarder.plan(scored)}
        for plan in plans:
            check_whole(round_, seat, plan)
        seen[state.players] += 1
        seen["King"] += bool(view.obligation and view.obligation.reason == Reason.MUST_PLAY_KING)
        seen["last lap"] += bool(view.public.out)
    assert set(+seen) == {2, 3, 4, 5, 6, "King", "last lap"}


@pytest.mark.parametrize(
    ("rules", "moves"),
    [({"must_play_kings": True}, "KS>NE draw"), ({"must_play": True}, "KS>NE 8S>N draw")],
)
def test_a_plan_is_legal_even_from_a_player_that_knows_no_rule(rules, moves):
    view = seat_view(position("KS 8S 2D | 5S", "9H | 5H | AS | AH", **rules), 0)
    assert " ".join(map(str, Draft(view).plan())) == moves
