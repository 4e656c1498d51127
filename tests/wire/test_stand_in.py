"""The stand-in enforces what Discord does, or the other wire tests would prove nothing."""

import asyncio
import sys
from importlib import import_module

import aiohttp
import pytest

from tests.support.wire.limits import Allowance
from tests.support.wire.messages import digest
from tests.support.wire.payloads import BOT
from tests.support.wire.process import Process
from tests.support.wire.stand_in import PATIENCE, StandIn, until


@pytest.fixture
async def discord():
    async with StandIn(deadline=PATIENCE, per_channel=Allowance(5, PATIENCE)) as stand_in:
        yield stand_in


@pytest.fixture
def channel(discord):
    return discord.add_channel(discord.add_guild())


@pytest.fixture
async def post(discord):
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {discord.token}"}) as session:

        async def post(path, **body):
            async with session.post(discord.api_base + path, **body) as response:
                return response.status, await response.json(), response.headers

        yield post


async def test_sixth_message_in_a_channel_is_rate_limited(post, channel):
    path = f"/channels/{channel.id}/messages"
    answers = await asyncio.gather(*(post(path, json={"content": "hi"}) for _ in range(6)))
    [(_, body, headers)] = [answer for answer in answers if answer[0] == 429]
    assert body["retry_after"] > 0 and not body["global"]
    assert headers["Via"] and headers["X-RateLimit-Remaining"] == "0"
    assert len(channel.messages) == 5


async def test_global_limit_lets_fifty_through_in_any_second(discord, post):
    body = {"recipient_id": discord.add_user("Ann").id}
    await asyncio.gather(*(post("/users/@me/channels", json=body) for _ in range(99)))
    let_in = [request.at for request in discord.requests if not request.over_global_limit]
    assert len(let_in) >= 50
    assert all(late - early > 0.9 for early, late in zip(let_in, let_in[50:], strict=False))


async def test_upload_arrives_whole_and_a_repeated_nonce_posts_once(post, channel):
    picture = b"\x89PNG\r\n\r\n--\r\n"
    for _ in range(2):
        form = aiohttp.FormData()
        form.add_field("payload_json", '{"nonce": "n", "enforce_nonce": true}')
        form.add_field("files[0]", picture, filename="board.png")
        await post(f"/channels/{channel.id}/messages", data=form)
    [message] = channel.messages.values()
    assert [each["digest"] for each in message.attachments] == [digest(picture)]


async def test_interaction_is_acknowledged_once_and_never_late(discord, post, channel):
    async def acknowledge(interaction):
        path = f"/interactions/{interaction.id}/{interaction.token}/callback"
        return (await post(path, json={"type": 5}))[1].get("code")

    ann = discord.add_user("Ann")
    prompt, late = (discord.command(ann, channel, "kings help") for _ in range(2))
    late.sent_at -= PATIENCE
    assert [await acknowledge(each) for each in (prompt, prompt, late)] == [None, 40060, 10062]
    assert (await post(f"/webhooks/{BOT.id}/{late.token}", json={}))[1]["code"] == 10015


async def test_each_token_has_its_own_limit_and_lasts_fifteen_minutes(discord, post, channel):
    async def follow_up(interaction):
        status, body, _ = await post(f"/webhooks/{BOT.id}/{interaction.token}", json={})
        return status, body.get("code")

    ann = discord.add_user("Ann")
    busy, other = (discord.command(ann, channel, "kings help") for _ in range(2))
    for each in (busy, other):
        await post(f"/interactions/{each.id}/{each.token}/callback", json={"type": 5})
    answers = await asyncio.gather(*(follow_up(busy) for _ in range(6)))
    assert sorted(status for status, _ in answers) == [200] * 5 + [429]
    other.sent_at -= 14 * 60
    assert await follow_up(other) == (200, None)
    other.sent_at -= 60
    assert await follow_up(other) == (401, 50027)


async def test_bare_bot_gets_what_it_missed_when_it_resumes(discord, channel, tmp_path):
    async with Process(discord, tmp_path, program="benchmarks.bare_bot:main") as bot:
        await bot.connected()
        ann = discord.add_user("Ann")
        first = discord.command(ann, channel, "kings help")
        await until(lambda: first.acknowledged)
        discord.gateway.cut()
        missed = discord.command(ann, channel, "kings help")
        await until(lambda: missed.acknowledged)
    assert [session.resumes for session in discord.gateway.sessions] == [1]
    assert len(discord.requests_like("POST /interactions")) == 2


def announce_a_look_up():
    """Raise the event that precedes a look-up, and look nothing up."""
    sys.audit("socket.getaddrinfo", "elsewhere.invalid", 443, 0, 0, 0)


def look_up_through_uvloop():
    """A number on loopback, for which no name server would be asked."""
    loop = import_module("uvloop").new_event_loop()
    loop.run_until_complete(loop.getaddrinfo("127.0.0.2", 443))


@pytest.mark.parametrize("program", ["announce_a_look_up", "look_up_through_uvloop"])
async def test_fence_ends_a_process_before_it_looks_up_another_host(discord, tmp_path, program):
    if "uvloop" in program:
        pytest.importorskip("uvloop")
    process = Process(discord, tmp_path, program=f"tests.wire.test_stand_in:{program}")
    await process.start()
    with pytest.raises(AssertionError, match="Stopped before"):
        await process.exited()
