"""The share-out of the bot token's requests."""

import asyncio

from bot.ui.publishing.pacer import Pacer, Turnstile


async def test_no_second_holds_45_requests_and_urgent_ones_go_first():
    now, started = 0.0, []
    pacer = Pacer(lambda: now, lambda job: started.append((now, job)) or True)
    for number in [*range(200), *range(100, 200)]:
        pacer.add(("board", number), 2)
    assert len(pacer) + len(started) == 200
    while len(started) < 150:
        now += 0.013
        pacer.add(*((("alert", 0), 0) if len(started) == 50 else (("board", 199), 2)))
    pacer.clear()

    times = [at for at, _ in started]
    assert max(sum(start <= at < start + 1 for at in times) for start in times) < 45
    assert started[50][1] == ("alert", 0)


async def test_requests_that_have_bunched_up_still_leave_under_45_a_second(world):
    turnstile, left = Turnstile(lambda: world.now), []

    async def request():
        await turnstile.pass_through()
        left.append(world.now)

    async def bunch():
        return [asyncio.create_task(request()) for _ in range(100)]

    requests = await world.as_bot(bunch())
    await world.advance(3)
    assert all(request.done() for request in requests)
    assert max(sum(start <= at < start + 0.99 for at in left) for start in left) < 45
