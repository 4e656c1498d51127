"""Making a thread, inviting into a private one, and opening DMs, when Discord objects."""

import asyncio
from itertools import pairwise
from unittest.mock import patch

import pytest

from bot.ui.publishing.dm_opener import GAP_SECONDS, PAUSE_SECONDS
from tests.support.decks import QUICK, QUICK_WIN
from tests.support.play import start_game, table_at

OPEN = "Open it in a new thread"
DM_OPENING = "/users/@me/channels"


@pytest.fixture
async def offer(ann, bob):
    await ann.slash("kings new")
    return (await bob.slash("kings new")).message


async def test_a_refused_name_gives_way_to_a_plain_one(world, bob, offer):
    world.fail("POST", "*/threads", status=400, code=200001)
    assert "You are seated" in (await bob.click(OPEN, offer)).text
    names = [r.json["name"] for r in world.gate.requests if r.path.endswith("/threads")]
    assert names == ["Kings in the Corner · Bob", "Kings in the Corner"]


@pytest.mark.parametrize(
    ("status", "code", "reason"),
    [
        (503, 0, "failing to make threads"),
        (403, 50013, "Create Public Threads"),
        (400, 160006, "as many open threads"),
        (400, 200001, "word filter"),
        (400, 50024, "error 50024"),
    ],
)
async def test_a_refused_thread_gets_its_true_reason(world, bob, offer, status, code, reason):
    world.fail("POST", "*/threads", status=status, code=code, times=None)
    assert reason in (await bob.click(OPEN, offer)).text


async def test_a_slow_thread_says_so_and_holds_up_nothing_else(world, bob, offer):
    http = world.bot.http
    make = http.start_thread_without_message

    async def after_a_429(*arguments, **keywords):
        await asyncio.sleep(280)
        return await make(*arguments, **keywords)

    with patch.object(http, "start_thread_without_message", after_a_429):
        assert "waiting for Discord" in (await bob.click(OPEN, offer, wait=4)).text
        assert "waiting for Discord" in (await bob.click(OPEN, offer)).text
        assert "You are seated" in (await bob.slash("kings join")).text
        await world.advance(280)
    _joined, opened = world.bot.services.tables.of_user(bob.id)
    assert any(f"<#{opened.channel_id}>" in message.text for message in bob.ephemerals)


async def test_only_a_private_threads_members_are_invited_to_it(world, ann, bob, cat):
    ann.channel = thread = world.add_private_thread([ann, bob], with_bot=True)
    await ann.slash("kings new")
    assert "cannot see this channel" in (await ann.slash("kings invite", player=cat)).text
    assert "posted" in (await ann.slash("kings invite", player=bob)).text
    assert {id_ for message in world.messages(thread) for id_ in message.pinged} == {bob.id}


async def test_a_rematch_does_not_call_someone_back_into_a_private_thread(world, ann, bob):
    ann.channel = bob.channel = thread = world.add_private_thread([ann, bob], with_bot=True)
    await start_game(world, ann, bob, deck=QUICK)
    for move in QUICK_WIN:
        await ann.slash("kings play", move=move)
    del world.env.backend.get_channel(thread.id).thread_members[bob.id]
    await ann.click("Rematch")
    assert table_at(world, thread) and not any(m.pinged for m in world.messages(thread))


async def test_someone_timed_out_is_not_invited(world, ann, bob):
    await ann.slash("kings new")
    world.time_out(bob)
    assert "cannot play in this server" in (await ann.slash("kings invite", player=bob)).text


async def open_lobbies(world, count):
    hosts = [world.add_member(f"Host {n}", world.add_channel(f"c{n}")) for n in range(count)]
    await asyncio.gather(*(host.slash("kings new", pace="daily", wait=0) for host in hosts))
    await world.advance(5)
    return hosts


def openings(world):
    return [request.at for request in world.gate.requests if request.path == DM_OPENING]


async def test_dm_openings_are_spaced(world):
    hosts = await open_lobbies(world, 6)
    gaps = [later - earlier for earlier, later in pairwise(openings(world))]
    assert len(gaps) == 5 and min(gaps) > GAP_SECONDS - 0.01 and all(host.dms for host in hosts)


async def test_dm_openings_share_one_pause(world):
    world.fail("POST", DM_OPENING, status=403, code=40003)
    hosts = await open_lobbies(world, 6)
    assert len(openings(world)) == 1
    assert all(any(host.id in m.pinged for m in world.messages(host.channel)) for host in hosts)
    await world.advance(PAUSE_SECONDS)
    await hosts[0].click("Add computer")
    assert hosts[0].dms
