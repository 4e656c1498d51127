"""Autocomplete for typed moves."""

import pytest

from bot.engine.views import seat_view
from bot.ui.actions.suggesting import suggestions
from tests.support.decks import QUICK, dealt
from tests.support.play import start_game

OTHER = "2C 3C 4C 5D 6C 9D TC"


def view(hand, sides, moves="", **rules):
    return seat_view(dealt(f"{hand} 2S 3S 4S 5S 6S | {OTHER} | {sides}", moves, **rules), 0)


def values(typed, *views):
    return [choice.value for choice in suggestions(typed, list(views))]


@pytest.mark.parametrize("typed", ["s w", "as", "pass", "7", "q n"])
def test_a_move_that_cannot_be_made_is_offered_as_itself(typed):
    assert values(typed, view("KS QD", "8S 2H 2D JH", "0:KS>SW")) == [typed]


def test_text_with_two_meanings_comes_before_both():
    assert values("7h", view("7H KS", "8S 8C 2H 2D")) == ["7h", "7H>N", "7H>E"]


def test_part_of_a_move_is_completed():
    position = view("TH QS", "JS 2H 8S 7D")
    assert values("dr", position) == ["draw"]
    assert values("1", position) == ["TH>N"]
    assert values("w pi", position) == ["W>S"]
    assert values("banana", position) == []


def test_at_several_tables_a_move_is_suggested_only_if_all_read_it_alike():
    north, east = view("7H QS", "8S 2H 2D JH"), view("7H QS", "2H 8S 2D JH")
    assert values("7h", north, north) == ["7H>N"]
    assert values("7h", north, east) == ["7h", "7H>N", "7H>E"]
    assert values("7H>N", north, east) == ["7H>N"]


def test_a_long_list_leaves_room_for_each_table_and_for_drawing():
    many = view("JK KS", "8S 2H 2D 7D", "0:W>N", jokers=True)
    offered = values("", many, view("TH QS", "JS 2H 2D QH"))
    assert len(many.legal) > len(offered) == 25
    assert "TH>N" in offered and offered[-1] == "draw"


async def test_enter_on_an_illegal_move_gets_its_reason(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    assert await ann.autocomplete("kings play", "move", "s w ") == {"s w": "s w"}
    assert "A pile moves by its base" in (await ann.slash("kings play", move="s w")).text


@pytest.mark.parametrize("failure", [{"status": 404, "code": 10062}, {"error": TimeoutError()}])
async def test_suggestions_that_discord_does_not_take_are_no_error(world, ann, caplog, failure):
    world.fail("POST", "/interactions/*", **failure)
    with pytest.raises(AssertionError, match="This interaction failed"):
        await ann.autocomplete("kings play", "move")
    assert [record.levelname for record in caplog.records] == ["WARNING"]
