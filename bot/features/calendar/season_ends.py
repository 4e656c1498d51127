"""Ends a season at local midnight, once Discord's clock agrees, as that cannot be undone."""

from dataclasses import replace

import discord

from bot.features.announcements.leaderboards import LiveLeaderboards
from bot.features.calendar import obstacles, rules
from bot.features.calendar.agenda import LOOK_AGAIN_SECONDS
from bot.features.calendar.dates import Dates
from bot.features.calendar.rules import Calendar, Seasons
from bot.features.calendar.service import Calendars
from bot.results.local_time import day_in, instant
from bot.storage.database import Session
from bot.text.language import use_language
from bot.ui.services import Services


class SeasonEnds:
    def __init__(self, services: Services) -> None:
        self._services, self._servers = services, services.servers
        self._calendars, self._dates = services[Calendars], services[Dates]

    def planned(self, guild_id: int) -> float | None:
        return rules.season_end(self._calendars.get(guild_id), self._servers.zone(guild_id))

    async def attend(self, guild: discord.Guild) -> float | None:
        seasons, due = self._calendars.get(guild.id).seasons, self.planned(guild.id)
        if seasons is None or due is None or self._dates.wait_for(due):
            return due
        with use_language(self._services[LiveLeaderboards].locale_of(guild.id)):
            confirmed = await self._dates.confirms(due, obstacles.channel_of(self._services, guild))
        if not confirmed:
            return self._dates.now() + min(due - self._dates.at_least() + 1, LOOK_AGAIN_SECONDS)
        await self._end(guild.id, seasons, due)
        return self.planned(guild.id)

    async def _end(self, guild_id: int, seasons: Seasons, due: float) -> None:
        """However many ends went by while the bot was down, there is one, dated as the last."""
        zone, now = self._servers.zone(guild_id), min(self._dates.now(), self._dates.at_least())
        began, next_begins = rules.period_of(seasons.every, day_in(zone, max(now, due)))
        ends, at = await self._servers.past_seasons(guild_id), instant(zone, began)
        written = []

        def move_on(calendar: Calendar) -> Calendar:
            if calendar.seasons != seasons:
                return calendar
            return replace(calendar, seasons=replace(seasons, next_begins=next_begins))

        async def record(session: Session) -> None:
            written.append(await self._calendars.write(session, guild_id, move_on))

        if self._calendars.get(guild_id).seasons != seasons:
            return
        if at <= ends.get(len(ends), 0) <= self._dates.now():  # An admin has ended it meanwhile.
            await self._calendars.change(guild_id, move_on)
            self._services[LiveLeaderboards].update(guild_id)
        elif await self._servers.end_season(guild_id, len(ends) + 1, at, record):
            self._calendars.remember(written[0])
