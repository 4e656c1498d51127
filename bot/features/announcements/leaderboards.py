"""Keeps each server's live leaderboard up to date, and posts the podium of each season."""

from collections.abc import Callable
from functools import partial

import discord

from bot.features.announcements.channels import usable_channel
from bot.features.announcements.rules import Announcements
from bot.features.announcements.sentences import medallists, podium
from bot.features.announcements.service import AnnouncementSettings
from bot.league.standings import LeaderboardPage
from bot.results.outcomes import Opponents
from bot.results.people import Person
from bot.results.standings import Measure
from bot.text.language import use_language
from bot.ui.league.leaderboards import leaderboard_page
from bot.ui.pages import GOLD, Page
from bot.ui.publishing.message import Desired, Message
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.services import Services
from bot.ui.trouble import describe_if_discords
from bot.workers import Workers

_SECONDS_BETWEEN_UPDATES = 60
_SECONDS_BETWEEN_SERVERS = 0.1


class LiveLeaderboards:
    def __init__(self, services: Services, settings: AnnouncementSettings) -> None:
        self._services, self._settings = services, settings
        self._publisher, self._now = services.publisher, services.tables.clock.steady
        self._updated_at: dict[int, float] = {}
        self._named: dict[int, set[int] | None] = {}
        """By server, the keys of the people on its leaderboard; None while that is not known."""
        self.workers = Workers[int](
            "guild={} an announcement",
            self._now,
            self._update,
            retry_seconds=(_SECONDS_BETWEEN_UPDATES, 3600),
            describe=describe_if_discords,
        )

    def catch_up(self) -> None:
        """After a start. A leaderboard that is still right costs no request."""
        for number, state in enumerate(self._settings):
            self.update(state.guild_id, self._now() + number * _SECONDS_BETWEEN_SERVERS)

    def update(self, guild_id: int, by: float = 0) -> None:
        if self._settings.get(guild_id).channel_id:
            self.workers.run_by(guild_id, by)

    def update_soon(self, guild_id: int) -> None:
        """For what can happen often."""
        self.update(guild_id, self._updated_at.get(guild_id, 0) + _SECONDS_BETWEEN_UPDATES)

    def on_person(self, _user_id: int, person: Person) -> None:
        """Someone was renamed or forgotten."""
        for guild_id, named in self._named.items():
            if named is None or person.key in named:
                (self.update_soon if person.user_id else self.update)(guild_id)

    async def choose(
        self, guild_id: int, channel_id: int | None, role_id: int | None, locale: str | None = None
    ) -> None:
        """Post a new leaderboard or, with no channel, stop. The old one is deleted."""
        ended = len(await self._services.servers.past_seasons(guild_id))
        old = self._settings.get(guild_id)
        skipped = {} if old.channel_id else {"podium_season": ended}
        await self._settings.change(
            guild_id,
            channel_id=channel_id,
            role_id=role_id,
            locale=locale,
            choices=old.choices + 1,
            **skipped,
        )
        if old.channel_id and old.channel_id != channel_id:
            self._publisher.bulletins.show(_name(old), old.channel_id, lambda _: None)
        self.update(guild_id)

    async def rank_by(self, guild_id: int, measure: Measure) -> None:
        await self._settings.change(guild_id, measure=measure)
        self.update(guild_id)

    async def winners(self, guild_id: int, season: int) -> list[int]:
        """The keys of those at the top of its podium."""
        return [
            row.player for row in medallists(await self._read(guild_id, season)) if row.rank == 1
        ]

    async def _update(self, guild_id: int) -> None:
        self._updated_at[guild_id] = self._now()
        state, client = self._settings.get(guild_id), self._services.client
        if (channel := usable_channel(client, state)) is None:
            if client.get_guild(guild_id):
                self.update_soon(guild_id)
            return
        self._named[guild_id] = None
        found = await self._read(guild_id)
        self._named[guild_id] = set(found.people)
        if self._settings.get(guild_id).choices != state.choices:
            return  # That choice has asked for an update of its own.
        page = self.page_for(channel, lambda: leaderboard_page(found, guild_id))
        compose = partial(_desired, state, page)
        self._publisher.bulletins.show(_name(state), channel.id, compose, gives_way=True)
        for season in range(state.podium_season + 1, found.leaderboard.season):
            await self._post_podium(channel, season)

    async def _post_podium(self, channel: discord.TextChannel, season: int) -> None:
        guild_id = channel.guild.id
        final = await self._read(guild_id, season)
        if medallists(final):
            page = self.page_for(channel, lambda: Page(panel=podium(final, guild_id), colour=GOLD))
            once = f"podium {season}"  # Should a kill come between posting it and storing that.
            await self._publisher.sender.post(channel.id, page, Priority.TIDYING, once=once)
        await self._settings.change(guild_id, podium_season=season)

    async def _read(self, guild_id: int, season: int | None = None) -> LeaderboardPage:
        by = self._settings.get(guild_id).measure
        return await self._services.standings.leaderboard(
            guild_id, None, by=by, season=season, opponents=Opponents.PEOPLE, scoring=None
        )

    def locale_of(self, guild_id: int) -> str | None:
        return self._publisher.server_locale(guild_id) or self._settings.get(guild_id).locale

    def page_for(self, channel: discord.TextChannel, compose: Callable[[], Page]) -> Page:
        """In the channel's language, and as text if it takes no embed."""
        with use_language(self.locale_of(channel.guild.id)):
            page = compose()
        return page if channel.permissions_for(channel.guild.me).embed_links else page.as_text()


def _name(state: Announcements) -> str:
    """`sql.KEPT` knows how this starts, to delete it along with the server's data."""
    return f"leaderboard {state.guild_id} {state.channel_id}"


def _desired(state: Announcements, page: Page, message: Message) -> Desired:
    return Desired(str(state.choices), "", page.as_text if message.as_text else lambda: page)
