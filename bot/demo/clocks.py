"""Time in the simulated Discord: when timers fire, and when the bot counts as idle."""

import asyncio
import logging
from collections.abc import Coroutine
from datetime import UTC, datetime
from typing import Any, TypeVar

import discord
import simcord
from simcord import _dpy_internals, _runtime, _settlement
from simcord._clock import Clock
from simcord.backend.models import Interaction

log = logging.getLogger(__name__)
T = TypeVar("T")

# Real seconds. Only a hung bot gets near this, even on a slow machine with a worker to start.
PATIENCE = 60.0


class Simulation(simcord.Env):
    """What both clocks share. Subclasses say how time passes."""

    def __init__(self, bot: discord.Client) -> None:
        shards = 1 if isinstance(bot, discord.AutoShardedClient) else None
        super().__init__(bot, shard_count=shards, settle_timeout=PATIENCE)

    async def pass_time(self, seconds: float) -> None:
        raise NotImplementedError

    async def as_bot(self, work: Coroutine[Any, Any, T]) -> T:
        """Run `work` on the bot's clock and with its connection to Discord."""
        with self._bot_scope():
            task = asyncio.create_task(work)
        await self._see_through(task)
        return await task

    async def unplug(self) -> None:
        """Close the bot, which simcord never does, and drop whatever it left running."""
        try:
            await self.as_bot(self.bot.close())
        finally:
            await self._detach_bot()

    async def _see_through(self, task: asyncio.Task[Any]) -> None:
        """Do whatever `task` needs of the clock in order to finish."""

    def _capture_errors(self) -> None:
        """Leave the bot's handlers alone: simcord would count a refusal that they present."""

    def _record_error(self, error: BaseException) -> None:
        # discord.py only logs most failures, so the log is the one place to look for all of them.
        log.error("Nothing caught %r", error, exc_info=error)


class VirtualTime(Simulation):
    """Time stands still, and no timer fires, until `pass_time` is called."""

    def __init__(self, bot: discord.Client) -> None:
        super().__init__(bot)
        self._winding = asyncio.Lock()

    async def pass_time(self, seconds: float) -> None:
        async with self._winding:
            target = self._virtual_time + seconds
            await self._settle_internal()
            while (due := self._next_timer()) is not None and due <= target:
                await self._jump_to(due)
            self.backend.advance_clock(max(0.0, target - self._virtual_time))

    async def _see_through(self, task: asyncio.Task[Any]) -> None:
        async with self._winding, asyncio.timeout(PATIENCE):
            await self._settle_internal()
            while not task.done() and (due := self._next_timer()) is not None:
                await self._jump_to(due)
            await asyncio.wait([task])

    async def _jump_to(self, instant: float) -> None:
        self.backend.clock.elapsed = max(instant, self._virtual_time)
        await self._settle_internal()

    def _next_timer(self) -> float | None:
        return _settlement._next_virtual_timer(self._settlement_state())

    def _schedule_timer(self, *_: Any, **__: Any) -> None:
        """Set no timer on the real clock, where simcord would race one with the virtual one."""

    async def _settle_internal(self, **_: Any) -> None:
        """Wait until the bot has nothing to do but wait for time or for a person.

        simcord's own version polls every 50 ms, and gives up on a task that waits for a lock.
        """
        loop = asyncio.get_running_loop()
        deadline = loop.time() + PATIENCE
        quiet_turns = 0
        while quiet_turns < 2:
            _settlement._run_due_virtual_callbacks(self._settlement_state(), deadline)
            await asyncio.sleep(0)
            state = self._settlement_state()
            tasks = _settlement._owned_tasks(state)
            busy = [task for task in tasks if not self._is_waiting(task, deadline)]
            ready = [
                callback
                for callback in _settlement._active_callbacks(state)
                if not _settlement._callback_is_parked(state, callback, deadline)
            ]
            outside = [*busy, *self._work.executors]
            quiet_turns = 0 if ready or outside else quiet_turns + 1
            if loop.time() > deadline:
                why = _settlement._settle_timeout_message(state, busy, tasks, PATIENCE, ready)
                raise TimeoutError(why)
            if outside and not ready:
                await asyncio.wait(outside, timeout=0.001, return_when=asyncio.FIRST_COMPLETED)

    def _is_waiting(self, task: asyncio.Task[Any], deadline: float) -> bool:
        """Whether only a timer or another task can wake `task`, as against a thread or a pipe."""
        waiter = getattr(task, "_fut_waiter", None)
        if waiter is None or waiter.done():
            return False
        return (
            isinstance(waiter, asyncio.Task)
            or _innermost_module(task) in ("asyncio.locks", "asyncio.queues", "asyncio.taskgroups")
            or _settlement._is_parked(self._settlement_state(), task, deadline)
        )


class RealTime(Simulation):
    """The bot runs freely on the wall clock, as it does on Discord, and nothing waits for it."""

    def __init__(self, bot: discord.Client) -> None:
        super().__init__(bot)
        self.backend.clock = _WallClock()
        self._just_sent: Interaction | None = None

    async def pass_time(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    def _capture_errors(self) -> None:
        # The one hook between simcord's taking over the loop and the bot's start: take it back.
        _runtime._restore_loop(self)
        _dpy_internals.release_clocks(self)

    def _begin_operation(self, label: str) -> None:
        """Let several people act at once."""

    def _notify_dispatch_observers(self, interaction: Interaction) -> None:
        self._just_sent = interaction
        super()._notify_dispatch_observers(interaction)

    async def _settle_internal(self, **_: Any) -> None:
        """Wait, as Discord does, three seconds at most for the bot to acknowledge."""
        interaction, self._just_sent = self._just_sent, None
        loop = asyncio.get_running_loop()
        deadline = loop.time() + 3
        while interaction and not interaction.responded and loop.time() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.005)


class _WallClock(Clock):
    def now(self) -> datetime:
        return datetime.now(UTC)


def _innermost_module(task: asyncio.Task[Any]) -> str | None:
    """The module whose code `task` is suspended in."""
    module = None
    awaited: Any = task.get_coro()
    while frame := getattr(awaited, "cr_frame", None) or getattr(awaited, "ag_frame", None):
        module = frame.f_globals["__name__"]
        if module == "contextlib" and hasattr(frame.f_locals.get("self"), "gen"):
            awaited = frame.f_locals["self"].gen  # An `async with` hides its generator.
        else:
            awaited = getattr(awaited, "cr_await", None) or getattr(awaited, "ag_await", None)
    return module
