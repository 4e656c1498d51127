"""Wakes each server's calendar when something on it is due, a few servers at a time."""

import asyncio
import math
from collections.abc import Awaitable, Callable

import discord

from bot.features.calendar.dates import Dates
from bot.features.calendar.service import Calendars
from bot.timers import Timers
from bot.ui.services import Services
from bot.ui.trouble import describe_if_discords
from bot.workers import Workers

Duty = Callable[[discord.Guild], Awaitable[float | None]]
"""Does whatever is due there, and gives the Unix time at which it has more to do."""
LOOK_AGAIN_SECONDS = 300
"""For what is due but cannot be done. Looking costs no request."""
_AT_ONCE = 8
"""Thousands may be due in the same minute, and a move must not queue behind all their commits."""


class Agenda:
    def __init__(self, services: Services, calendars: Calendars, dates: Dates) -> None:
        self.duties: list[Duty] = []
        self._client, self._calendars, self._dates = services.client, calendars, dates
        self._steady = services.tables.clock.steady
        self._due: dict[int, float] = {}
        self._date_ahead = dates.now() - self._steady()
        self._alarm = Timers[None](self._steady, self._on_alarm)
        self._room = asyncio.Semaphore(_AT_ONCE)
        self._closed = False
        self._workers = Workers[int](
            "guild={} the calendar",
            self._steady,
            self._attend,
            retry_seconds=(10, 3600),
            describe=describe_if_discords,
        )

    def look(self, guild_id: int, by: float = 0) -> None:
        """Something that bears on that calendar may have changed. `by` is on the steady clock."""
        if guild_id in self._calendars and self._client.is_ready():
            self._workers.run_by(guild_id, by)

    def look_everywhere(self) -> None:
        for calendar in self._calendars:
            self.look(calendar.guild_id)

    def is_overdue(self, guild_id: int) -> bool:
        """Whether something there waits for a doubted date, or for an obstacle to go."""
        return self._due.get(guild_id, math.inf) <= self._dates.now() + LOOK_AGAIN_SECONDS

    async def close(self) -> None:
        self._closed = True
        self._alarm.clear()
        # Cancelling a request can leave discord.py's limits locked, so each has time to end.
        await self._workers.close(5)

    async def _attend(self, guild_id: int) -> None:
        """A duty that fails keeps no other from its work."""
        times, failures = [], []
        async with self._room:
            for duty in self.duties:
                guild = self._client.get_guild(guild_id)
                if self._closed or guild is None or guild.unavailable:
                    return  # It is looked at again when it is back.
                try:
                    times.append(await duty(guild))
                except Exception as error:
                    failures.append(error)
        self._due.pop(guild_id, None)
        if (due := min(filter(None, times), default=None)) and not self._closed:
            self._due[guild_id] = due
            self._alarm.set_no_later(None, self._steady() + self._dates.wait_for(due))
        if failures:
            raise failures[0]

    def _on_alarm(self, _: None) -> None:
        before, self._date_ahead = self._date_ahead, self._dates.now() - self._steady()
        if self._date_ahead < before - LOOK_AGAIN_SECONDS:  # The date has been set back.
            self.look_everywhere()
        waits = {guild_id: self._dates.wait_for(due) for guild_id, due in self._due.items()}
        for guild_id in [guild_id for guild_id, wait in waits.items() if not wait]:
            del self._due[guild_id]
            self._workers.run(guild_id)
        if soonest := min(filter(None, waits.values()), default=None):
            self._alarm.set_no_later(None, self._steady() + soonest)
