"""More pictures at once than the bot can paint."""

import asyncio

from bot.ui.publishing import paint_queue
from tests.support.decks import QUICK
from tests.support.play import hand, start_game


async def test_what_is_put_off_is_tried_once_and_in_order_as_room_comes():
    queue, tried, places = paint_queue.PaintQueue(lambda: 0), [], 0
    while not queue.full:
        queue.join()
        places += 1
    for key in "abab":
        queue.put_off(key, lambda key=key: (tried.append(key), queue.join()))
    await queue.wait()
    assert tried == ["a"] and queue.full
    await asyncio.gather(*(queue.wait() for _ in range(places)))
    assert tried == ["a", "b"] and not queue.full


async def test_a_long_queue_leaves_the_bot_busy_for_a_while_and_one_tables_does_not():
    now = 0
    queue = paint_queue.PaintQueue(lambda: now)
    for pictures, stays_busy in ((7, False), (8, True)):
        for _ in range(pictures):
            queue.join()
        await asyncio.gather(*(queue.wait() for _ in range(pictures)))
        assert queue.busy == stays_busy
    now = 5
    assert not queue.busy


async def test_a_full_queue_delays_an_answer_but_no_call_to_play(world, ann, bob, monkeypatch):
    await start_game(world, ann, bob, deck=QUICK, draw="end")
    painted, wait = asyncio.Event(), paint_queue.PaintQueue.wait

    async def stalled(queue):
        await painted.wait()
        await wait(queue)

    monkeypatch.setattr(paint_queue, "_LONGEST", 1)
    monkeypatch.setattr(paint_queue.PaintQueue, "wait", stalled)
    await ann.click("Draw")
    assert "Your turn" in hand(bob).text and "Your turn" in hand(ann).text
    painted.set()
    await world.advance(2)
    assert "Your turn" not in hand(ann).text
