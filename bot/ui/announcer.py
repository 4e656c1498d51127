"""Keeps each server's announcement channel: its leaderboard, its podiums and its role pings."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.league.announcing import AnnouncementSettings
from bot.league.standings import LeaderboardPage, Standings
from bot.results.announcements import Announcements
from bot.results.outcomes import Opponents
from bot.results.people import Person
from bot.results.standings import Measure
from bot.storage.database import StorageError
from bot.tables.model import Phase, Table
from bot.tables.registry import Tables
from bot.text.language import use_language
from bot.text.league import announcements as words
from bot.timers import Timers
from bot.ui.league.leaderboards import leaderboard_page
from bot.ui.pages import GOLD, Page, send_arguments
from bot.ui.publishing.message import Desired, Message
from bot.ui.publishing.publisher import Publisher
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.trouble import FAILURES, Trouble, describe, diagnose

log = logging.getLogger(__name__)
_SECONDS_BETWEEN_UPDATES = 60
_SECONDS_AFTER_REFUSAL = 3600
_SECONDS_BETWEEN_SERVERS = 0.1


def lacking(channel: discord.TextChannel) -> list[str]:
    """The permissions without which nothing can be announced. Without embeds, it goes as text."""
    granted = channel.permissions_for(channel.guild.me)
    return [flag for flag in ("view_channel", "send_messages") if not getattr(granted, flag)]


def can_ping(channel: discord.TextChannel, role: discord.Role) -> bool:
    return role.mentionable or channel.permissions_for(channel.guild.me).mention_everyone


class Announcer:
    """One piece of work at a time for each server, always from the newest standings."""

    def __init__(self, client: discord.Client, tables: Tables, publisher: Publisher) -> None:
        self.settings = AnnouncementSettings(tables.database)
        self._client = client
        self._standings = Standings(tables.database)
        self._limiter = publisher.limiter
        self._bulletins = publisher.bulletins
        self._locale_of = publisher.server_locale
        self._clock = tables.clock
        self._due = Timers[int](self._clock.steady, self._start_update)
        self._queued: set[int] = set()
        self._updated_at: dict[int, float] = {}
        self._named: dict[int, set[int] | None] = {}
        """By server, the keys of the people on its leaderboard; None while that is not known."""
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False
        tables.watch(self._on_table)

    def catch_up(self) -> None:
        """After a start. A leaderboard that is still right costs no request."""
        for number, state in enumerate(self.settings):
            self._update_at(
                state.guild_id, self._clock.steady() + number * _SECONDS_BETWEEN_SERVERS
            )

    def update(self, guild_id: int) -> None:
        self._update_at(guild_id, self._clock.steady())

    def update_soon(self, guild_id: int) -> None:
        """For what can happen often."""
        self._update_at(guild_id, self._updated_at.get(guild_id, 0) + _SECONDS_BETWEEN_UPDATES)

    def on_person(self, _user_id: int, person: Person) -> None:
        """Someone was renamed or forgotten."""
        update = self.update_soon if person.user_id else self.update
        for guild_id, named in self._named.items():
            if named is None or person.key in named:
                update(guild_id)

    def ping(self, guild_id: int, channel_id: int, sentence: Callable[..., str]) -> None:
        """Call the server's role, if one is due. `sentence` is given the field `channel`."""
        guild = self._client.get_guild(guild_id)
        thread = guild.get_thread(channel_id) if guild else None
        due = self.settings.get(guild_id).may_ping(self._clock.wall())
        if due and not (thread and thread.is_private()):
            self._spawn(self._ping(guild_id, lambda: sentence(channel=f"<#{channel_id}>")))

    async def post(self, channel_id: int, page: Page) -> None:
        """Try once to post in any of the server's channels."""
        with suppress(*FAILURES):
            await self._send(channel_id, page)

    async def choose(self, guild_id: int, channel_id: int | None, role_id: int | None) -> None:
        """Post a new leaderboard or, with no channel, stop. The old one is deleted."""
        async with self._lock(guild_id):
            old = self.settings.get(guild_id)
            done = old.podium_season
            if old.channel_id is None:
                done = len((await self._read(guild_id)).past_seasons)
            await self.settings.change(
                guild_id,
                channel_id=channel_id,
                role_id=role_id,
                choices=old.choices + 1,
                podium_season=done,
            )
            if old.channel_id and old.channel_id != channel_id:
                self._bulletins.show(_board_name(old), old.channel_id, lambda _: None)
            self.update(guild_id)

    async def close(self, seconds: float) -> None:
        """A request is given time to end: cancelling one can leave discord.py's limits locked."""
        self._closed = True
        self._due.clear()
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=seconds)
        for task in self._tasks:
            task.cancel()

    def _on_table(self, table: Table) -> None:
        if table.closure:
            self.update_soon(table.guild_id)
        elif table.phase == Phase.LOBBY and table.version == 1 and table.venue.channel_id:
            self.ping(table.guild_id, table.venue.channel_id, words.LOBBY_OPENED)

    def _update_at(self, guild_id: int, when: float) -> None:
        if self.settings.get(guild_id).channel_id and not self._closed:
            self._due.set_no_later(guild_id, when)

    def _start_update(self, guild_id: int) -> None:
        if guild_id not in self._queued:
            self._queued.add(guild_id)
            self._updated_at[guild_id] = self._clock.steady()
            self._spawn(self._update(guild_id))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _lock(self, guild_id: int) -> asyncio.Lock:
        return self._locks.setdefault(guild_id, asyncio.Lock())

    @asynccontextmanager
    async def _working(self, guild_id: int) -> AsyncIterator[None]:
        try:
            async with self._lock(guild_id):
                yield
        except (*FAILURES, StorageError) as error:
            log.warning("guild=%d an announcement failed: %s", guild_id, describe(error))
            passing = isinstance(error, StorageError) or diagnose(error) == Trouble.PASSING
            wait = _SECONDS_BETWEEN_UPDATES if passing else _SECONDS_AFTER_REFUSAL
            self._update_at(guild_id, self._clock.steady() + wait)

    def _usable_channel(self, state: Announcements) -> discord.TextChannel | None:
        """By the cache, so that a channel which would refuse the bot costs no request."""
        channel = self._client.get_channel(state.channel_id or 0)
        if isinstance(channel, discord.TextChannel) and channel.guild.me and not lacking(channel):
            return channel
        return None

    async def _update(self, guild_id: int) -> None:
        async with self._working(guild_id):
            self._queued.discard(guild_id)
            channel = self._usable_channel(state := self.settings.get(guild_id))
            if channel is None:
                if self._client.get_guild(guild_id):
                    self._update_at(guild_id, self._clock.steady() + _SECONDS_BETWEEN_UPDATES)
                return
            self._named[guild_id] = None
            found = await self._read(guild_id)
            self._named[guild_id] = set(found.people)
            page = self._page(channel, lambda: leaderboard_page(found, guild_id))
            self._bulletins.show(_board_name(state), channel.id, partial(_board, state, page))
            for season in range(state.podium_season + 1, found.leaderboard.season):
                await self._post_podium(channel, season)

    async def _post_podium(self, channel: discord.TextChannel, season: int) -> None:
        guild_id = channel.guild.id
        final = await self._read(guild_id, season)
        if final.ranking.rows:
            page = self._page(
                channel, lambda: Page(panel=words.podium(final, guild_id), colour=GOLD)
            )
            # Discord drops a repeated nonce, should a kill come between this and the note of it.
            await self._send(channel.id, page, nonce=f"p{guild_id:x}.{season:x}")
        await self.settings.change(guild_id, podium_season=season)

    async def _ping(self, guild_id: int, sentence: Callable[[], str]) -> None:
        async with self._working(guild_id):
            state, now = self.settings.get(guild_id), self._clock.wall()
            channel = self._usable_channel(state)
            role = channel.guild.get_role(state.role_id or 0) if channel else None
            if not (channel and role and can_ping(channel, role) and state.may_ping(now)):
                return
            # Stored first: a kill may lose a ping, but never allows a second.
            await self.settings.change(guild_id, pinged_at=now)
            page = self._in_language(guild_id, lambda: Page(f"{role.mention} {sentence()}"))
            only_role = discord.AllowedMentions(everyone=False, users=False, roles=[role])
            await self._send(channel.id, page, allowed_mentions=only_role)

    async def _read(self, guild_id: int, season: int | None = None) -> LeaderboardPage:
        return await self._standings.leaderboard(
            guild_id, 0, by=Measure.WINS, season=season, opponents=Opponents.PEOPLE, scoring=None
        )

    def _page(self, channel: discord.TextChannel, compose: Callable[[], Page]) -> Page:
        page = self._in_language(channel.guild.id, compose)
        return page if channel.permissions_for(channel.guild.me).embed_links else page.as_text()

    def _in_language(self, guild_id: int, compose: Callable[[], Page]) -> Page:
        with use_language(self._locale_of(guild_id)):
            return compose()

    async def _send(self, channel_id: int, page: Page, **options: Any) -> None:
        await self._limiter.wait(Priority.TIDYING)
        channel = self._client.get_partial_messageable(channel_id)
        await channel.send(**send_arguments(page, None) | options)


def _board_name(state: Announcements) -> str:
    """The sweep knows how this starts, to delete its note along with the server's data."""
    return f"leaderboard {state.guild_id} {state.channel_id}"


def _board(state: Announcements, page: Page, message: Message) -> Desired:
    return Desired(str(state.choices), "", page.as_text if message.as_text else lambda: page)
