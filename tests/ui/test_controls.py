"""A control's arguments come back as they went, and only a private place counts as private."""

from datetime import date
from typing import NamedTuple

import pytest

from bot.players.levels import Level
from bot.ui.controls import Control, Menu, Text
from tests.support.decks import QUICK
from tests.support.play import CARD, hand, start_game


class Pair(NamedTuple):
    level: Level
    number: int | None


def test_arguments_are_read_as_they_were_written():
    control = Control[int, bool, Pair, date, Text]("it")
    arguments = [7, True, Pair(Level.HARD, None), date(2026, 1, 31), "7h: n"]
    assert control.id(*arguments) == "k1:it:7:1:hard::2026-01-31:7h: n"
    assert control.read(control.id(*arguments).split(":")[2:], "") == arguments

    menu = Menu[int, int | None, Pair]("it")
    assert menu.id(3, None) == "k1:it:3"
    assert menu.read(["3"], menu.value(Pair(Level.EASY, 2))) == [3, None, Pair(Level.EASY, 2)]


@pytest.mark.parametrize("written", ["", "1", "1:2", "-1:0", "²:0", f"{10**15}:0", "1:0:0"])
def test_what_was_never_written_is_refused(written):
    with pytest.raises(ValueError):
        Control[int, bool]("it").read(written.split(":"), "")


async def test_a_press_in_a_group_dm_is_not_private(world, ann, monkeypatch):
    """It has no server, as a DM has none, but others can read its messages."""
    await start_game(world, ann, computers=1, deck=QUICK)
    pressed, seen, with_locales = hand(ann), len(world.gate.requests), world._with_locales

    def in_a_group(backend, **interaction):
        record, payload = with_locales(backend, **interaction)
        return record, payload | {"context": 2}

    monkeypatch.setattr("simcord.interactions.base_payload", in_a_group)
    assert CARD.search(pressed.text)
    await ann.click_id("k1:here:1", pressed)
    assert not [request for request in world.gate.requests[seen:] if "@original" in request.path]
