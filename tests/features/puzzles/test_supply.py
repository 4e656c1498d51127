"""Making puzzles when many are asked for, or the process is lost."""

import asyncio
import multiprocessing
from datetime import date, timedelta

import pytest

from bot.features.puzzles.supply import PuzzleSupply
from bot.refusals import Refused
from bot.storage.opening import open_database
from tests.support.puzzles import whole_puzzle

DAY = date(2026, 1, 2)


@pytest.fixture
async def supply(tmp_path, errors):
    database = await open_database(tmp_path)
    supply = PuzzleSupply(database)
    yield supply
    await supply.close()
    await database.close()


async def test_a_lost_process_is_a_refusal_and_the_next_request_succeeds(supply):
    others = set(multiprocessing.active_children())
    asking = asyncio.create_task(supply.get(DAY))
    while not (started := set(multiprocessing.active_children()) - others):  # noqa: ASYNC110
        await asyncio.sleep(0.001)
    started.pop().kill()
    with pytest.raises(Refused, match="NOT_READY"):
        await asking
    assert (await supply.get(DAY)).solution == whole_puzzle().solution


async def test_a_long_queue_refuses_practice_but_not_today_and_closing_ends_it(supply):
    for back in range(1, 9):
        await supply.prepare(DAY - timedelta(back))
    today = asyncio.create_task(supply.get(DAY, urgent=True))
    with pytest.raises(Refused, match="NOT_READY"):
        await supply.get(DAY - timedelta(9))
    await supply.prepare(DAY - timedelta(1))
    assert not today.done()
    await supply.close()
    with pytest.raises(Refused, match="NOT_READY"):
        await today
