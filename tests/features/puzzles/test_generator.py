"""Daily puzzles, checked by a solver that shares no code with their generator.

WHOLE_YEAR=1 checks every day of the year in place of a sample.
"""

import hashlib
import os
import random
from datetime import date, timedelta
from fractions import Fraction

import pytest

from bot.engine.moves import DRAW
from bot.engine.records import record_to_json
from bot.engine.views import seat_view
from bot.features.puzzles.rules.generator import generate
from bot.features.puzzles.rules.search import analyse
from bot.features.puzzles.supply import encode
from bot.players import easy
from tests.support import puzzle_check
from tests.support.decks import QUICK, STUCK, dealt

YEAR = [date(2027, 1, 1) + timedelta(days) for days in range(365)]
DAYS = YEAR if os.environ.get("WHOLE_YEAR") else random.Random(1).sample(YEAR, 5)


@pytest.mark.parametrize("day", DAYS, ids=str)
def test_a_puzzle_is_reached_legally_and_is_solvable_but_not_by_easy_or_by_luck(day):
    puzzle = generate(day)
    hand, board = puzzle_check.position(record_to_json(puzzle.start.record))
    view = seat_view(puzzle.start, puzzle.seat)
    assert hand == set(map(str, view.hand)) and 7 <= len(hand) <= 10
    luck = puzzle_check.luck(hand, board)
    assert 0 < luck <= Fraction(1, 4)
    assert luck == analyse(view.hand, view.public.piles).luck
    assert puzzle_check.cards_left(hand, board, map(str, puzzle.solution)) == 0
    assert puzzle_check.cards_left(hand, board, [str(m) for m in easy.plan(view) if m != DRAW])


@pytest.mark.parametrize(("deck", "solvable"), [(QUICK, True), (STUCK, False)])
def test_both_solvers_tell_a_way_out_from_none(deck, solvable):
    round_ = dealt(deck, draw="end")
    found = analyse(round_.state.hands[0], round_.state.piles)
    luck = puzzle_check.luck(*puzzle_check.position(record_to_json(round_.record)))
    assert (found.shortest is not None) == (luck > 0) == solvable
    assert found.luck == luck


def test_a_day_has_the_same_puzzle_on_every_machine():
    stored = encode(generate(date(2026, 1, 2)))
    assert hashlib.sha256(stored.encode()).hexdigest()[:16] == "a5d36eadab81877b"
