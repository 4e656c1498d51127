"""Opens each week's sign-up, and takes note of how it ends."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.features.announcements.service import AnnouncementSettings
from bot.features.calendar import obstacles, rules
from bot.features.calendar.agenda import LOOK_AGAIN_SECONDS
from bot.features.calendar.dates import Dates
from bot.features.calendar.rules import SIGN_UP_SECONDS, Calendar, News, SignUp
from bot.features.calendar.service import Calendars
from bot.features.nights import sql as nights_sql
from bot.features.nights.rules import entries, progress
from bot.features.nights.rules.model import CalledOff, Night, Stage
from bot.features.nights.service import Nights
from bot.refusals import Refused
from bot.storage.database import Session
from bot.tables.options import Options
from bot.ui.services import Services


class WeeklyNights:
    def __init__(self, services: Services) -> None:
        self._services, self._nights = services, services[Nights]
        self._calendars, self._dates = services[Calendars], services[Dates]
        self._announcements = services[AnnouncementSettings]

    async def attend(self, guild: discord.Guild) -> float | None:
        calendar, now = await self.follow_sign_up(guild.id), self._dates.now()
        if (
            start := rules.next_night(calendar, self._services.servers.zone(guild.id), now)
        ) is None:
            return None
        if self._dates.wait_for(start - SIGN_UP_SECONDS):
            return start - SIGN_UP_SECONDS
        channel = obstacles.channel_of(self._services, guild)
        if channel is None or obstacles.to_night(self._services, guild, start):
            return now + LOOK_AGAIN_SECONDS
        await self._open(calendar, channel.id, start)
        return start

    async def options(self, calendar: Calendar) -> Options:
        usual = self._services.servers.default_options
        return calendar.options or entries.night_options(await usual(calendar.guild_id))

    async def apply_rules(self, calendar: Calendar, admin_id: int) -> None:
        """To a sign-up that is open. Whoever would have less time to move is asked again."""
        options = await self.options(calendar)

        def change(night: Night) -> Night:
            night = entries.set_options(night, admin_id, options, admin=True)
            return replace(night, game_count=calendar.games)

        if calendar.sign_up:
            with suppress(Refused):  # It has just begun, or ended.
                await self._nights.change(calendar.sign_up.night_id, change)

    async def follow_sign_up(self, guild_id: int) -> Calendar:
        calendar = self._calendars.get(guild_id)
        if (sign_up := calendar.sign_up) is None:
            return calendar
        night = self._nights.get(sign_up.night_id)
        if night and self._is_outdated(night):
            night = await self._nights.change(night.id, self._withdraw)
        night = night or await self._services.database.read(nights_sql.load, sign_up.night_id)
        if night and night.stage == Stage.SIGN_UP:
            return self._calendars.get(guild_id)
        return await self._calendars.change(
            guild_id, lambda c: rules.after_sign_up(c, night) if c.sign_up == sign_up else c
        )

    def _withdraw(self, night: Night) -> Night:
        if not self._is_outdated(night):
            return night
        return progress.call_off(night, self._services.tables.clock.now(), CalledOff.WITHDRAWN)

    def _is_outdated(self, night: Night) -> bool:
        """One that people have joined keeps its time, unless a wrong date put it years ahead."""
        if night.stage != Stage.SIGN_UP or (start := night.starts_at) is None:
            return False
        guild_id, discords = night.guild_id, self._dates.at_least()
        if discords > 0 and start > max(self._dates.now(), discords) + 2 * SIGN_UP_SECONDS:
            return True
        zone = self._services.servers.zone(guild_id)
        planned = rules.is_planned(self._calendars.get(guild_id), zone, start)
        in_place = night.channel_id == self._announcements.get(guild_id).channel_id
        return not (night.entrants or (planned and in_place))

    async def _open(self, calendar: Calendar, channel_id: int, start: float) -> None:
        guild_id, announcements = calendar.guild_id, self._announcements.get(calendar.guild_id)
        night = Night(
            id=0,
            guild_id=guild_id,
            channel_id=channel_id,
            opener=None,
            by_admin=True,
            options=await self.options(calendar),
            game_count=calendar.games,
            locale=announcements.locale,
            starts_at=start,
        )
        written = []

        async def record(session: Session, opened: Night) -> None:
            def change(latest: Calendar) -> Calendar:
                news = latest.news | {News.SIGN_UP} if announcements.role_id else latest.news
                sign_up = SignUp(opened.id, start, self._dates.now())
                return rules.with_sign_up(replace(latest, news=news), sign_up)

            written.append(await self._calendars.write(session, guild_id, change))

        await self._nights.open(night, also=record)
        self._calendars.remember(written[0])
