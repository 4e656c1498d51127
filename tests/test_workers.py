"""Background work for a key: never two at once, never lost, and tried again."""

import asyncio
import logging
import time

from bot.workers import Workers


async def test_asking_while_it_runs_runs_it_once_more():
    log = []

    async def work(key):
        log.append(f"{key} begins")
        await asyncio.sleep(0)
        log.append(f"{key} ends")

    workers = Workers("{}", time.monotonic, work)
    for key in "aaab":
        workers.run(key)
    await workers.wait()
    assert [line for line in log if line[0] == "a"] == ["a begins", "a ends"] * 2
    assert log[:2] == ["a begins", "b begins"] and log.count("b ends") == 1


async def test_a_lasting_failure_is_logged_once_and_then_counted(caplog):
    tries, done = 0, asyncio.Event()

    async def work(_):
        nonlocal tries
        if (tries := tries + 1) <= 20:
            raise OSError("the disk is full")
        done.set()

    workers = Workers("night={}", time.monotonic, work, retry_seconds=(0.001, 0.001))
    workers.run(7)
    await done.wait()
    await workers.wait()
    assert not workers.is_failing(7)
    assert [record.levelno for record in caplog.records].count(logging.ERROR) == 1
    assert caplog.messages[1:] == [f"night=7 has failed {n} times in a row" for n in (2, 4, 8, 16)]


async def test_closing_cancels_what_outstays_it_and_starts_nothing():
    begun = []

    async def work(key):
        begun.append(key)
        await asyncio.Event().wait()

    workers = Workers("{}", time.monotonic, work)
    workers.run(1)
    await workers.close(0.01)
    workers.run(2)
    workers.run_by(3, 0)
    await asyncio.sleep(0.01)
    await workers.wait()
    assert begun == [1]
