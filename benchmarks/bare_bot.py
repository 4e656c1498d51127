"""A discord.py bot that only acknowledges: the yardstick for the time to acknowledge."""

import os

import discord


class BareBot(discord.AutoShardedClient):
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await interaction.response.defer()


def main() -> None:
    discord.http.Route.BASE = os.environ["KINGS_API_BASE"]
    BareBot(intents=discord.Intents(guilds=True)).run(os.environ["DISCORD_TOKEN"])
