"""Opens DMs slowly. Discord refuses a bot that opens too many at once, and may quarantine it."""

import asyncio
from collections.abc import Callable

import discord

from bot.ui.publishing.rate_limiter import Priority, RateLimiter
from bot.ui.trouble import Trouble, diagnose

GAP_SECONDS = 0.25
PAUSE_SECONDS = 600


class DmOpener:
    def __init__(
        self, client: discord.Client, limiter: RateLimiter, now: Callable[[], float]
    ) -> None:
        self._client, self._limiter, self._now = client, limiter, now
        self._queue = asyncio.Lock()
        """It guards no state, and nothing but another opening waits for it."""
        self._next_at = 0.0
        self._throttled: discord.HTTPException | None = None

    async def open(self, user_id: int) -> int:
        """Gives the channel's id. After "too fast", all get that answer for a while, unasked.

        discord.py opens one DM at a time. Requests that had passed our rate limit and queued
        there would leave later, on top of that second's share.
        """
        async with self._queue:
            if (wait := self._next_at - self._now()) > 0:
                if self._throttled:
                    raise self._throttled.with_traceback(None)
                await asyncio.sleep(wait)
            await self._limiter.wait(Priority.CALL_TO_PLAY)
            self._throttled, self._next_at = None, self._now() + GAP_SECONDS
            try:
                return (await self._client.create_dm(discord.Object(user_id))).id
            except discord.HTTPException as error:
                if diagnose(error) == Trouble.DMS_THROTTLED:
                    self._throttled, self._next_at = error, self._now() + PAUSE_SECONDS
                raise
