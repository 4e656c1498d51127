"""The share-out of the bot token's requests."""

import asyncio
from functools import partial

import pytest

from bot.app import create_bot
from bot.hosting.settings import Settings
from bot.ui.publishing.rate_limiter import Priority, RateLimiter
from tests.support.simulation.world import SimulatedDiscord


def busiest_second(times):
    return max(sum(start <= at < start + 1 for at in times) for start in times)


@pytest.mark.parametrize(("setting", "least", "most"), [(None, 39, 45), ("390", 390, 460)])
async def test_a_setting_gives_the_rate(setting, least, most):
    def bot(folder):
        return create_bot(Settings(data_dir=folder, requests_per_second=setting))

    async with SimulatedDiscord(bot) as world:
        limiter, times = world.bot.services.publisher.limiter, []

        async def request():
            await limiter.wait(Priority.BOARD)
            times.append(world.bot.services.tables.clock.steady())

        waiting = asyncio.gather(*(request() for _ in range(2 * most)))
        await world.advance(3)
        await waiting
    assert least <= busiest_second(times) <= most


async def test_no_second_holds_45_requests_and_urgent_ones_go_first():
    now, started, spent = 0.0, [], 0
    limiter = RateLimiter(lambda: now)

    def add(job, priority):
        limiter.add(job, priority, lambda: started.append((now, job)) or True)

    for number in [*range(200), *range(100, 200)]:
        add(("board", number), Priority.BOARD)
    assert len(limiter) + len(started) == 200
    while len(started) < 150:
        while spent < len(started):
            spent += 1
            limiter.spend()
        now += 0.013
        urgent = len(started) == 50
        add(
            *((("alert", 0), Priority.CALL_TO_PLAY) if urgent else (("board", 199), Priority.BOARD))
        )
    limiter.clear()

    assert busiest_second([at for at, _ in started]) < 45
    assert started[50][1] == ("alert", 0)


async def test_requests_that_bunch_up_while_painting_still_leave_under_45_a_second(world):
    limiter, left = RateLimiter(lambda: world.now), []

    def leave():
        left.append(world.now)
        limiter.spend()

    def start(number):
        """The painter stalls for two seconds, and then lets all that it holds go at once."""
        stalled = max(stall_ends - world.now, 0) if number >= 20 else 0
        asyncio.get_running_loop().call_later(stalled, leave)
        return True

    async def queue():
        for number in range(100):
            limiter.add(number, Priority.BOARD, partial(start, number))

    stall_ends = world.now + 2
    await world.as_bot(queue())
    await world.advance(5)
    assert len(left) == 100 and busiest_second(left) < 45
