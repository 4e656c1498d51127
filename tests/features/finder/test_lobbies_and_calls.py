"""Lobbies in other channels, and calls to those who asked for them."""

from tests.support.finder import found_table, look
from tests.support.play import table_at


async def open_in(world, host, channel=None):
    channel = channel or world.add_channel(host.name.lower())
    await host.slash("kings new", where=channel)
    return channel


async def test_it_lists_the_lobbies_that_you_can_see_and_join(
    world, ann, bob, cat, dan, admin, zoe
):
    seen, hidden, full = [await open_in(world, host) for host in (bob, cat, dan)]
    world.hide_channel(ann, hidden)
    dan.channel = full
    for _ in range(5):
        await dan.click("Add computer")
    await open_in(world, admin, world.add_private_thread([admin], with_bot=True))
    await zoe.slash("kings new")
    await world.restart()
    for command in ("kings find", "kings join"):
        reply = await ann.slash(command)
        assert reply.private and reply.text.count("<#") == 1 and f"<#{seen.id}>" in reply.text
    assert not ann.dms
    await ann.click("Join")
    assert table_at(world, seen).seat_of(ann.id) == 1
    assert "/kings find" in (await ann.slash("kings join")).text
    assert (await admin.slash("kings find")).message.labels == [
        "Join · #bob",
        "Join · #cat",
        "Look for others",
    ]


async def test_a_lobby_that_opens_is_offered_once_and_joining_ends_the_search(world, ann, bob, cat):
    await look(ann)
    hidden = world.add_channel()
    world.hide_channel(ann, hidden)
    await open_in(world, cat, hidden)
    channel = await open_in(world, bob)
    await cat.slash("kings join", where=channel)
    await world.restart()
    (offer,) = [message for message in ann.dms if "A table has opened" in message.text]
    world.hide_channel(ann, channel)
    assert "no longer open to you" in (await ann.click("Join", offer)).text
    world.hide_channel(ann, channel, hidden=False)
    await ann.click("Join", offer)
    assert table_at(world, channel).seat_of(ann.id) == 2
    assert "You have a seat at a table" in ann.dms[0].text


async def test_a_pest_who_keeps_opening_lobbies_gets_three_offers_through(world, ann, bob):
    await look(ann)
    for _ in range(5):
        await bob.slash("kings new")
        await bob.slash("kings leave")
    assert sum("A table has opened" in message.text for message in ann.dms) == 3


async def test_a_host_may_look_until_their_own_table_is_dealt(world, ann):
    await look(ann)
    await ann.slash("kings new")
    await ann.click("Add computer")
    assert "Stop looking" in ann.dms[0].labels
    await ann.click("Start")
    assert "no longer looking" in ann.dms[0].text


def calls_to(*people):
    return [sum("Someone in" in message.text for message in person.dms) for person in people]


async def test_calls_go_to_ten_who_asked_and_to_each_once_an_hour(world, ann, bob, zoe):
    keen = [world.add_member(f"Keen {n}") for n in range(13)]
    for person in (*keen, zoe):
        await person.slash("kings-settings preferences", calls=True, wait=0)
    world.ban(banned := keen.pop())
    await ann.slash("kings find", wait=10)
    await world.restart()
    await ann.slash("kings find", wait=10)
    assert sum(calls_to(*keen)) == 10
    called = next(person for person in keen if person.dms)
    await called.slash("kings-settings forget")
    await called.click("Yes, forget me")
    await called.slash("kings-settings preferences", calls=True)
    await ann.click("Stop looking")
    await ann.slash("kings find", wait=10)
    assert calls_to(*keen, banned, bob, zoe) == [1] * 12 + [0] * 3

    assert "**Off.**" in (await keen[0].click("No calls", keen[0].dms[0])).text
    await world.advance(3600)
    for person in keen[2:]:
        await person.slash("kings-settings preferences", calls=False, wait=0)
    await ann.slash("kings find", wait=10)
    assert calls_to(*keen[:2]) == [0, 2]
    await keen[1].click("Play now")
    for person in (ann, keen[1]):
        await person.click("Ready")
    assert found_table(world, ann).guild_id == world.server.id
