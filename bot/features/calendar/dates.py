"""The host's date, with Discord's as a second opinion. Every id that Discord makes has the time."""

import asyncio
import logging
import math

import discord

from bot.features.calendar import sentences as words
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.services import Services
from bot.ui.trouble import FAILURES, describe
from bot.watchers import Watchers

log = logging.getLogger(__name__)
_NOTICED_SECONDS = 5 * 60
_SECONDS_BETWEEN_QUESTIONS = 3600


class Dates:
    def __init__(self, services: Services) -> None:
        self.learned = Watchers[()]()
        """Told when Discord's date is first known, or proves to be later than was thought."""
        self._clock, self._limiter = services.tables.clock, services.publisher.limiter
        self._ahead = self._heard_at = -math.inf
        self._asking = asyncio.Lock()

    def now(self) -> float:
        return self._clock.date.now()

    def at_least(self) -> float:
        """Discord's date is no earlier than this. It is minus infinity until an id is heard."""
        return self._clock.steady() + self._ahead

    @property
    def host_is_wrong(self) -> bool:
        """Only sound just after an id was heard."""
        return abs(self._clock.wall() - self.at_least()) > _NOTICED_SECONDS

    def wait_for(self, unix_time: float) -> float:
        """As the clock's. After a long stop that doubts the date, but not if Discord agrees."""
        agreed = unix_time <= min(self.now(), self.at_least())
        return 0 if agreed else self._clock.date.wait_for(unix_time)

    def hear(self, new_id: int) -> None:
        before, self._heard_at = self._ahead, self._clock.steady()
        ahead = discord.utils.snowflake_time(new_id).timestamp() - self._heard_at
        # An event that was slow to arrive must not take the date back over a season's end.
        self._ahead = max(ahead, before) if abs(ahead - before) < _NOTICED_SECONDS else ahead
        if ahead - before >= _NOTICED_SECONDS:
            self.learned.tell()

    async def confirms(self, unix_time: float, channel: discord.TextChannel | None) -> bool:
        """Whether that time has come by Discord's clock. Anyone's press tells, in any server.
        With none lately, a silent message is posted for its id, and deleted."""
        async with self._asking:
            stale = self._clock.steady() - self._heard_at >= _SECONDS_BETWEEN_QUESTIONS
            if self.at_least() < unix_time and stale and channel:
                await self._ask(channel)
        return self.at_least() >= unix_time

    async def _ask(self, channel: discord.TextChannel) -> None:
        await self._limiter.wait(Priority.TIDYING)
        message = await channel.send(words.checking_the_date(), silent=True)
        self.hear(message.id)
        if self.host_is_wrong:
            log.warning("This machine's date is wrong. Seasons go by Discord's; please correct it")
        await self._limiter.wait(Priority.TIDYING)
        try:
            await message.delete()
        except FAILURES as error:
            log.warning("guild=%d keeps a needless message: %s", channel.guild.id, describe(error))
