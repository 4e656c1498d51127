"""Opening DMs, which discord.py does one at a time."""

import asyncio
from types import SimpleNamespace

from bot.storage.opening import open_database
from bot.ui.publishing.rate_limiter import BURST, RateLimiter
from bot.ui.publishing.sender import Sender


async def test_dms_that_wait_their_turn_take_no_share_of_the_rate_limit_yet(tmp_path):
    asked = asyncio.Event()

    async def never_answer(_):
        asked.set()
        await asyncio.Event().wait()

    database, limiter = await open_database(tmp_path), RateLimiter(lambda: 0.0)
    sender = Sender(SimpleNamespace(create_dm=never_answer), database, limiter, lambda: 0.0)
    opening = asyncio.gather(*(sender.open_dm(user, user) for user in range(BURST)))
    await asked.wait()
    left = limiter.hold()
    opening.cancel()
    await asyncio.gather(opening, return_exceptions=True)
    await database.close()
    assert left
