"""Someone who pressed their hand a moment ago sees their turn there, with no new message."""

import pytest

from tests.support.decks import STUCK
from tests.support.play import hand, moves_on, start_game


@pytest.fixture
async def waiting(world, ann, bob):
    """Ann's hand, which she has just pressed to end her turn."""
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    await ann.click("Draw", wait=2)
    return hand(ann)


async def test_acting_in_time_brings_no_dm_then_or_after_a_restart(world, ann, bob, waiting):
    await bob.click("Draw", wait=7)
    assert hand(ann).id == waiting.id and moves_on(hand(ann))
    await ann.click("Draw", wait=30)
    await world.restart()
    await world.advance(30)
    assert ann.dms[-1].id == waiting.id


async def test_not_acting_brings_one_new_hand_in_place_of_the_old(world, ann, bob, waiting):
    before = len(ann.dms)
    await bob.click("Draw", wait=9)
    new = hand(ann)
    assert new.id != waiting.id and moves_on(new) and not new.silent and len(ann.dms) == before
    await world.advance(30)
    assert ann.dms[-1].id == new.id


async def test_whoever_pressed_long_ago_is_notified_at_once(world, ann, bob, waiting):
    await world.advance(60)
    await bob.click("Draw", wait=1)
    assert hand(ann).id != waiting.id and moves_on(hand(ann))


async def test_a_restart_does_not_lose_the_notification(world, ann, bob, waiting):
    await bob.click("Draw", wait=2)
    await world.restart()
    await world.advance(5)
    assert hand(ann).id != waiting.id and moves_on(hand(ann))


@pytest.mark.parametrize("command", ["kings hand", "kings draw"])
async def test_acting_by_a_command_counts_too(world, ann, bob, waiting, command):
    await bob.click("Draw", wait=2)
    await ann.slash(command, wait=30)
    assert ann.dms[-1].id == waiting.id


async def test_a_dead_token_does_not_keep_the_old_hand_alive(world, ann, bob, waiting):
    await bob.click("Draw", wait=2)
    world.fail("DELETE", "/webhooks/*", status=401, code=50027, times=None)
    await world.advance(10)
    assert [message.id for message in ann.dms if moves_on(message)] == [hand(ann).id]
    assert hand(ann).id != waiting.id


async def test_a_reminder_is_not_held_back(world, ann, bob, waiting):
    stale = bob.button("Draw")
    await bob.click(stale, wait=80)
    await ann.click_id(stale.custom_id, hand(ann), wait=8)
    before = ann.dms[-1]
    await world.advance(3)
    assert ann.dms[-1].id != before.id
    assert ann.dms[-1].id != before.id
