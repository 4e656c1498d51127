"""The share-out of the bot token's requests."""

from bot.ui.publishing.pacer import Pacer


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
