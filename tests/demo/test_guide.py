"""The demo's tip names something that is there to press, and says where."""

import re

import pytest

from bot.demo.guide import Guide


@pytest.fixture
def tip(world, ann, bob):
    people = [person.actor(world.channel.id) for person in (ann, bob)]
    guide = Guide(world.env, world.bot.services, people)

    def tip(person, guests=0):
        found = guide.tip_for([ann, bob].index(person), guests)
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


async def test_the_tips_follow_a_solo_game_and_then_the_table_that_waits(ann, bob, tip):
    await ann.slash("kings new")
    assert "*Learn to play*" in tip(ann).text and "*/kings solo*" in tip(ann).text
    await ann.slash("kings solo")
    assert tip(ann).pane == "dm" and "Join" in tip(bob).text
    await ann.click("Give up")
    await ann.click("Give it up")
    assert tip(ann).pane == "dm" and "Play again" in tip(ann).text

    await bob.click("Join")
    await ann.click("Start")
    at_the_table = tip(ann)
    await ann.slash("kings solo")
    assert tip(ann) == at_the_table


async def test_the_tips_lead_through_a_night(world, ann, bob, cat, dan, tip):
    assert "/kings-night new" in tip(ann, guests=3).text
    await ann.slash("kings-night new", rounds=1)
    assert "Add guests" in tip(ann).text and "Join" in tip(ann, guests=3).text
    for person in (ann, cat, dan, world.add_member("Eve")):
        await person.click("Join")
    assert "Start" in tip(ann).text
    await ann.click("Start")
    assert tip(ann).pane == "dm" and "Watch" in tip(bob).text


async def test_a_paused_game_is_to_be_resumed(ann, bob, tip):
    await ann.slash("kings new")
    await bob.click("Join")
    await ann.click("Start")
    for person in (ann, bob):
        await person.slash("kings pause")
    assert "Resume" in tip(ann).text


async def test_a_lobby_that_closed_unplayed_has_no_rematch(ann, tip):
    await ann.slash("kings new")
    await ann.click("Leave")
    assert tip(ann).text == "Type */kings new* or */kings solo* to play."


async def test_nobody_is_told_to_join_a_full_table(ann, bob, tip):
    await ann.slash("kings new")
    for _ in range(5):
        await ann.click("Add computer")
    assert "full" in tip(bob).text and tip(bob).seat == 0


@pytest.mark.parametrize("speed", [False, True])
async def test_hands_in_the_channel_are_played_there(ann, bob, tip, speed):
    for person in (ann, bob):
        await person.slash("kings-settings preferences", hands="channel")
    await ann.slash("kings new", speed=speed)
    await bob.click("Join")
    await ann.click("Start")
    tips = [tip(ann), tip(bob)]
    assert all(one.pane == "channel" and "DM" not in one.text for one in tips)
    assert any("My hand" in one.text for one in tips)


async def test_someone_with_no_seat_is_sent_to_the_one_who_plays(ann, bob, tip):
    await ann.slash("kings new", speed=True)
    await ann.click("Add computer")
    await ann.click("Start")
    assert "No turns" in tip(ann).text
    assert (tip(bob).pane, tip(bob).seat) == ("dm", 0)
