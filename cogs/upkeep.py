"""Servers and channels that come and go, and the hourly chores."""

import asyncio
import logging
from collections.abc import Iterable

import discord
from discord.ext import commands

from bot.storage.backups import keep_daily_backup
from bot.tables.model import Table
from bot.ui.league.languages import show_server_language
from bot.ui.services import Services

log = logging.getLogger(__name__)
_CHORE_SECONDS = 3600


class Upkeep(commands.Cog):
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services
        self._tables = services.tables
        self._chores: asyncio.Task[None] | None = None

    async def cog_unload(self) -> None:
        if self._chores:
            self._chores.cancel()
            await asyncio.gather(self._chores, return_exceptions=True)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if self._chores is None or self._chores.done():
            self._chores = asyncio.create_task(self._repeat_chores())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._services.servers.mark_joined(guild.id)
        self._services.announcer.update(guild.id)

    @commands.Cog.listener()
    async def on_guild_update(self, before: discord.Guild, after: discord.Guild) -> None:
        if before.preferred_locale != after.preferred_locale:
            show_server_language(self._services, after.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._lose_channels(self._tables.in_guild(guild.id), server_too=True)
        await self._services.servers.mark_removed(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._lose_channels([self._tables.in_channel(channel.id)])

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._lose_channels([self._tables.in_channel(event.thread_id)])

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if table := self._tables.in_channel(event.thread_id):
            self._services.publisher.try_channel_again(table.id)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    async def on_permissions_change(
        self, _: object, changed: discord.abc.GuildChannel | discord.Role
    ) -> None:
        self._services.announcer.update_soon(changed.guild.id)
        for table in self._tables.in_guild(changed.guild.id):
            self._services.publisher.try_channel_again(table.id)

    async def _lose_channels(
        self, tables: Iterable[Table | None], *, server_too: bool = False
    ) -> None:
        for table in filter(None, tables):
            await self._tables.lose_channel(table.id, server_too=server_too)

    async def _repeat_chores(self) -> None:
        # Not `tasks.loop`, which goes by the date: setting that back would stop the backups.
        while True:
            await self._do_chores()
            await asyncio.sleep(_CHORE_SECONDS)

    async def _do_chores(self) -> None:
        try:
            await self._take_stock()
            await self._services.solo.tidy()
            await self._services.invitations.drop_old()
            await self._services.servers.sweep()
            # The sweep may have erased some of what these keep in memory.
            await self._services.languages.load()
            await self._services.announcer.settings.load()
        except Exception:
            log.exception("could not erase expired data; trying again in an hour")
        await keep_daily_backup(self._services.database, self._tables.clock.wall())

    async def _take_stock(self) -> None:
        """Servers in an outage are listed too, so one that is missing has removed the bot."""
        present = {guild.id for guild in self._client.guilds}
        await self._lose_channels(
            (t for t in self._tables if not (t.venue.is_dm or t.guild_id in present)),
            server_too=True,
        )
        await self._services.servers.mark_present(present)
