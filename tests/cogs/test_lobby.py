"""Opening a table, and everything before the deal."""

import asyncio

import pytest

from bot.tables import registry
from tests.support.decks import QUICK, QUICK_WIN
from tests.support.play import board, hand, open_lobby, start_game, table_at


async def test_the_lobby_seats_its_opener_and_tries_each_dm_at_once(world, ann, bob):
    await ann.slash("kings new", draw="end", scoring="kings")
    joined = await bob.click("Join")
    assert joined.private and "by DM" in joined.text
    assert board(world).labels == [
        "Join",
        "Leave",
        "Add computer",
        "House rules",
        "Start",
        "Learn to play",
    ]
    for words in ("Ann · host", "Bob", "Draw at the end", "Kings scoring"):
        assert words in board(world).text
    assert [len(person.dms) for person in (ann, bob)] == [2, 1]
    assert "enough players to start" in ann.dms[-1].text


async def test_a_channel_has_one_table_and_a_thread_its_own(world, ann, bob):
    replies = await asyncio.gather(ann.slash("kings new"), bob.slash("kings new"))
    assert sorted("already has a table" in reply.text for reply in replies) == [False, True]
    thread = world.add_thread("side game", world.channel)
    await bob.slash("kings new", where=thread)
    assert "Bob · host" in board(world, thread).text


async def test_the_next_player_becomes_host_and_an_empty_lobby_closes(world, ann, bob):
    await open_lobby(world, ann, bob, computers=1)
    await ann.click("Leave")
    assert "Bob · host" in board(world).text
    await bob.slash("kings leave")
    assert table_at(world) is None
    assert "closed" in board(world).text and not board(world).buttons


async def test_a_lobby_that_nobody_starts_expires(world, ann):
    await ann.slash("kings new")
    await world.advance(14 * 60)
    assert table_at(world)
    await world.advance(61)
    assert "Nobody started" in board(world).text
    assert "seated" in (await ann.slash("kings new")).text


@pytest.mark.parametrize("label", ["Start", "Add computer", "House rules"])
async def test_only_the_host_runs_the_lobby(world, ann, bob, cat, label):
    await open_lobby(world, ann, bob)
    before = table_at(world)
    assert "Only the host" in (await bob.click(label)).text
    assert "no seat" in (await cat.click(label)).text
    assert table_at(world) is before


async def test_the_host_removes_people_and_computers(world, ann, bob):
    await open_lobby(world, ann, bob, computers=1)
    old = board(world)
    assert "Only the host" in (await bob.choose("Computer (easy)")).text
    await ann.choose("Bob")
    assert "Bob" not in board(world).text
    assert "seats have changed" in (await ann.choose("Bob", old)).text
    await ann.choose("Computer (easy)")
    assert len(table_at(world).seats) == 1


async def test_a_seventh_player_and_a_second_seat_are_refused(world, ann, bob, cat):
    await open_lobby(world, ann, bob, computers=4)
    assert "full" in (await cat.click("Join")).text
    assert "already have a seat" in (await bob.click("Join")).text


async def test_house_rules_are_one_form_which_survives_a_restart(world, ann, bob, cat):
    await open_lobby(world, ann, bob, cat, queens=True)
    assert "a match is fairer" in board(world).text
    form = await ann.click("House rules")
    await world.restart()
    answers = {
        "Scoring and length": "face 50",
        "Pace": "daily",
        "Variants": ["jokers", "must_play"],
    }
    await ann.submit(form, answers)
    options = table_at(world).options
    assert (options.target, options.pace, options.rules.draw) == (50, "daily", "chain")
    assert (options.rules.jokers, options.rules.must_play, options.rules.queens) == (
        True,
        True,
        False,
    )
    assert "a match is fairer" not in board(world).text
    for shown in (board(world), await cat.slash("kings rules")):
        assert "Two jokers play as any card" in shown.text and "Match to 50" in shown.text


async def test_pairs_with_three_seats_is_explained_and_computers_can_fill_the_gaps(
    world, ann, bob, cat
):
    await open_lobby(world, ann, bob, cat, pairs=True)
    assert "four or six seats" in (await ann.click("Start")).text
    await bob.click("🔷 Blue team")
    assert "two on each team" in (await ann.click("Fill with computers and start")).text
    await cat.click("🟧 Orange team")
    await ann.click("Fill with computers and start")
    table = table_at(world)
    assert [table.seat_of(person.id) for person in (ann, cat, bob)] == [0, 1, 2]
    assert "🟧 Computer (easy)" in board(world).text


async def test_rematch_keeps_the_rules_and_seats_only_the_presser_and_the_computers(
    world, ann, bob
):
    await start_game(
        world,
        ann,
        bob,
        deck=QUICK.replace("| 9H", "| 2C 3C 4C 6C 7C 8C TC | 9H"),
        computers=1,
        draw="end",
        pace="daily",
    )
    played = table_at(world)
    for move in QUICK_WIN:
        await ann.slash("kings play", move=move)
    await bob.click("Rematch", bob.dms[-1])
    lobby = table_at(world)
    assert lobby.options == played.options
    assert (lobby.seat_of(bob.id), lobby.seat_of(ann.id), len(lobby.seats)) == (0, None, 2)
    await ann.click("Rematch")
    await bob.click("Start", bob.dms[-1] if "Start" in bob.dms[-1].labels else None)
    assert hand(ann) and table_at(world).round_number == 1


async def test_new_names_the_permissions_that_are_missing(world, ann):
    world.deny("attach_files", "embed_links")
    assert "**Embed Links** and **Attach Files**" in (await ann.slash("kings new")).text
    assert table_at(world) is None


async def test_tables_are_capped_for_each_player_and_each_server(world, ann, bob, cat, monkeypatch):
    monkeypatch.setattr(registry, "TABLES_PER_PLAYER", 1)
    monkeypatch.setattr(registry, "TABLES_PER_SERVER", 2)
    second, third = world.add_channel("two"), world.add_channel("three")
    await ann.slash("kings new")
    assert "Finish or leave one" in (await ann.slash("kings new", where=second)).text
    await bob.slash("kings new", where=second)
    assert "Finish or leave one" in (await ann.slash("kings join", where=second)).text
    assert "This server has" in (await cat.slash("kings new", where=third)).text


async def test_commands_with_no_table_say_so(ann):
    assert "no table in this channel" in (await ann.slash("kings hand")).text
    assert "not at any table" in (await ann.slash("kings draw", where=ann.dm)).text
    assert "needs a server channel" in (await ann.slash("kings new", where=ann.dm)).text


@pytest.mark.parametrize("command", ["kings help", "kings rules"])
async def test_help_and_rules_teach_with_a_picture(ann, command):
    reply = await ann.slash(command)
    assert "Kings open corners" in reply.text
    assert reply.message.files["kings.png"].startswith(b"\x89PNG")


async def test_a_name_stays_text(world, bob):
    rogue = world.add_member("@everyone **[x](http://a.b)**\n# '")
    await start_game(world, rogue, bob, deck=QUICK)
    for move in QUICK_WIN:
        await rogue.slash("kings play", move=move)
    assert "@\u200beveryone \\*\\*\\[x\\]" in world.messages()[-1].text
    for version in world.gate.versions:
        assert "@everyone" not in version.text and not version.pinged


@pytest.mark.parametrize("gone", ["player", "bot"])
async def test_there_is_no_rematch_from_a_dm_once_either_has_left_the_server(world, ann, gone):
    await start_game(world, ann, computers=1, deck=QUICK)
    await ann.slash("kings leave")
    if gone == "bot":
        world.delete(world.server)
    else:
        world.env.backend.remove_member(world.server.id, ann.id)
    assert "no longer in that server" in (await ann.click("Rematch", ann.dms[-1])).text
    assert len(world.bot.services.tables) == 0
