"""A preference that a feature adds."""

import json

import pytest

from bot.league.preferences import Preference, Preferences
from bot.storage.preferences import who_chose
from bot.storage.retention import sweep
from bot.ui.league.settings import turn_off_button

NEWS = Preference(
    name="news",
    description=lambda: "True for news",
    heading=lambda: "News",
    when_on=lambda: "You get news.",
    when_off=lambda: "You get no news.",
    turn_off=lambda: "No news",
)


@pytest.fixture
def make_bot(make_bot, monkeypatch):
    start = Preferences.__init__
    monkeypatch.setattr(Preferences, "__init__", lambda it, *a: start(it, *a) or it.add(NEWS))
    return make_bot


async def readers(world):
    return [each.name for each in await world.bot.services.database.read(who_chose, "news")]


async def exported(person):
    (file,) = (await person.slash("kings-settings export")).message.files.values()
    return json.loads(file)["turned_on"]


async def test_it_is_off_until_chosen_and_is_stored_exported_and_forgotten(world, ann):
    assert "You get no news" in (await ann.slash("kings-settings preferences", news=False)).text
    assert "I keep nothing" in (await ann.slash("kings-settings export")).text
    assert "You get news" in (await ann.slash("kings-settings preferences", news=True)).text
    await world.restart()
    assert await exported(ann) == [{"name": "news", "server_id": str(world.server.id)}]
    assert "You get no news" in (await ann.double_tap("No news")).text
    assert await readers(world) == []
    reply = await ann.click("News")
    assert await readers(world) == ["Ann"]
    assert "You get no news" in (await ann.click_id(turn_off_button(NEWS).id, reply.message)).text
    await ann.slash("kings-settings preferences", news=True)
    await ann.slash("kings-settings forget")
    await ann.click("Yes, forget me")
    assert await readers(world) == []


async def test_it_outlasts_the_sweep_and_the_server_where_it_was_chosen(world, ann):
    await ann.slash("kings-settings preferences", news=True)
    services, now = world.bot.services, world.bot.services.tables.clock.wall()
    async with services.database.transaction() as session:
        await session.run("UPDATE guilds SET removed_at = ?", (now,))
    for days in (0, 31, 62):
        await sweep(services.database, now + days * 24 * 3600, services.kept)
    assert await exported(ann) == [{"name": "news", "server_id": None}]
