"""Many deadlines behind one timer."""

import asyncio
import heapq
import itertools
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
_SHORTEST_WAIT = 0.001


class Timers(Generic[Key]):
    """Calls `callback(key)` once, when the key's time comes."""

    def __init__(self, now: Callable[[], float], callback: Callable[[Key], None]) -> None:
        self._now = now
        self._callback = callback
        self._times: dict[Key, float] = {}
        self._heap: list[tuple[float, int, Key]] = []
        self._order = itertools.count()
        self._timer: asyncio.Handle | None = None
        self._armed_for: float | None = None

    @property
    def earliest(self) -> float | None:
        # Moved and cancelled deadlines stay in the heap until they surface.
        while self._heap and self._times.get(self._heap[0][2]) != self._heap[0][0]:
            heapq.heappop(self._heap)
        return self._heap[0][0] if self._heap else None

    def set(self, key: Key, when: float | None) -> None:
        if self._times.get(key) == when:
            return
        if when is None:
            del self._times[key]
        else:
            self._times[key] = when
            heapq.heappush(self._heap, (when, next(self._order), key))
        if len(self._heap) > 2 * len(self._times) + 64:
            self._heap = sorted((at, next(self._order), k) for k, at in self._times.items())
        self._arm()

    def set_no_later(self, key: Key, when: float) -> None:
        self.set(key, min(when, self._times.get(key, when)))

    def clear(self) -> list[Key]:
        """Cancel everything, and say what was waiting."""
        waiting = list(self._times)
        self._times.clear()
        self._arm()
        return waiting

    def _arm(self) -> None:
        when = self.earliest
        if when == self._armed_for:
            return
        if self._timer:
            self._timer.cancel()
        self._timer, self._armed_for = None, when
        if when is not None:
            loop, wait = asyncio.get_running_loop(), when - self._now()
            self._timer = (
                loop.call_later(max(wait, _SHORTEST_WAIT), self._fire)
                if wait > 0
                else loop.call_soon(self._fire)
            )

    def _fire(self) -> None:
        self._timer = self._armed_for = None
        now, due = self._now(), []
        while (when := self.earliest) is not None and when <= now:
            due.append(heapq.heappop(self._heap)[2])
            del self._times[due[-1]]
        self._arm()
        for key in due:
            self._callback(key)
