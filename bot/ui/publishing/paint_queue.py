"""Shares out the event loop among the pictures that no rate limit holds back."""

import asyncio
from collections.abc import Callable, Hashable

_BUSY, _LONGEST = 4, 16
_BUSY_SECONDS = 5.0
"""Redraws that can be left out would fill the queue again as soon as it had emptied."""


class PaintQueue:
    """One picture is painted in each pass of the loop, so that acknowledgements go in between."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._busy_until = 0.0
        self._lock = asyncio.Lock()
        self._length = 0
        self._put_off: dict[Hashable, Callable[[], None]] = {}

    @property
    def busy(self) -> bool:
        return self._length >= _BUSY or self._now() < self._busy_until

    @property
    def full(self) -> bool:
        return self._length >= _LONGEST

    def put_off(self, key: Hashable, retry: Callable[[], None]) -> None:
        """Have `retry` called when there is room, once for each key."""
        self._put_off.setdefault(key, retry)

    def join(self) -> None:
        """Take a place. The caller must then `wait`."""
        self._length += 1
        if self._length >= 2 * _BUSY:  # More than one table's messages.
            self._busy_until = self._now() + _BUSY_SECONDS

    async def wait(self) -> None:
        async with self._lock:
            await asyncio.sleep(0)
        self._length -= 1
        while self._put_off and not self.full:
            self._put_off.pop(next(iter(self._put_off)))()
