"""Memory follows the database, whatever happens to the database."""

import sqlite3
from contextlib import closing

import pytest

from bot.storage.database import FILE_NAME
from bot.tables import store
from tests.support.decks import QUICK, QUICK_WIN, STUCK
from tests.support.play import CARD, board, hand, start_game, table_at

EIGHT = "8♠ on 9♥ · N"


def tamper(world, script):
    with closing(sqlite3.connect(world.data_dir / FILE_NAME)) as connection:
        connection.executescript(script)


def refuse(world, table):
    tamper(
        world,
        f"""CREATE TRIGGER refuse BEFORE INSERT ON {table}
            BEGIN SELECT raise(ROLLBACK, 'database or disk is full'); END""",
    )


async def stored(world):
    async with world.bot.services.database.snapshot() as session:
        return await store.load(session, table_at(world).id)


async def test_a_move_that_cannot_be_saved_is_refused_and_traceable(world, ann, bob, errors):
    await start_game(world, ann, bob, deck=QUICK)
    refuse(world, "moves")
    with errors.expect("incident=") as logged:
        reply = await ann.click(EIGHT)
    assert "disk is full" in reply.text and "nothing has changed" in reply.text
    assert f"table=1 incident={reply.text.split('code: `')[1][:8]}" in logged[0]
    assert not CARD.search(logged[0]) and "8S" not in logged[0]
    assert table_at(world) == await stored(world) and not table_at(world).round.moves
    tamper(world, "DROP TRIGGER refuse")
    await ann.click(EIGHT)
    assert table_at(world) == await stored(world) and "played 8♠" in board(world).text


async def test_a_really_full_database_refuses_cleanly(world, ann, errors):
    async with world.bot.services.database.transaction() as session:
        await session.run("PRAGMA max_page_count = 1")
    with errors.expect("disk is full"):
        for number in range(20):
            reply = await ann.slash("kings new", where=world.add_channel(f"room-{number}"))
            if "disk is full" in reply.text:
                break
    assert len(world.bot.services.tables) == number


async def test_the_last_move_and_the_result_are_saved_together_or_not_at_all(
    world, ann, bob, errors
):
    await start_game(world, ann, bob, deck=QUICK)
    for move in QUICK_WIN[:-1]:
        await ann.slash("kings play", move=move)
    refuse(world, "results")
    with errors.expect("disk is full"):
        await ann.slash("kings play", move=QUICK_WIN[-1])
    assert table_at(world) == await stored(world) and len(table_at(world).round.moves) == 6


async def test_nobody_is_timed_out_for_the_time_that_the_disk_was_full(world, ann, bob, errors):
    await start_game(world, ann, bob, deck=STUCK)
    tamper(
        world, "CREATE TRIGGER refuse BEFORE UPDATE ON tables BEGIN SELECT raise(FAIL, 'full'); END"
    )
    with errors.expect("moving on failed") as logged:
        await world.advance(600)
    assert len(logged) < 10
    tamper(world, "DROP TRIGGER refuse")
    await world.advance(200)
    assert not table_at(world).round.moves


async def test_a_computer_whose_move_could_not_be_saved_moves_later(world, ann, errors):
    await start_game(world, ann, computers=1, deck=STUCK, draw="end")
    tamper(
        world,
        """CREATE TRIGGER refuse BEFORE INSERT ON moves WHEN new.entry LIKE '1:%'
           BEGIN SELECT raise(FAIL, 'full'); END""",
    )
    with errors.expect("moving on failed"):
        await ann.click("Draw")
    tamper(world, "DROP TRIGGER refuse")
    await world.advance(15)
    assert "Draw" in hand(ann).labels


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET facts = '{\"id\": ' WHERE id = 1",
        "UPDATE tables SET facts = x'ff00' WHERE id = 1",
        "UPDATE rounds SET opening = replace(opening, '7H', 'XX') WHERE table_id = 1",
        "UPDATE moves SET entry = '0:7H>N' WHERE table_id = 1",
        "DELETE FROM rounds WHERE table_id = 1",
    ],
)
async def test_an_unreadable_table_is_set_aside_and_stops_nothing_else(
    world, ann, bob, cat, dan, errors, damage
):
    await start_game(world, ann, bob, deck=QUICK)
    await ann.click(EIGHT)
    cat.channel = dan.channel = other = world.add_channel("other")
    await start_game(world, cat, dan, deck=QUICK)
    with errors.expect("table=1 cannot be read") as logged:
        async with world.stopped():
            tamper(world, damage)
    assert "7H" not in logged[0]
    await cat.click(EIGHT)
    assert "played 8♠" in board(world, other).text
    assert "over" in (await ann.click("Draw")).text
    assert "seated" in (await ann.slash("kings new")).text
