"""Virtual time: when the bot's timers fire, and when it counts as idle."""

import asyncio
from typing import Any

import discord
from simcord import _dpy_internals, _settlement

from bot.demo.simulation import TIMEOUT_SECONDS, Simulation


class VirtualTime(Simulation):
    """Time stands still, and no timer fires, until `pass_time` is called."""

    def __init__(self, bot: discord.Client) -> None:
        super().__init__(bot)
        self._advancing = asyncio.Lock()

    async def pass_time(self, seconds: float) -> None:
        async with self._advancing:
            target = self._virtual_time + seconds
            await self._settle_internal()
            while (due := self._next_timer()) is not None and due <= target:
                await self._jump_to(due)
            self.backend.advance_clock(max(0.0, target - self._virtual_time))

    async def _wait_for(self, task: asyncio.Task[Any]) -> Any:
        """Let as much time pass as `task` needs in order to finish."""
        async with self._advancing, asyncio.timeout(TIMEOUT_SECONDS):
            await self._settle_internal()
            while not task.done() and (due := self._next_timer()) is not None:
                await self._jump_to(due)
            await asyncio.wait([task])
        return task.result()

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
        deadline = loop.time() + TIMEOUT_SECONDS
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
                why = _settlement._settle_timeout_message(
                    state, busy, tasks, TIMEOUT_SECONDS, ready
                )
                raise TimeoutError(why)
            if outside and not ready:
                await asyncio.wait(outside, timeout=0.001, return_when=asyncio.FIRST_COMPLETED)

    def _is_waiting(self, task: asyncio.Task[Any], deadline: float) -> bool:
        """Whether only a timer or another task can wake `task`, as against a thread or a pipe."""
        waiter = getattr(task, "_fut_waiter", None)
        if waiter is None or waiter.done():
            return False
        module, function = _innermost_call(task)
        return (
            isinstance(waiter, asyncio.Task)
            or module in ("asyncio.locks", "asyncio.queues", "asyncio.taskgroups")
            or (module == "asyncio.tasks" and function in ("sleep", "_wait"))
            or _settlement._is_parked(self._settlement_state(), task, deadline)
            or _waits_for_tasks(task, waiter)
        )


def _waits_for_tasks(task: asyncio.Task[Any], waiter: asyncio.Future[Any]) -> bool:
    """`asyncio.wait`, `gather` and `shield` each put a plain future in front of their tasks."""
    awaited = _dpy_internals.composed_tasks(task, waiter)
    return bool(awaited) and all(isinstance(each, asyncio.Task) for each in awaited)


def _innermost_call(task: asyncio.Task[Any]) -> tuple[str | None, str | None]:
    """The module and the function in which `task` is suspended."""
    module = function = None
    awaited: Any = task.get_coro()
    while frame := getattr(awaited, "cr_frame", None) or getattr(awaited, "ag_frame", None):
        module, function = frame.f_globals["__name__"], frame.f_code.co_name
        if module == "contextlib" and hasattr(frame.f_locals.get("self"), "gen"):
            awaited = frame.f_locals["self"].gen  # An `async with` hides its generator.
        else:
            awaited = getattr(awaited, "cr_await", None) or getattr(awaited, "ag_await", None)
    return module, function
