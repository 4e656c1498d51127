"""What a hint says."""

import pytest

from bot.engine.moves import DRAW, Place, parse_card
from bot.engine.views import seat_view
from bot.players import coach, medium
from bot.players.coach import Hint, HintReason
from bot.text.coach import hint_text
from tests.support.sparring import plan, position

VIEW = seat_view(position("8S 4C 3D JD 2D | 5S", "9H | 7D | 5H | AH"), 0)


def test_a_hint_gives_its_reason_and_each_move_on_the_board_as_it_then_is():
    assert hint_text(coach.explain(VIEW, medium.plan(VIEW)), VIEW).splitlines() == [
        "**Hint.** Keep your 8♠ back: the E pile could move onto it, which would free a side.",
        "1. 4♣ on 5♥ · S",
        "2. 3♦ on 4♣ · S",
        "3. Draw",
    ]


def test_a_reason_that_holds_only_after_the_moves_says_so():
    view = seat_view(position("2D AC QH QD JD | 5S", "6H 5C | 9D | 4D 3S | JH"), 0)
    said = hint_text(coach.explain(view, plan("S>N AC>S draw")), view)
    assert "Keep your 2♦ back: after these moves the S pile could move onto it" in said


@pytest.mark.parametrize("reason", HintReason)
def test_every_reason_is_one_sentence(reason):
    said = hint_text(Hint((DRAW,), reason, parse_card("8S"), Place.E), VIEW).splitlines()[0]
    assert said.removeprefix("**Hint.** ").count(".") == 1
    assert "{" not in said
