"""/kings-settings on the real bot."""

import asyncio
import gzip
import json

import pytest

from bot.app import create_bot
from bot.hosting.settings import Settings
from bot.storage.people import people_by_key
from bot.ui.league import settings
from tests.support.decks import QUICK, QUICK_WIN
from tests.support.league import bytes_on_disk, keys_of, league_in
from tests.support.play import board, hand, open_lobby, start_game, table_at


async def test_hands_in_the_channel_means_no_dm_at_all(world, ann, bob):
    reply = await ann.slash("kings-settings preferences", hands="channel")
    assert reply.private
    await world.restart()
    await start_game(world, ann, bob, deck=QUICK)
    assert ann.dms == []
    assert ann.id in world.messages()[-1].pinged
    assert "8♠" in (await ann.click("My hand")).text


async def test_text_only_takes_effect_at_once_in_a_game_under_way(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    await ann.slash("kings-settings preferences", where=ann.dm)
    assert hand(ann).files
    await ann.click("Text only")
    assert not (hand(ann).files or hand(ann).embeds)
    assert "8 of spades" in hand(ann).content
    assert hand(bob).files
    assert not (await ann.slash("kings-settings preferences")).message.embeds
    await ann.click("Hands in the channel")
    assert ann.button("Show pictures")


async def test_text_only_changes_what_is_private_and_nothing_that_others_see(world, ann, bob):
    await league_in(world).play(*await keys_of(world, ann, bob))
    await ann.slash("kings-settings preferences", pictures=False)
    assert (await ann.slash("stats")).message.files["kings.png"]
    assert (await ann.slash("leaderboard")).message.embeds
    assert not (await ann.click("Other boards")).message.embeds
    assert not (await ann.choose("Rating")).message.embeds


async def test_the_export_is_private_and_is_packed_when_large(world, ann, bob, monkeypatch):
    assert "I keep nothing" in (await ann.slash("kings-settings export")).text
    await league_in(world).play(*await keys_of(world, ann, bob))
    reply = await ann.slash("kings-settings export")
    assert reply.private
    plain = reply.message.files["kings-corner-data.json"]
    assert json.loads(plain)["user_id"] == str(ann.id)
    assert [result["won"] for result in json.loads(plain)["results"]] == [True]
    monkeypatch.setattr(settings, "_LARGEST_PLAIN_EXPORT", 100)
    packed = (await ann.slash("kings-settings export")).message.files["kings-corner-data.json.gz"]
    assert gzip.decompress(packed) == plain


async def test_forgetting_asks_first_and_an_old_answer_erases_no_new_life(world, ann):
    await keys_of(world, ann)
    question = await ann.slash("kings-settings forget")
    assert question.private
    yes = ann.button("Yes, forget me")
    assert "Nothing was erased" in (await ann.click("Cancel")).text
    assert (await ann.slash("kings-settings export")).message.files
    await world.restart()
    assert "You are forgotten" in (await ann.click(yes)).text
    assert "I keep nothing" in (await ann.click(yes)).text
    await keys_of(world, ann)
    assert "cannot be undone" in (await ann.click(yes)).text


async def test_a_forgotten_person_leaves_no_trace_and_the_others_keep_their_results(
    world, bob, cat
):
    zeb = world.add_member("Zebedee")
    world.env.backend.edit_member(world.server.id, zeb.id, {"nick": "Zebra"})
    await start_game(world, zeb, bob, deck=QUICK)
    for move in QUICK_WIN:
        await zeb.slash("kings play", move=move)
    await start_game(world, zeb, bob, cat, deck=None)
    zeb.channel = cat.channel = second = world.add_channel()
    await open_lobby(world, zeb, cat)
    ids = (zeb.id, zeb.dm.id)
    traces = [b"Zebedee", b"Zebra", *(n.to_bytes(8) for n in ids)]
    assert all(trace in bytes_on_disk(world.bot.services.database) for trace in traces)

    assert "You leave 2 open tables" in (await zeb.slash("kings-settings forget")).text
    await zeb.click("Yes, forget me")
    assert "Former player" in board(world).text
    assert "Zeb" not in board(world).text + board(world, second).text
    assert table_at(world).present == (1, 2)
    await world.restart()
    disk = bytes_on_disk(world.bot.services.database)
    assert not [trace for trace in (*traces, *(b"%d" % n for n in ids)) if trace in disk]

    assert "**1. Bob** · **0 wins**" in (await bob.slash("leaderboard")).text
    assert "Former player: **0** · Bob: **68**" in (await bob.slash("history")).text
    assert "**Former player** begins" in (await bob.choose("Table 1 · Lost")).text
    (record,) = (await bob.click("Download")).message.files.values()
    assert json.loads(record)["names"] == ["Former player", "Bob"]
    assert "has finished no game" in (await bob.slash("stats", player=zeb)).text


async def test_a_game_that_forgetting_ends_is_summed_up_without_the_name(world):
    zeb = world.add_member("Zebedee")
    await start_game(world, zeb, computers=1, deck=QUICK)
    await zeb.slash("kings-settings forget")
    await zeb.click("Yes, forget me", wait=10)
    posted = "\n".join(message.text for message in world.messages())
    assert "A loss by forfeit for Former player" in posted
    assert "Zebedee" not in posted and str(zeb.id) not in posted


async def test_forgetting_in_mid_game_invites_nobody_back_and_a_refusal_stores_nobody(
    world, bob, cat
):
    zeb = world.add_member("Zebedee")
    await open_lobby(world, bob, zeb, cat)
    join = zeb.button("Join")
    await bob.click("Start")
    await zeb.slash("kings-settings forget")
    await zeb.click("Yes, forget me", wait=10)
    assert not any("seat back" in message.text for message in zeb.screen())
    assert {label for message in zeb.dms for label in message.labels} <= {"Replay"}
    await zeb.click(join)
    await zeb.slash("kings join")
    await zeb.slash("kings new")
    assert table_at(world).present == (0, 2)
    assert "I keep nothing" in (await zeb.slash("kings-settings export")).text
    assert b"Zebedee" not in bytes_on_disk(world.bot.services.database)


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("other", ["forget", "preferences"])
async def test_joining_while_changing_oneself_happens_in_one_order(world, ann, bob, other, first):
    await keys_of(world, bob)
    await open_lobby(world, ann)
    await bob.slash(f"kings-settings {other}")
    presses = [bob.button("Join"), bob.button("Yes, forget me") or bob.button("Text only")]
    await asyncio.gather(bob.click(presses[first], wait=0), bob.click(presses[1 - first], wait=0))
    await world.advance(5)
    seated = table_at(world).people
    async with world.bot.services.database.snapshot() as session:
        assert seated == await people_by_key(session, seated)
    assert all(person.user_id for person in seated.values())
    assert other == "forget" or [person.pictures for person in seated.values()] == [True, False]


async def test_a_double_tap_changes_a_preference_once(ann):
    await ann.slash("kings-settings preferences")
    for label, state in {
        "Hands in the channel": "**In the channel.**",
        "No invitations": "**Off.**",
        "Text only": "**Text only.**",
    }.items():
        assert state in (await ann.double_tap(label)).text


async def test_help_links_to_the_hosts_privacy_policy_if_there_is_one(world, ann):
    assert "Privacy policy" not in (await ann.slash("kings help")).text
    url = "https://example.org/our_bot?page=privacy#kings"
    world.make_bot = lambda folder: create_bot(Settings(data_dir=folder, privacy_url=url))
    await world.restart()
    for pictures in (True, False):
        await ann.slash("kings-settings preferences", pictures=pictures)
        assert f"Privacy policy: <{url}>" in (await ann.slash("kings help")).text
