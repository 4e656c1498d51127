"""Takes each message through to Discord: due, rate limited, sent, and round again if behind."""

import asyncio
import logging
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Generic, Protocol, TypeVar

from bot.timers import Timers
from bot.ui.publishing import requests
from bot.ui.publishing.message import Message
from bot.ui.publishing.paint_queue import PaintQueue
from bot.ui.publishing.rate_limiter import RateLimiter
from bot.ui.publishing.requests import Edit, PutOff, Request, Send, Tidy
from bot.ui.publishing.sender import Sender
from bot.ui.trouble import FAILURES, Trouble, describe, diagnose

log = logging.getLogger(__name__)
_DRAIN_POLL = 0.05
_SLOW_SECONDS = 10.0
"""discord.py retries a 500 for 25 seconds before it says so."""


class MessageGroup(Hashable, Protocol):
    """Messages that are kept up to date together, such as those of one table."""

    @property
    def label(self) -> str:
        """For the log."""

    def __iter__(self) -> Iterator[Message]: ...

    def on_failure(
        self, message: Message, request: Request, trouble: Trouble, now: float
    ) -> None: ...


Group = TypeVar("Group", bound=MessageGroup)


class Scheduler(Generic[Group]):
    """A message has one request in flight at most, composed from the newest state as it starts."""

    def __init__(
        self,
        sender: Sender,
        limiter: RateLimiter,
        *,
        now: Callable[[], float],
        due: Callable[[Group, list[Message]], list[float | None]],
        plan: Callable[[Group, Message, bool], Request | None],
        on_progress: Callable[[Group, Request | None], None],
        on_up_to_date: Callable[[Group], None],
    ) -> None:
        """`plan` is also told whether the queue of pictures is full."""
        self._sender = sender
        self._limiter = limiter
        self._now = now
        self._due = due
        self._plan = plan
        self._on_progress = on_progress
        self._on_up_to_date = on_up_to_date
        self._timers = Timers[tuple[Group, Message]](now, lambda key: self._on_due(*key))
        self._behind: dict[Group, set[Message]] = {}
        self._writers: dict[Message, asyncio.Task[None]] = {}
        self._checked_while_writing: set[Message] = set()
        self._painting = PaintQueue(now)
        self._hurrying = self._stopped = False

    @property
    def busy(self) -> bool:
        return self._painting.busy

    def check_all(self, group: Group) -> None:
        """Any of the group's messages may be out of date."""
        self._behind.setdefault(group, set()).update(group)
        self._check(group, list(group))

    async def close(self, seconds: float) -> None:
        """Finish what can be finished in `seconds`. The next start catches up on the rest."""
        self._hurrying = True
        for group in dict.fromkeys(group for group, _ in self._timers.clear()):
            self.check_all(group)
        for _ in range(int(seconds / _DRAIN_POLL)):
            if not (self._writers or self._limiter or self._timers.earliest):
                break
            await asyncio.sleep(_DRAIN_POLL)
        self._stopped = True
        self._timers.clear()
        self._limiter.clear()
        writers = list(self._writers.values())
        for writer in writers:
            writer.cancel()
        await asyncio.gather(*writers, return_exceptions=True)

    def _check(self, group: Group, messages: list[Message]) -> None:
        self._checked_while_writing.update(m for m in messages if m in self._writers)
        idle = [] if self._stopped else [m for m in messages if m not in self._writers]
        now = self._now()
        for message, when in zip(idle, self._due(group, idle), strict=True):
            if when is None:
                self._timers.set((group, message), None)
                self._settle(group, message)
            elif not self._hurrying:
                self._timers.set((group, message), when)
            elif message.not_before <= now:
                self._timers.set((group, message), now)

    def _on_due(self, group: Group, message: Message) -> None:
        if request := self._next_request(group, message):
            if request.priority is None or self._limiter.hold():
                self._start(group, message, request)
            else:
                on_turn = partial(self._on_allowed, group, message)
                self._limiter.add(message, request.priority, on_turn)

    def _on_allowed(self, group: Group, message: Message) -> bool:
        if request := self._next_request(group, message):
            self._start(group, message, request)
        return request is not None and request.priority is not None

    def _next_request(self, group: Group, message: Message) -> Request | None:
        if message in self._writers or self._stopped:
            return None
        request = None
        try:
            request = self._plan(group, message, self._painting.full)
        except Exception:
            log.exception("%s could not compose its %s", group.label, message.kind)
        if isinstance(request, PutOff):
            self._painting.put_off(message, partial(self._on_due, group, message))
            message.mark_slow(answering=not message.in_channel)  # So that it costs nobody a turn.
            self._on_progress(group, None)
            return None
        if request is None:
            self._settle(group, message)
        return request

    def _start(self, group: Group, message: Message, request: Request) -> None:
        if isinstance(request, Edit):
            message.mark_editing()
        if requests.paints_for_token(request):
            self._painting.join()
        self._behind.setdefault(group, set()).add(message)
        self._timers.set((group, message), None)
        self._checked_while_writing.discard(message)
        self._writers[message] = asyncio.create_task(self._write(group, message, request))

    async def _write(self, group: Group, message: Message, request: Request) -> None:
        # A failure, or the end of one, can change what the other messages should show.
        troubled = message.failures > 0
        loop = asyncio.get_running_loop()
        watch = loop.call_later(_SLOW_SECONDS, self._on_slow, group, message, request)
        try:
            if requests.paints_for_token(request):
                await self._painting.wait()
            await self._sender.make(message, request)
            message.on_success(None if isinstance(request, Tidy) else self._now())
        except Exception as error:
            troubled = True
            _log_failure(group.label, message, error)
            group.on_failure(message, request, diagnose(error), self._now())
        finally:
            watch.cancel()
        self._on_progress(group, request)
        del self._writers[message]
        shows_it = isinstance(request, Send | Edit) and message.posted.digest
        if troubled:
            self.check_all(group)
        elif message in self._checked_while_writing:
            self._check(group, [message])
        elif shows_it and not message.needs_tidying:
            self._settle(group, message)
        else:
            self._on_due(group, message)

    def _on_slow(self, group: Group, message: Message, request: Request) -> None:
        message.mark_slow(answering=requests.is_answer(message, request))
        self._on_progress(group, None)

    def _settle(self, group: Group, message: Message) -> None:
        was_failing = message.struggling
        message.mark_up_to_date()
        if was_failing:
            self._on_progress(group, None)
        self._checked_while_writing.discard(message)
        behind = self._behind.get(group, set())
        behind.discard(message)
        if not behind:
            self._behind.pop(group, None)
            self._on_up_to_date(group)


def _log_failure(label: str, message: Message, error: Exception) -> None:
    if isinstance(error, FAILURES):
        trouble = diagnose(error).name
        log.warning("%s %s: %s (%s)", label, message.kind, trouble, describe(error))
    else:
        log.error("%s could not draw its %s", label, message.kind, exc_info=error)
