"""A hint's reason is true."""

import random

import pytest

from bot.arena import hoarder
from bot.engine.cards import ACE
from bot.engine.legality import pile_moves, plays
from bot.engine.moves import DRAW, PASS, SIDES, Entry, PileMove, Play
from bot.engine.rules import Rules
from bot.engine.views import seat_view
from bot.players import coach, easy, hard, medium
from bot.players.coach import HintReason
from tests.support.random_play import ALL_RULES
from tests.support.sparring import after, plan, position, somewhere, unfinished, would_free


def is_true(hint, round_, seat):
    view = seat_view(round_, seat)
    ended = after(round_, seat, [move for move in hint.moves if move not in (DRAW, PASS)])
    piles, hand = ended.state.piles, ended.state.hands[seat]
    kept = [play for play in plays(hand, piles) if play.card.held == hint.card]
    match hint.reason:
        case HintReason.GOES_OUT:
            while ended.state.rules.speed and not ended.state.result:
                (move,) = medium.plan(seat_view(ended, seat))
                assert move != DRAW
                ended = ended.after(Entry(seat, move))
            return not ended.state.hands[seat]
        case HintReason.NOTHING_FITS:
            return not any(isinstance(move, Play | PileMove) for move in view.legal)
        case HintReason.SPEED:
            return view.public.rules.speed and DRAW not in view.legal
        case HintReason.WAITS:
            return view.public.rules.speed and view.legal == (DRAW,) and not hint.moves
        case HintReason.MUST_PLAY:
            return view.public.must_play and not any(plays(hand, piles))
        case HintReason.KEEPS_PILE_STUCK:
            shown = would_free(view.public.piles, hint.card, hint.place)
            return kept and would_free(piles, hint.card, hint.place) and hint.after_moves != shown
        case HintReason.FILLS_SIDES:
            return all(piles[side] for side in SIDES) and not any(pile_moves(piles))
        case HintReason.KEEPS_CARD:
            return any(play.card.rank != ACE for play in kept)
        case HintReason.KEEPS_ACE:
            return kept and hint.card.rank == ACE
        case HintReason.SHEDS:
            return not any(plays(hand, piles))


def test_every_reason_is_true_of_its_plan():
    rng, given = random.Random(1), set()
    cases = [somewhere(rules, rng) for rules in ALL_RULES[::5]]
    cases += [
        (round_, round_.state.turn) for round_ in unfinished(Rules(jokers=True), rng.random())
    ]
    cases += [(position("AS 9S | 2C", "2H | 5S | 7S | JS"), 0)]
    cases += [(position("2D JD | 5S", "9H | 5H | AS | AH", speed=True), 0)]
    for round_, seat in cases:
        view = seat_view(round_, seat)
        plans = [medium.plan(view), hard.plan(view, 0, budget=50)]
        if coach.explain(view, plans[0]).reason != HintReason.GOES_OUT:
            plans += [easy.plan(view), hoarder.plan(view)]
        for hint in (coach.explain(view, moves) for moves in plans):
            assert is_true(hint, round_, seat), hint.reason
            given.add(hint.reason)
    assert given == set(HintReason)


@pytest.mark.parametrize(
    ("hand", "west", "named"),
    [("2D AC", "JH", ("2D", "S", True)), ("2D AC 8S", "7H", ("8S", "W", False))],
)
def test_a_stuck_pile_is_one_on_the_board_shown_or_is_marked_as_to_come(hand, west, named):
    view = seat_view(position(f"{hand} QH QD JD | 5S", f"6H 5C | 9D | 4D 3S | {west}"), 0)
    hint = coach.explain(view, plan("S>N AC>S draw"))
    assert hint.reason == HintReason.KEEPS_PILE_STUCK
    assert (str(hint.card), str(hint.place), hint.after_moves) == named


def test_a_hint_is_the_turn_that_hard_would_play():
    view = seat_view(position("8S 4C JD | 5S 2C", "9H | 7D | 5H | AH"), 0)
    assert coach.hint(view, 5).moves == hard.plan(view, 5)
