"""Tables that a program opens, in a channel or in a DM."""

import re
from pathlib import Path

import pytest

from bot.players.levels import Level
from bot.results.people import Profile
from bot.storage.notes import read_note, write_note
from bot.tables.options import Options
from bot.tables.venue import Venue
from tests.support.decks import QUICK, QUICK_WIN
from tests.support.play import hand, load_dice, press_next, table_at


async def stored(world, user):
    async with world.bot.services.people.acting(Profile(user.id, user.name)) as person:
        return person


async def deal(world, venue, players, also=None):
    load_dice(world, deck=QUICK)
    table = await world.as_bot(world.bot.services.seating.deal(venue, Options(), players, also))
    await world.advance(2)
    return table


async def note(world):
    async with world.bot.services.database.snapshot() as session:
        return await read_note(session, "test")


async def test_a_table_in_a_dm_has_only_a_hand_and_outlasts_upkeep(world, ann):
    person = await stored(world, ann)
    await deal(world, Venue.dm(person.key), [person, Level.EASY])
    await world.restart()
    while "Game over" not in ann.dms[-1].text:
        assert await press_next(ann)
    assert not world.messages() and len(ann.dms) == 1


async def test_a_programs_work_stands_or_falls_with_the_deal_and_the_result(
    world, ann, bob, errors
):
    venue, people = (
        Venue(world.server.id, world.channel.id),
        [await stored(world, u) for u in (ann, bob)],
    )
    failing = True

    async def write(session, table):
        await write_note(session, "test", str(table.phase))
        if failing:
            raise RuntimeError("the program failed")
        return table

    with pytest.raises(RuntimeError):
        await deal(world, venue, people, write)
    assert table_at(world) is None and await note(world) is None
    failing = False
    await deal(world, venue, people, write)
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
