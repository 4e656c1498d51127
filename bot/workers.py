"""Background work: one task at a time for each key, tried again until it succeeds."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from bot.refusals import Refused
from bot.timers import Timers

log = logging.getLogger(__name__)

Key = TypeVar("Key", bound=Hashable)


class Workers(Generic[Key]):
    """`work` must act on the newest state: however often a key is asked for while its task runs,
    it runs just once more."""

    def __init__(
        self,
        label: str,
        now: Callable[[], float],
        work: Callable[[Key], Awaitable[None]],
        *,
        retry_seconds: tuple[float, float] = (10, 640),
        describe: Callable[[Exception], str | None] = lambda _: None,
    ) -> None:
        """`label` is for the log, with `{}` for the key. The wait after a failure doubles, between
        the two `retry_seconds`. A failure that `describe` has words for is only a warning."""
        self._label, self._now, self._work = label, now, work
        self._retry_seconds, self._describe = retry_seconds, describe
        self._timers = Timers[Key](now, self.run)
        self._tasks: dict[Key, asyncio.Task[None]] = {}
        self._asked_again: set[Key] = set()
        self._failures: dict[Key, list[type[Exception]]] = {}
        self._closed = False

    @property
    def earliest(self) -> float | None:
        return self._timers.earliest

    def is_failing(self, key: Key) -> bool:
        return key in self._failures

    def run(self, key: Key) -> None:
        if key in self._tasks:
            self._asked_again.add(key)
        elif not self._closed:
            self._tasks[key] = asyncio.create_task(self._attempt(key))

    def run_at(self, key: Key, when: float | None) -> None:
        """In place of whatever was asked before. None is never."""
        self._asked_again.discard(key)
        self._timers.set(key, None if self._closed else when)

    def run_by(self, key: Key, when: float) -> None:
        if not self._closed:
            self._timers.set_no_later(key, when)

    async def wait(self) -> None:
        """Until no task is running."""
        while self._tasks:
            await asyncio.wait(self._tasks.values())

    async def close(self, seconds: float | None = None) -> None:
        """Start nothing more, and cancel whatever has not ended after `seconds`."""
        self._closed = True
        self._timers.clear()
        if tasks := list(self._tasks.values()):
            await asyncio.wait(tasks, timeout=seconds)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _attempt(self, key: Key) -> None:
        try:
            await self._work(key)
            self._failures.pop(key, None)
        except Exception as error:
            failures = self._failures.setdefault(key, [])
            self._log_failure(key, error, failures)
            first, longest = self._retry_seconds
            self.run_at(key, self._now() + min(first * 2 ** min(len(failures), 20), longest))
            failures.append(type(error))
        finally:
            del self._tasks[key]
        if key in self._asked_again:
            self._asked_again.remove(key)
            self.run(key)

    def _log_failure(self, key: Key, error: Exception, earlier: list[type[Exception]]) -> None:
        """The first of a kind in full, and after that only a count, ever more seldom."""
        label, count = self._label.format(key), len(earlier) + 1
        if isinstance(error, Refused):  # The bot is busy or stopping.
            return
        if type(error) in earlier:
            if count.bit_count() == 1:
                log.warning("%s has failed %d times in a row", label, count)
        elif cause := self._describe(error):
            log.warning("%s failed (%s); will try again", label, cause)
        else:
            log.error("%s failed; will try again", label, exc_info=error)
