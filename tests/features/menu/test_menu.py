"""`/kings menu`, and the welcome on joining a server."""

from tests.support.decks import QUICK
from tests.support.play import play_on, start_game, table_at

DAY = 24 * 3600


async def test_every_button_leads_somewhere_in_a_server_and_in_the_dm(world, ann):
    leads_to = {
        "Open a table": "seat",
        "Play the computer": "hand",
        "Open a game night": "sign-up",
        "The ladder": "Rung 1",
        "Find a game": "You are looking",
        "Learn to play": "Step 1",
        "Leaderboard": "season 1",
        "My stats": "Ann",
        "My past games": "Ann",
        "How to play": "in a minute",
        "Preferences": "Forget me",
        "Today's puzzle": "Try 1",
    }
    menu = (await ann.slash("kings menu")).message
    assert menu.ephemeral and set(menu.labels) == set(leads_to)
    assert "no game in hand" in menu.text and "puzzle is waiting" in menu.text
    assert await world.as_bot(world.bot.services.people.find(ann.id)) is None
    for label, words in leads_to.items():
        reply = await ann.click(label, menu)
        assert words in reply.text and reply.message.private, label
    menu = (await ann.slash("kings menu", where=ann.dm)).message
    assert not {"Open a table", "Open a game night", "Leaderboard"} & set(menu.labels)
    assert "your move" in menu.text and "has not started" in menu.text
    assert "Your cards" in (await ann.click(menu.buttons[0])).text


async def test_it_follows_a_game_from_the_lobby_to_the_leaderboard(world, ann, bob, cat):
    await cat.slash("kings new")
    await bob.slash("kings menu")
    await bob.click("Join this table")
    assert table_at(world).seat_of(bob.id) == 1
    for person in (bob, cat):
        await person.slash("kings leave")
    await start_game(world, ann, bob, deck=QUICK)
    mover, other = (ann, bob) if table_at(world).round.state.turn == 0 else (bob, ann)
    assert "your move" in (await mover.slash("kings menu")).text
    assert "You have a game in hand" in (await other.slash("kings menu")).text
    await play_on(world, [ann, bob])
    assert "number 1 of 2" in (await mover.slash("kings menu")).text
    assert "number 2 of 2" in (await other.slash("kings menu")).text
    assert "none of this season's" in (await cat.slash("kings menu")).text


def add_system_channel(world, server):
    channel = world.add_channel("general", server)
    world.env.backend.edit_guild(server.id, {"system_channel_id": channel.id})
    return channel


async def test_a_server_is_welcomed_once_even_if_it_invited_the_bot_before_the_start(world):
    async with world.stopped():
        server = world.add_server()
        channel = add_system_channel(world, server)
        closed = add_system_channel(world, world.add_server("Closed"))
        world.deny("send_messages", where=closed)
    (welcome,) = world.messages(channel)
    world.deny(where=closed)
    for down in (True, False):
        world.set_outage(server, down=down)
        await world.advance(5)
    await world.restart()
    assert world.messages(channel) == [welcome] and not world.messages(closed)
    reply = await world.add_member("Eve", channel).click("Open the menu")
    assert reply.message.ephemeral and "no game in hand" in reply.text


async def test_a_joining_is_welcomed_and_an_old_server_is_not(world):
    async with world.stopped():
        old = add_system_channel(world, world.add_server("Old"))
        await world.advance(2 * DAY)
    channel = add_system_channel(world, world.server)
    world.invite_again(world.server)
    await world.advance(5)
    assert len(world.messages(channel)) == 1 and not world.messages(old)
