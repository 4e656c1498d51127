"""People's names on the real bot: kept fresh, and told apart."""

import json

from tests.support.decks import QUICK, QUICK_WIN
from tests.support.league import keys_of, league_in
from tests.support.play import board, open_lobby, start_game


async def win(person):
    for move in QUICK_WIN:
        await person.slash("kings play", move=move)


async def test_two_people_with_one_nickname_are_told_apart_everywhere(world, ann, bob, cat):
    for person in (ann, bob):
        world.set_nickname(person, "Sam")
    await start_game(world, ann, bob, deck=QUICK)
    assert "Sam (Ann) · 7 cards" in board(world).text and "Sam (Bob)" in board(world).text
    await win(ann)
    shown = [(await bob.slash(command)).message for command in ("leaderboard", "history")]
    shown.append((await bob.slash("stats", player=ann)).message)
    for message in shown:
        assert r"Sam \(Ann\)" in message.text and r"Sam \(Bob\)" in message.text
    await open_lobby(world, cat, ann, bob)
    assert {"Sam (Ann)", "Sam (Bob)"} <= {
        label for s in board(world).selects for label in s.options
    }


async def test_a_right_to_left_name_is_isolated_on_screen_but_not_in_a_record(world, ann, bob):
    world.set_nickname(ann, "\u0645\u062d\u0645\u062f")
    world.set_nickname(bob, "\u3164")
    await start_game(world, ann, bob, deck=QUICK)
    await win(ann)
    assert "\u2068\u0645\u062d\u0645\u062f\u2069: **0** · Bob" in (await bob.slash("history")).text
    await bob.choose("1")
    (record,) = (await bob.click("Download")).message.files.values()
    assert json.loads(record)["names"] == ["\u0645\u062d\u0645\u062f", "Bob"]


async def test_any_command_or_press_brings_a_new_nickname_to_boards_and_tables(world, ann, bob):
    await league_in(world).play(*await keys_of(world, ann, bob))
    for nickname, shown in (("Annie", "Annie"), (None, "Ann"), ("Annie", "Annie")):
        world.set_nickname(ann, nickname)
        await ann.slash("kings help")
        assert f"**1. {shown}**" in (await bob.slash("leaderboard")).text
    await start_game(world, ann, bob, deck=QUICK)
    world.set_nickname(bob, "Bobby")
    await bob.click("My hand", wait=10)
    assert "Bobby" in board(world).text


async def test_an_unchanged_person_costs_no_query_and_a_stranger_is_not_stored(
    world, ann, bob, cat
):
    await start_game(world, ann, bob, deck=QUICK)
    await world.restart()
    await cat.slash("kings leave")
    statements, database = [], world.bot.services.database
    for session in (database._reader, database._writer):
        await session._connection.set_trace_callback(statements.append)
    await cat.slash("kings leave")
    await ann.slash("kings play", move=QUICK_WIN[0])
    assert any("INSERT INTO moves" in sql for sql in statements)
    assert not any("players" in sql for sql in statements)
    assert await league_in(world).count("players") == 2
