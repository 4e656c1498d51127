"""`kings-corner puzzle`."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.features.puzzles.supply import encode
from tests.support import puzzle_check
from tests.support.databases import make_database, query
from tests.support.play import CARD
from tests.support.puzzles import whole_puzzle


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KINGS_DATA_DIR", "data")


def kings_corner(*arguments, **keywords):
    return CliRunner().invoke(main, arguments, **keywords)


def test_the_record_ends_at_the_puzzle_and_nothing_is_written():
    printed = kings_corner("puzzle", "2026-01-02", "--json").stdout
    position = json.loads(kings_corner("replay", "--json", "-", input=printed).stdout)
    hand, board = puzzle_check.position(json.loads(printed))
    assert set(position["hands"][position["turn"]]) == hand and puzzle_check.luck(hand, board)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("day", ["2026-01-02", "2026-1-2", "2026/01/02", "20260102"])
def test_a_person_is_shown_the_hand_and_the_board_alone(day):
    view = whole_puzzle().view_after(())
    shown = kings_corner("puzzle", day).stdout
    assert "2026-01-02" in shown and "Hand  8♥ 6♣ 6♠ 5♣ 5♦ 4♥ 3♥ 2♠" in shown
    assert len(CARD.findall(shown)) == len(view.hand) + sum(map(len, view.public.piles))


@pytest.mark.parametrize("day", ["2026-02-30", "02/01/2026", "soon", "0000-01-01"])
def test_a_bad_date_is_named(day):
    result = kings_corner("puzzle", day)
    assert result.exit_code == 2 and day in result.stderr


def test_a_stored_puzzle_is_shown_as_it_was_served():
    made = kings_corner("puzzle", "2026-01-02", "--json").stdout
    database = make_database(Path("data"))
    query(database, f"INSERT INTO puzzles VALUES ('2026-01-05', '{encode(whole_puzzle())}')")
    assert kings_corner("puzzle", "2026-01-05", "--json").stdout == made


def test_a_database_from_before_puzzles_is_no_obstacle():
    make_database(Path("data"), version=2)
    assert kings_corner("puzzle", "2026-01-02").exit_code == 0
