"""`/kings menu`, and the welcome."""

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.features.menu import handlers
from bot.features.menu.welcome import welcome_if_new
from bot.ui.limits import QUERIES
from bot.ui.translator import described
from cogs.base import UNDER, RoutedCog


class MainMenu(RoutedCog):
    async def cog_load(self) -> None:
        handlers.register(self.router)

    @app_commands.command(
        description=described("Start here: your games, your rank, and buttons for the rest"),
        extras={UNDER: "kings"},
    )
    async def menu(self, interaction: Interaction) -> None:
        await self.router.serve(interaction, handlers.menu, QUERIES)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await welcome_if_new(self.services, guild)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for guild in self.services.client.guilds:
            await welcome_if_new(self.services, guild)
