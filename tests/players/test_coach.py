"""A hint's reason is true."""

import random

import pytest

from bot.arena import hoarder
from bot.engine.cards import ACE, KING
from bot.engine.legality import pile_moves, plays
from bot.engine.moves import DRAW, PASS, SIDES, Entry, PileMove, Play
from bot.engine.rules import Rules, Scoring
from bot.engine.views import seat_view
from bot.players import coach, easy, hard, medium
from bot.players.coach import HintReason
from tests.support.random_play import SOME_RULES
from tests.support.sparring import after, plan, position, somewhere, unfinished, would_free


def is_true(hint, round_, seat):
    view = seat_view(round_, seat)
    ended = after(round_, seat, [move for move in hint.moves if move not in (DRAW, PASS)])
    piles, hand = ended.state.piles, ended.state.hands[seat]
    kept = [play for play in plays(hand, piles) if play.card.held == hint.card]
    state = round_.state
    partner_out = state.rules.pairs and not state.hands[seat - state.players // 2]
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
        case HintReason.MUST_PLAY_KING:
            laid = set(view.hand) - set(hand)
            return hint.card in laid and hint.card.rank == KING and not {DRAW, PASS} & {*view.legal}
        case HintReason.LAST_TURN:
            return not all(state.hands) and not partner_out
        case HintReason.PARTNER_IS_OUT:
            return partner_out
        case _ if not all(state.hands):
            return False  # The other reasons look to a later turn.
        case _ if state.rules.must_play_kings and kept and hint.card.rank == KING:
            return False
        case HintReason.KEEPS_PILE_STUCK:
            shown = would_free(view.public.piles, hint.card, hint.place)
            return kept and would_free(piles, hint.card, hint.place) and hint.after_moves != shown
        case HintReason.FILLS_SIDES:
            return all(piles[side] for side in SIDES) and not any(pile_moves(piles))
        case HintReason.KEEPS_CARD:
            return any(play.card.rank != ACE for play in kept)
        case HintReason.KEEPS_ACE:
            return kept and hint.card.rank == ACE
        case HintReason.SHEDS | HintReason.SHEDS_FOR_CHIPS:
            chips = hint.reason == HintReason.SHEDS_FOR_CHIPS
            return not any(plays(hand, piles)) and chips == (state.rules.scoring == Scoring.CHIPS)


def test_every_reason_is_true_of_its_plan():
    rng, given = random.Random(1), set()
    cases = [somewhere(rules, rng) for rules in SOME_RULES[::5]]
    cases += [
        (round_, round_.state.turn) for round_ in unfinished(Rules(jokers=True), rng.random())
    ]
    cases += [(position("AS 9S | 2C", "2H | 5S | 7S | JS"), 0)]
    cases += [(position("2D JD | 5S", "9H | 5H | AS | AH", speed=True), 0)]
    cases += [(position("KS 2D | 5S", "9H | 5H | AS | AH", must_play_kings=True), 0)]
    cases += [(position("8S 2D | 5S", "9H | 5H | AS | AH", scoring=each), 0) for each in Scoring]
    lap = position(
        "4C | 2S | KS 2D | 6C", "9H | 5H | AS | AH", draw="end", full_lap=True, pairs=True
    )
    lap = after(lap, 0, plan("4C>E"))
    cases += [(after(lap, 1, [DRAW]), 2)]
    lap = position("4C | 8S 2D", "9H | 5H | AS | AH", full_lap=True)
    cases += [(after(lap, 0, plan("4C>E")), 1)]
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
