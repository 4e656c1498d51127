"""Races, absent people, pests, bans and closed DMs."""

import asyncio
import json
from contextlib import nullcontext

import pytest

from tests.support.finder import find_table, found_table, look
from tests.support.league import bytes_on_disk
from tests.support.play import open_lobby, start_game


def is_looking(person):
    return "Stop looking" in person.dms[-1].labels


async def forget(person):
    await person.slash("kings-settings forget")
    await person.click("Yes, forget me")


async def test_a_search_ends_when_stopped_or_after_thirty_minutes(world, ann):
    await ann.slash("kings menu")
    await ann.click("Find a game")
    (file,) = (await ann.slash("kings-settings export")).message.files.values()
    assert json.loads(file)["search"]["server_id"] == str(world.server.id)
    assert "You are looking" in (await ann.slash("kings menu")).text
    await ann.click("Stop looking")
    assert "You have stopped" in ann.dms[-1].text
    await ann.click("Look again", ann.dms[-1])
    await world.restart(downtime=29 * 60)
    assert ann.button("Stop looking", ann.dms[-2]) or is_looking(ann)
    await world.advance(60)
    assert "no game in 30 minutes" in ann.dms[-1].text and not ann.dms[-1].silent
    assert not any("Stop looking" in message.labels for message in ann.dms)


@pytest.mark.parametrize("code", [50007, 50278])
async def test_closed_dms_are_explained_and_begin_and_store_nothing(world, ann, bob, code):
    await look(bob)
    ann.close_dms(code)
    assert "I cannot DM you" in (await ann.slash("kings find")).text
    assert not bob.button("Ready") and b"Ann" not in bytes_on_disk(world.bot.services.database)
    ann.open_dms()
    await look(ann)
    assert ann.button("Ready") and bob.button("Ready")


async def test_a_failing_discord_is_not_taken_for_closed_dms(world, ann):
    fault = world.fail("POST", f"/channels/{ann.dm.id}/messages", status=503, times=None)
    assert "just now" in (await ann.slash("kings find", wait=25)).text
    fault.clear()
    await world.advance(300)
    assert not ann.dms


async def test_the_ready_are_dealt_and_the_rest_are_dropped_or_go_on(world, ann, bob, cat, dan):
    eve = world.add_member("Eve")
    await look(ann, bob, cat, dan, eve)
    assert not eve.button("Ready")
    late = dan.button("Ready")
    for person in (ann, bob, cat):
        await person.click("Ready")
    assert not found_table(world, ann)
    await world.advance(60)
    assert found_table(world, ann).user_ids == [ann.id, bob.id, cat.id]
    assert "did not press" in dan.dms[-1].text
    assert "no longer on offer" in (await dan.click(late)).text
    await look(dan)
    await eve.click("Ready")
    await world.advance(60)
    assert "did not come about" in eve.dms[-1].text and is_looking(eve)


async def test_however_the_presses_race_nobody_is_dealt_twice(world):
    people = [world.add_member(f"Racer {n}") for n in range(6)]
    await asyncio.gather(*(p.slash("kings find", anywhere=True, wait=5) for p in people * 2))
    presses = [(person, person.button("Ready")) for person in people * 2]
    presses.insert(3, (people[0], people[0].button("Stop looking")))
    await asyncio.gather(*(person.click(button, wait=0) for person, button in presses))
    await world.advance(5)
    seated = [user for table in world.bot.services.tables for user in table.user_ids]
    assert len(seated) == len(set(seated)) >= 4
    for person in people:
        assert (person.id in seated) != any("looking" in message.text for message in person.dms)


async def test_after_a_long_break_whoever_was_ready_is_asked_again(world, ann, bob):
    await look(ann, bob)
    await ann.click("Ready")
    await world.restart(downtime=600)
    await bob.click("Ready")
    assert ann.button("Ready") and not found_table(world, ann)


async def test_three_lapses_mean_a_wait_that_being_forgotten_does_not_end(world, ann, bob):
    await look(bob, ann)
    await bob.click("Ready")
    await world.advance(60)
    await look(ann)
    await ann.click("Stop looking")
    await look(ann)
    for person in (ann, bob):
        await person.click("Ready")
    assert "Finish it first" in (await ann.slash("kings find")).text
    await forget(ann)
    await world.restart()
    assert "You can look again <t:" in (await ann.slash("kings find")).text
    await world.advance(3600)
    assert "You are looking" in (await ann.slash("kings find")).text


async def test_backing_out_by_another_table_or_by_being_forgotten_is_a_lapse_too(world, ann, bob):
    await look(bob, ann)
    await start_game(world, ann, computers=1)
    for _ in range(2):
        await look(ann)
        await forget(ann)
    assert "You can look again" in (await ann.slash("kings find")).text


async def test_leaving_three_games_means_a_wait_and_staying_does_not(world, ann, bob):
    for _ in range(3):
        await find_table(world, ann, bob)
        await ann.slash("kings leave")
        await bob.click("End the game")
    assert "You can look again" in (await ann.slash("kings find")).text
    assert "You are looking" in (await bob.slash("kings find")).text


async def test_a_question_that_never_arrived_is_no_lapse(world, ann, bob):
    await look(ann)
    ann.close_dms()
    await look(bob)
    await world.advance(65)
    assert await lapses(world) == [world.bot.services.digest(bob.id)]


async def test_a_banned_member_is_not_dealt_in_and_cannot_look_there_from_the_dm(world, ann, bob):
    await look(ann)
    await ann.click("Stop looking")
    again = ann.button("Look again", ann.dms[-1])
    await look(ann)
    world.ban(ann)
    await world.advance(120)
    await look(bob)
    for person in (ann, bob):
        await person.click("Ready")
    assert "cannot deal you in" in ann.dms[-1].text and "did not come about" in bob.dms[-1].text
    assert "not in that server" in (await ann.click(again)).text


async def test_being_forgotten_or_losing_the_server_ends_a_search(world, ann, bob):
    zeb = world.add_member("Zebedee")
    await look(zeb, bob)
    await zeb.click("Ready")
    await forget(zeb)
    assert not zeb.dms and is_looking(bob) and not bob.button("Ready")
    assert b"Zebedee" not in bytes_on_disk(world.bot.services.database)
    world.delete(world.server)
    await world.advance(5)
    assert "no longer looking" in bob.dms[-1].text


async def lapses(world):
    async with world.bot.services.database.snapshot() as session:
        return [who for (who,) in await session.all("SELECT who FROM tallies")]


async def test_an_admin_can_end_the_servers_found_game_and_no_other(world, ann, bob, cat, zoe):
    admin = world.add_member("Adm", admin=True)
    abroad = await find_table(world, cat, zoe, anywhere=True)
    table = await find_table(world, ann, bob)
    await ann.slash("kings solo")
    assert list((await admin.autocomplete("kings-admin end", "table")).values()) == [table.id]
    assert f"Table {table.id} · by DM" in (await admin.slash("kings-admin status")).text
    for other in (abroad.id, table.id + 1):
        assert "no open table" in (await admin.slash("kings-admin end", table=other)).text
    await admin.slash("kings-admin end", table=table.id)
    await admin.click("End it")
    assert not found_table(world, bob) and "ended this table" in bob.dms[-1].text
    assert world.bot.services.digest(bob.id) not in await lapses(world)


@pytest.mark.parametrize("while_down", [False, True])
async def test_losing_the_server_closes_its_found_game_and_no_other(
    world, ann, bob, cat, zoe, while_down
):
    await find_table(world, cat, zoe, anywhere=True)
    await find_table(world, ann, bob)
    await ann.slash("kings solo")
    async with world.stopped() if while_down else nullcontext():
        world.delete(world.server)
    await world.advance(5)
    assert not found_table(world, bob) and "closed, unscored" in bob.dms[-1].text
    assert found_table(world, cat) and world.bot.services.tables.of_user(ann.id)


async def gateway(world, event):
    async def dispatch():
        world.bot.dispatch(event, 0)

    await world.as_bot(dispatch())
    await world.advance(2)


@pytest.mark.parametrize(("seconds", "back"), [(70, "shard_resumed"), (600, "shard_ready")])
async def test_nobody_misses_ready_while_the_gateway_is_down(world, ann, bob, seconds, back):
    await look(ann, bob)
    await gateway(world, "shard_disconnect")
    await world.advance(seconds)
    await gateway(world, back)
    await world.advance(45)
    assert not await lapses(world)
    await ann.click("Ready")
    await world.advance(15)
    assert await lapses(world) == [world.bot.services.digest(bob.id)] and is_looking(ann)


async def test_a_question_that_came_late_is_no_lapse(world, ann, bob):
    await look(ann)
    fault = world.fail("POST", f"/channels/{ann.dm.id}/messages", status=503, times=None)
    await look(bob)
    await bob.click("Ready", wait=20)
    fault.clear()
    await world.advance(20)
    assert ann.button("Ready")
    await world.advance(30)
    assert "did not press" in ann.dms[-1].text and not await lapses(world)


async def test_a_lobby_is_still_offered_after_discord_has_failed(world, ann, bob):
    await look(ann)
    fault = world.fail("GET", "/guilds/*/members/*", status=503, times=None)
    await bob.slash("kings new", wait=5)
    fault.clear()
    await world.advance(60)
    assert sum("A table has opened" in message.text for message in ann.dms) == 1


async def test_another_hosts_start_is_no_lapse_for_whoever_sat_there_already(world, ann, bob, cat):
    await open_lobby(world, cat, ann)
    await ann.slash("kings find")
    await bob.slash("kings find")
    await bob.click("Look for others")
    assert ann.button("Ready")
    await cat.click("Start")
    assert any("have a seat" in message.text for message in ann.dms) and not await lapses(world)
