"""`/kings find`."""

from functools import partial

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.features.finder import handlers
from bot.features.finder.service import Finder
from bot.ui.limits import CHANGES
from bot.ui.translator import described
from cogs.base import UNDER, RoutedCog

_DM_SHARD = 0


class Finding(RoutedCog):
    async def cog_load(self) -> None:
        await handlers.register(self.router)

    @app_commands.command(
        description=described("Find people to play with now"), extras={UNDER: "kings"}
    )
    @app_commands.describe(anywhere=described("True to be matched in other servers too"))
    async def find(self, interaction: Interaction, anywhere: bool | None = None) -> None:
        await self.router.serve(interaction, partial(handlers.find, anywhere=anywhere), CHANGES)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        finder = self.services[Finder]
        await finder.leave_servers(lambda guild_id: not self.services.client.get_guild(guild_id))
        await finder.resume()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        if shard_id == _DM_SHARD:
            await self.services[Finder].suspend()

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        if shard_id == _DM_SHARD and self.services.client.is_ready():
            await self.services[Finder].resume()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.services[Finder].leave_servers(lambda guild_id: guild_id == guild.id)
