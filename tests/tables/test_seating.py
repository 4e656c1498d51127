"""Tables that a program opens, in a channel or in its players' DMs."""

import re
from pathlib import Path

import pytest

from bot.players.levels import Level
from bot.results.people import Profile
from bot.results.scope import OWN_RECORDS, Scope
from bot.storage.notes import read_note, write_note
from bot.storage.retention import sweep
from bot.tables.lobby import new_table
from bot.tables.options import Options
from bot.tables.places import InChannel, InDms
from tests.support.decks import QUICK, QUICK_WIN
from tests.support.league import NOW, League, keys_of, league_in
from tests.support.play import hand, load_dice, press_next, table_at

DAY = 24 * 3600


async def stored(world, user):
    async with world.bot.services.people.acting(Profile(user.id, user.name)) as person:
        return person


async def deal(world, table, also=None):
    load_dice(world, deck=QUICK)
    table = await world.as_bot(world.bot.services.tables.deal(table, also))
    await world.advance(2)
    return table


async def note(world):
    async with world.bot.services.database.snapshot() as session:
        return await read_note(session, "test")


async def test_a_table_in_a_dm_has_only_a_hand_and_outlasts_upkeep(world, ann):
    person = await stored(world, ann)
    await deal(world, new_table(InDms(), OWN_RECORDS, Options(), [person, Level.EASY]))
    await world.restart()
    while "Game over" not in ann.dms[-1].text:
        assert await press_next(ann)
    assert not world.messages() and len(ann.dms) == 1


async def deal_in_dms(world, *users):
    people = [await stored(world, user) for user in users]
    return await deal(world, new_table(InDms(), OWN_RECORDS, Options(), people))


async def in_dm(user, command):
    return (await user.slash(command, where=user.dm)).text


async def forget(user):
    question = await user.slash("kings-settings forget", where=user.dm)
    assert "You are forgotten" in (await user.click("Yes, forget me", question.message)).text


async def test_two_people_play_in_their_dms_and_the_winner_keeps_the_result(world, ann, bob):
    await deal_in_dms(world, ann, bob)
    assert "Time is up" in hand(ann).text and "channel" not in hand(ann).text + hand(bob).text
    await world.restart()
    await world.advance(30)
    for move in QUICK_WIN:
        await ann.slash("kings play", move=move, where=ann.dm)
    assert all("Ann wins!" in person.dms[-1].text for person in (ann, bob))
    assert "Ratings" not in ann.dms[-1].text and not world.messages()
    assert "0 wins in 1 game" in await in_dm(bob, "stats")

    before = await in_dm(ann, "stats")
    await forget(bob)
    assert "1 win in 1 game" in before and await in_dm(ann, "stats") == before
    history = await ann.slash("history", where=ann.dm)
    assert "Won" in history.text and "Former player" in history.text
    assert "Move by move" in (await ann.choose("Table 1 · Won", history.message)).text
    assert "no game that counts" in (await ann.slash("stats")).text

    await forget(ann)
    assert not await league_in(world).count("tables")


async def test_a_table_in_dms_keeps_its_clock_and_calls_everyone_by_dm(world, ann, bob):
    await bob.slash("kings-settings preferences", hands="channel")
    table = await deal_in_dms(world, ann, bob)
    await world.advance(125)
    assert "Your turn" in bob.dms[-1].text and "ran out of time" in bob.dms[-1].text
    await world.advance(3600)
    assert (await world.as_bot(world.bot.services.tables.recall(table.id))).closure


async def test_a_game_of_two_own_records_is_kept_until_both_are_a_year_old(world, ann, bob):
    league = League(world.bot.services.database, None)
    first, second = await keys_of(world, ann, bob)
    await league.play(first, second, rated=False)
    await league.play(first, "easy", ended_at=NOW + 100 * DAY)
    for days, left in ((364, 2), (366, 2), (466, 0)):
        await sweep(league.database, NOW + days * DAY)
        assert await league.count("matches") == left


async def test_a_programs_work_stands_or_falls_with_the_deal_and_the_result(
    world, ann, bob, errors
):
    people = [await stored(world, user) for user in (ann, bob)]
    table = new_table(InChannel(world.channel.id), Scope(world.server.id), Options(), people)
    failing = True

    async def write(session, table):
        await write_note(session, "test", str(table.phase))
        if failing:
            raise RuntimeError("the program failed")
        return table

    with pytest.raises(RuntimeError):
        await deal(world, table, write)
    assert table_at(world) is None and await note(world) is None
    failing = False
    await deal(world, table, write)
    assert hand(ann) and hand(bob) and await note(world) == "playing"

    world.bot.services.tables.on_close(write)
    failing = True
    with errors.expect("the program failed"):
        for move in QUICK_WIN:
            await ann.slash("kings play", move=move)
    assert len(table_at(world).round.moves) == 6 and await note(world) == "playing"
    failing = False
    await ann.slash("kings play", move=QUICK_WIN[-1])
    assert table_at(world) is None and await note(world) == "closed"


def test_only_the_engine_the_players_and_the_modes_ask_for_speed_kings():
    root = Path(__file__).parents[2]
    asking = {
        path.relative_to(root).as_posix()
        for path in [*root.glob("bot/**/*.py"), *root.glob("cogs/*.py")]
        if re.search(r"rules\.speed\b", path.read_text("utf-8"))
    }
    elsewhere = {path for path in asking if not re.match("bot/(engine|players|arena)/", path)}
    assert elsewhere == {"bot/tables/modes/__init__.py"}
