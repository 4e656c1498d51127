"""What a review says."""

from dataclasses import replace

import pytest

from bot.engine.moves import DRAW, Place, parse_card, parse_move
from bot.engine.views import seat_view
from bot.players.review.chances import Comparison
from bot.players.review.reasons import Difference, Explanation
from bot.players.review.turns import MissedOut, Mistake, Review, review
from bot.text.review import (
    chart_alt_text,
    missed_summary,
    missed_text,
    mistake_text,
    overview_panel,
)
from tests.support.decks import dealt
from tests.support.sparring import position

VIEW = seat_view(position("8S 4C 3D JD 2D | 5S", "9H | 7D | 5H | AH"), 0)
MISTAKE = Mistake(
    0,
    2,
    (parse_move("8S>N"), parse_move("E>N"), DRAW),
    Comparison((parse_move("4C>S"), DRAW), 0.31, 0.58),
    Explanation(Difference.FREED_PILE, (40, 9), parse_card("8S"), Place.E),
)


def test_a_missed_chance_names_the_turn_the_drawn_card_and_the_moves():
    deck = "7H 6S 5H 4S 3H 2S AH | KD QC 9C 9S TD JD JH | 9H AS AD AC | 8S TH"
    (missed,) = review(dealt(deck, "0:draw 0:8S>N 0:draw").record, 0).missed
    lines = missed_text(missed, seat_view(dealt(deck, "0:draw"), 0)).splitlines()
    assert lines[0] == "**On your turn 1, after drawing 8♠, you could have gone out:**"
    assert lines[1::7] == ["1. 8♠ on 9♥ · N", "8. A♥ on 2♠ · N"]


@pytest.mark.parametrize(
    ("turns", "said"),
    [
        ((), "You missed no chance to go out this round."),
        ((3,), "You missed 1 chance to go out, on your turn 3."),
        ((1, 3, 4), "You missed 3 chances to go out, on your turns 1, 3 and 4."),
    ],
)
def test_the_summary_lists_the_turns(turns, said):
    assert missed_summary(Review(tuple(MissedOut(0, turn, ()) for turn in turns))) == said


def test_the_summary_of_speed_kings_names_no_turn():
    found = Review((MissedOut(0, 9, ()),), judged=False)
    assert missed_summary(found) == "You missed 1 chance to go out."


def test_a_mistake_gives_both_turns_their_chances_and_the_reason():
    assert mistake_text(MISTAKE, VIEW).splitlines() == [
        "**Your turn 2**",
        "You played (chance of winning 31%):",
        "1. 8♠ on 9♥ · N",
        "2. E pile on 8♠ · N",
        "3. Draw",
        "",
        "**Better (chance of winning 58%):**",
        "1. 4♣ on 5♥ · S",
        "2. Draw",
        "",
        "Keep your 8♠ back: the E pile could move onto it, which would free a side. "
        "Unseen cards that fit the board: 40 after your moves, 9 after these.",
    ]


@pytest.mark.parametrize("difference", Difference)
def test_every_difference_has_its_words(difference):
    mistake = replace(
        MISTAKE, reason=replace(MISTAKE.reason, difference=difference, fitting=(5, 5))
    )
    said = mistake_text(mistake, VIEW).splitlines()[-1]
    assert said.endswith(".") and "Unseen" not in said


def test_the_chart_is_in_the_text_and_the_alt_text():
    found = Review(chances=(0.5, 0.724), won=True)
    figures = "1:\xa050% · 2:\xa072% · You won."
    assert figures in overview_panel(found, 1).as_text(2000) and figures in chart_alt_text(found)


@pytest.mark.parametrize(
    ("found", "verdict"),
    [
        (Review(chances=(0.5,)), "**None of your turns was a clear mistake.**"),
        (Review(chances=(0.5,), down_to_cards=True), "This loss was down to the cards.**"),
        (Review(chances=(0.5, 0.6), mistakes=(MISTAKE,)), "**Your costliest turn: 2.**"),
        (Review(chances=(1.0,), missed=(MissedOut(0, 1, ()),)), None),
        (Review(chances=(0.5,), not_own=(1,)), None),
        (Review(judged=False), None),
    ],
)
def test_the_overview_claims_only_what_was_judged(found, verdict):
    said = overview_panel(found, 1).body
    assert verdict in said if verdict else "**" not in said
    assert ("Speed Kings" in said) != found.judged
    assert ("substitute" in said) == bool(found.not_own)
