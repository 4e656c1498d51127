"""Shares out the bot token's requests: the most urgent first, and never too fast."""

import asyncio
from collections.abc import Callable, Hashable
from enum import IntEnum

from bot.timers import Timers

# No second can hold more than the two together, which leaves room under Discord's usual 50.
REQUESTS_PER_SECOND = 39
BURST = 4


class Priority(IntEnum):
    CALL_TO_PLAY = 0
    HAND = 1
    BOARD = 2
    LOBBY_DM = 3
    """If the deal comes first, the hand takes its place and the request is saved."""
    TIDYING = 4


class RateLimiter:
    """A token bucket. A job holds its token while it paints, and spends it as its request leaves,
    so requests cannot bunch up on a busy processor."""

    def __init__(self, now: Callable[[], float], rate: int = REQUESTS_PER_SECOND) -> None:
        self._now = now
        self._rate = rate
        self._burst = max(BURST, rate * BURST // REQUESTS_PER_SECOND)
        self._queues: list[dict[Hashable, Callable[[], bool]]] = [{} for _ in Priority]
        self._tokens = float(self._burst)
        self._held = 0
        self._counted_at = now()
        self._timer = Timers[None](now, lambda _: self._start_jobs())

    def __len__(self) -> int:
        return sum(map(len, self._queues))

    def add(self, key: Hashable, priority: Priority, start: Callable[[], bool]) -> None:
        """Queue a job, once for each key. If `start` returns True, it must later call `spend`."""
        for level, queue in enumerate(self._queues):
            if level != priority:
                queue.pop(key, None)
        self._queues[priority].setdefault(key, start)
        self._start_jobs()

    def hold(self) -> bool:
        """Take a token if one is free and nothing is waiting. The caller must later `spend` it."""
        self._refill()
        free = not len(self) and self._tokens - self._held >= 1
        self._held += free
        return free

    async def wait(self, priority: Priority) -> None:
        """For a request that is made at once, outside the publisher."""
        allowed = asyncio.Event()

        def allow() -> bool:
            self._tokens -= 1
            allowed.set()
            return False

        self.add(allowed, priority, allow)
        await allowed.wait()

    def spend(self) -> None:
        self._refill()
        self._tokens, self._held = self._tokens - 1, self._held - 1
        self._start_jobs()

    def clear(self) -> None:
        for queue in self._queues:
            queue.clear()
        self._timer.clear()

    def _refill(self) -> None:
        now = self._now()
        earned = max(now - self._counted_at, 0) * self._rate
        self._tokens, self._counted_at = min(self._tokens + earned, self._burst), now

    def _start_jobs(self) -> None:
        self._refill()
        for queue in self._queues:
            while queue and self._tokens - self._held >= 1:
                self._held += queue.pop(next(iter(queue)))()
        if len(self) and self._held < self._burst:
            # A little over the exact wait, which rounding could leave just short of one token.
            lacking = 1.01 + self._held - self._tokens
            self._timer.set_no_later(None, self._counted_at + lacking / self._rate)
