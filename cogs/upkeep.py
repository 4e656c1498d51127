"""Servers and channels that come and go, and the hourly chores."""

from collections.abc import Iterable

import discord
from discord.ext import commands

from bot.storage.backups import keep_daily_backup
from bot.tables.model import Table
from bot.ui.permissions import stated_locale
from bot.workers import Workers
from cogs.base import RoutedCog

_CHORE_SECONDS = 3600


class Upkeep(RoutedCog):
    async def cog_load(self) -> None:
        self._before_break: dict[int, list[discord.Guild]] = {}
        """By shard: its servers when its connection broke."""
        # Not `tasks.loop`, which goes by the date: setting that back would stop the backups.
        self._now, hourly = self.services.tables.clock.steady, (_CHORE_SECONDS, _CHORE_SECONDS)
        self._chores = Workers[None]("the sweep", self._now, self._do_chores, retry_seconds=hourly)

    async def cog_unload(self) -> None:
        await self._chores.close(0)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._chores.run(None)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        guilds = self.services.client.guilds
        self._before_break[shard_id] = [guild for guild in guilds if guild.shard_id == shard_id]

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        """A new session makes a new `Guild` for each server that it lists. discord.py keeps the
        others, which removed the bot meanwhile, so it is given the event that it missed."""
        client = self.services.client
        for guild in self._before_break.pop(shard_id, ()):
            if client.get_guild(guild.id) is guild:
                client._connection.parse_guild_delete({"id": guild.id})

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.services.servers.mark_joined(guild.id)

    @commands.Cog.listener()
    async def on_guild_update(self, before: discord.Guild, after: discord.Guild) -> None:
        if stated_locale(before) != stated_locale(after):
            self.services.languages.server_changed.tell(after.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._lose_channels(self.services.tables.in_guild(guild.id), server_too=True)
        await self.services.servers.mark_removed(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._lose_channels([self.services.tables.in_channel(channel.id)])

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._lose_channels([self.services.tables.in_channel(event.thread_id)])

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if table := self.services.tables.in_channel(event.thread_id):
            self.services.publisher.try_channel_again(table.id)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    async def on_permissions_change(
        self, _: object, changed: discord.abc.GuildChannel | discord.Role
    ) -> None:
        for table in self.services.tables.in_guild(changed.guild.id):
            self.services.publisher.try_channel_again(table.id)

    async def _lose_channels(
        self, tables: Iterable[Table | None], *, server_too: bool = False
    ) -> None:
        for table in filter(None, tables):
            await self.services.tables.lose_channel(table.id, server_too=server_too)

    async def _do_chores(self, _: None) -> None:
        self._chores.run_at(None, self._now() + _CHORE_SECONDS)
        try:
            await self._take_stock()
            await self.services.unclocked.tidy()
            await self.services.servers.sweep()
            for reload in self.services.after_sweep:
                await reload()
        finally:
            await keep_daily_backup(self.services.database, self.services.tables.clock.wall())

    async def _take_stock(self) -> None:
        """Servers in an outage are listed too, so one that is missing has removed the bot."""
        present = {guild.id for guild in self.services.client.guilds}
        await self._lose_channels(
            (t for t in self.services.tables if t.is_servers_own and t.guild_id not in present),
            server_too=True,
        )
        await self.services.servers.mark_present(present)
