"""Gives the champion's role to a season's winners, and takes it from those before them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import discord

from bot.features.announcements.leaderboards import LiveLeaderboards
from bot.features.calendar import obstacles
from bot.features.calendar.agenda import Agenda
from bot.features.calendar.rules import Calendar, Holder, News, Prize
from bot.features.calendar.service import Calendars
from bot.results.people import Person
from bot.storage.corrections import excluded_by
from bot.storage.people import people_by_key
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.services import Services


class Champions:
    def __init__(self, services: Services) -> None:
        self.refused: set[int] = set()
        """The servers in which Discord turned the last change of the role down."""
        self._services, self._calendars = services, services[Calendars]
        self._forgotten: dict[tuple[int, int], int] = {}
        """By server and key, the user id of a holder who is forgotten, until the role is taken."""

    def on_person(self, user_id: int, person: Person) -> None:
        for calendar in self._calendars if person.user_id is None else ():
            if any(holder.player == person.key for holder in calendar.holders):
                self._forgotten[calendar.guild_id, person.key] = user_id
                self._services[Agenda].look(calendar.guild_id)

    async def attend(self, guild: discord.Guild) -> None:
        """What is in the way goes with a change of a role or a channel, which is looked at."""
        calendar = await self._crown(guild)
        prize, holders = calendar.prize, calendar.holders
        keys = {*(prize.champions if prize else ()), *(holder.player for holder in holders)}
        if not keys:
            return
        async with self._services.database.snapshot() as session:
            people = await people_by_key(session, keys)
            users = {key: person.user_id for key, person in people.items() if person.user_id}
            listed = [key for key in users if not await excluded_by(session, guild.id, key)]
        wanted = [Holder(k, prize.role_id) for k in listed if prize and k in prize.champions]
        try:
            for holder in holders:
                if replace(holder, confirmed=False) not in wanted:
                    await self._take(guild, holder, users.get(holder.player))
            for holder in wanted:
                if replace(holder, confirmed=True) not in holders:
                    await self._give(guild, holder, users[holder.player])
        except discord.Forbidden:
            self.refused.add(guild.id)
            raise
        self.refused.discard(guild.id)

    async def _crown(self, guild: discord.Guild) -> Calendar:
        """A season with no winner leaves the role where it is."""
        calendar = self._calendars.get(guild.id)
        if (prize := calendar.prize) is None:
            return calendar
        if (ended := await self._services.servers.season(guild.id) - 1) <= prize.season:
            return self._calendars.get(guild.id)
        winners: list[int] = []
        for season in range(ended, prize.season, -1):
            winners = winners or await self._services[LiveLeaderboards].winners(guild.id, season)
        blocked = winners and obstacles.to_prize(guild, prize)

        def crown(latest: Calendar, prize: Prize) -> Calendar:
            prize = replace(prize, season=ended, champions=tuple(winners) or prize.champions)
            news = latest.news | {News.NO_ROLE} if blocked else latest.news
            return replace(latest, prize=prize, news=news)

        return await self._change_prize(guild.id, crown)

    async def _give(self, guild: discord.Guild, holder: Holder, user_id: int) -> None:
        def may_give() -> bool:
            prize = self._calendars.get(guild.id).prize
            chosen = prize is not None and prize.role_id == holder.role_id
            return bool(prize and chosen and not obstacles.to_prize(guild, prize))

        if not may_give():
            return
        await self._hold(guild.id, holder, holder)
        await self._services.publisher.limiter.wait(Priority.TIDYING)
        if not may_give():  # The role may have changed during the wait.
            return
        try:
            await self._services.client.http.add_role(guild.id, user_id, holder.role_id)
        except discord.NotFound:  # They are banned or gone, and it passes to nobody else.

            def drop(latest: Calendar, prize: Prize) -> Calendar:
                others = tuple(key for key in prize.champions if key != holder.player)
                return replace(latest, prize=replace(prize, champions=others))

            await self._change_prize(guild.id, drop)
            await self._hold(guild.id, holder, None)
        else:
            await self._hold(guild.id, holder, replace(holder, confirmed=True))

    async def _take(self, guild: discord.Guild, holder: Holder, user_id: int | None) -> None:
        role, who = guild.get_role(holder.role_id), (guild.id, holder.player)
        if role and user_id and obstacles.to_managing(role):
            return
        user_id = user_id or self._forgotten.get(who)
        if role and user_id and not obstacles.to_managing(role):
            await self._services.publisher.limiter.wait(Priority.TIDYING)
            with suppress(discord.NotFound):  # Leaving the server has taken it already.
                await self._services.client.http.remove_role(guild.id, user_id, role.id)
        await self._hold(guild.id, holder, None)
        self._forgotten.pop(who, None)

    async def _hold(self, guild_id: int, old: Holder, new: Holder | None) -> None:
        def change(latest: Calendar) -> Calendar:
            others = (
                h for h in latest.holders if (h.player, h.role_id) != (old.player, old.role_id)
            )
            return replace(latest, holders=(*others, *filter(None, [new])))

        await self._calendars.change(guild_id, change)

    async def _change_prize(
        self, guild_id: int, change: Callable[[Calendar, Prize], Calendar]
    ) -> Calendar:
        return await self._calendars.change(
            guild_id, lambda c: change(c, c.prize) if c.prize else c
        )
