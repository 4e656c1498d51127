"""The demo's tip names something that is there to press, and says where."""

import re

import pytest

from bot.demo.guide import tip_for


@pytest.fixture
def tip(world, ann, bob):
    def tip(person):
        table = world.bot.services.tables.in_channel(world.channel.id)
        found = tip_for([ann, bob].index(person), [ann, bob], table)
        for name in re.findall(r"\*(.+?)\*", found.text):
            commands = person.actor(world.channel.id).available_commands(world.channel)
            assert person.button(name) or name.removeprefix("/") in commands
        return found

    return tip


async def test_the_tips_lead_from_the_lobby_to_both_seats_and_the_end(world, ann, bob, tip):
    await ann.slash("kings new")
    assert "Add computer" in tip(ann).text and "Join" in tip(bob).text
    await bob.click("Join")
    assert "Start" in tip(ann).text
    assert (tip(ann).seat, tip(bob).seat) == (None, 0)

    await ann.click("Start")
    mover, waiter = (ann, bob) if ann.button("Draw") else (bob, ann)
    assert (tip(mover).pane, tip(mover).seat) == ("dm", None)
    assert tip(waiter).seat == [ann, bob].index(mover)

    await waiter.slash("kings leave")
    assert "/kings join" in tip(waiter).text
    await mover.slash("kings leave")
    assert "Rematch" in tip(mover).text


async def test_someone_with_no_seat_is_sent_to_the_one_who_plays(ann, bob, tip):
    await ann.slash("kings new", speed=True)
    await ann.click("Add computer")
    await ann.click("Start")
    assert "No turns" in tip(ann).text
    assert (tip(bob).pane, tip(bob).seat) == ("dm", 0)
