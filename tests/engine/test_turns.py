"""Rules of play, each as a position written in notation."""

import pytest

from bot.engine import IllegalMove, parse_entry
from bot.engine.legality import Reason
from bot.engine.rules import Rules
from bot.engine.scoring import match_is_over
from bot.engine.views import public_view, seat_view
from bot.text.illegal import why_illegal
from tests.support.decks import QUICK, dealt


def test_a_player_who_plays_their_last_card_goes_out_without_drawing():
    # Two plays leave 5♠ 4♥ K♦ Q♣ 8♠ against the tops 6♦ 9♥ A♠ 7♦.
    deck = "5S 4H KD QC 8S 6D 9H | 2C 3C 4C 5C 6C 8C 9C | 7C TC AS 7D"
    before = dealt(deck, "0:6D>N 0:9H>E")
    assert [str(pile[-1]) for pile in before.state.piles[:4]] == ["6D", "9H", "AS", "7D"]
    after = dealt(deck, "0:6D>N 0:9H>E 0:5S>N 0:4H>N 0:KD>NE 0:QC>NE 0:8S>E").state
    assert after.hands[0] == ()
    assert after.stock == before.state.stock
    assert (after.result.winners, after.result.penalties) == ((0,), (0, 37))


@pytest.mark.parametrize(
    ("moves", "entry", "reason", "words"),
    [
        ("", "0:7H>N", Reason.DOES_NOT_FIT, "7♥ needs a black 8; N shows 9♥."),
        ("", "0:2S>E", Reason.NOTHING_ON_ACE, "Nothing fits on an Ace; E shows A♠."),
        ("", "0:8S>NE", Reason.CORNER_NEEDS_KING, "Only a King opens a corner"),
        ("", "0:KD>NE", Reason.NOT_IN_HAND, "You do not hold K♦."),
        ("", "0:S>W", Reason.DOES_NOT_FIT, "S's 6♦ needs a black 7; W shows 5♣."),
        ("", "0:W>NE", Reason.PILE_TO_EMPTY, "never to an empty place"),
        ("", "0:pass", Reason.DRAW_INSTEAD, "ends with a draw"),
        ("", "1:KD>NE", Reason.NOT_YOUR_TURN, "not your turn"),
        ("0:W>S", "0:W>N", Reason.NO_PILE, "W is empty"),
        ("0:W>S 0:draw", "1:KD>W", Reason.KING_ON_SIDE, "never lies on a side"),
        ("0:draw 1:KD>NE", "1:NE>N", Reason.CORNER_STAYS, "Corner piles never move"),
    ],
)
def test_a_refusal_gives_the_true_reason(moves, entry, reason, words):
    with pytest.raises(IllegalMove) as refused:
        dealt(QUICK, moves, draw="end").after(parse_entry(entry))
    assert refused.value.reason == reason
    assert words in why_illegal(refused.value)
    assert str(refused.value) == reason.name


def test_a_drawn_card_is_unnamed_to_others_even_when_it_must_be_played():
    position = dealt(f"{QUICK} 8C", "0:draw")
    assert str(seat_view(position, 0).forced) == "8C"
    assert seat_view(position, 1).forced is None
    assert public_view(position).events[-1].card is None
    assert seat_view(position, 1).events[-1].card is None


@pytest.mark.parametrize(
    ("totals", "pairs", "over"),
    [
        ((99, 10), False, False),
        ((100, 10), False, True),
        ((100, 10, 10), False, False),
        ((50, 10, 50, 10), True, True),
        ((60, 50, 40, 50), True, False),
    ],
)
def test_a_match_ends_at_the_target_unless_the_lowest_are_tied(totals, pairs, over):
    assert match_is_over(Rules(pairs=pairs), totals, 100) == over
