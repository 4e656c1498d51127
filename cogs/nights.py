"""`/kings-night`, and the gateway events that bear on a night."""

from functools import partial

import discord
from discord import Interaction, User, app_commands
from discord.ext import commands

from bot.features.nights import handlers, opening
from bot.features.nights.rules.entries import MOST_GAMES, USUAL_GAMES
from bot.features.nights.screens import OPENING
from bot.features.nights.service import Nights
from bot.text.times import WEEKDAY_NAMES
from bot.ui.limits import CHANGES, Limit
from bot.ui.translator import choices, described
from cogs.base import RoutedCog

_RUNNING = Limit(10, 3)


class GameNight(RoutedCog):
    night = app_commands.Group(
        name="kings-night",
        description=described("Many tables, a few games, one champion"),
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )

    async def cog_load(self) -> None:
        await handlers.register(self.router)

    @night.command(description=described("Open a game night in this channel"))
    @app_commands.describe(
        rounds=described("How many games each person plays; 3 if left out"),
        minutes=described("Start by itself in this many minutes"),
        hours=described("Start by itself in this many hours"),
        day=described("Start by itself on this day, at the time that you give"),
        time=described("Start by itself at this time in the server's zone, such as 20:00 or 8pm"),
    )
    @app_commands.choices(day=choices(WEEKDAY_NAMES))
    async def new(
        self,
        interaction: Interaction,
        rounds: app_commands.Range[int, 1, MOST_GAMES] = USUAL_GAMES,
        minutes: app_commands.Range[int, 0, 1440] = 0,
        hours: app_commands.Range[int, 0, 168] = 0,
        day: str | None = None,
        time: str | None = None,
    ) -> None:
        wait = (hours * 60 + minutes) * 60
        handler = partial(opening.new_night, games=rounds, starts_in=wait, day=day, typed=time)
        await self.router.serve(interaction, handler, OPENING)

    @night.command(description=described("Join this channel's game night"))
    async def join(self, interaction: Interaction) -> None:
        await self._run(interaction, handlers.join, CHANGES)

    @night.command(description=described("Leave the game night"))
    async def leave(self, interaction: Interaction) -> None:
        await self._run(interaction, handlers.leave, CHANGES)

    @night.command(description=described("Deal the first game (opener or admin)"))
    async def start(self, interaction: Interaction) -> None:
        await self._run(interaction, handlers.start, _RUNNING)

    @night.command(description=described("Show the game night's standings"))
    async def standings(self, interaction: Interaction) -> None:
        await self.router.serve(interaction, handlers.standings, _RUNNING)

    @night.command(description=described("Cancel the game night (opener or admin)"))
    async def cancel(self, interaction: Interaction) -> None:
        await self._run(interaction, handlers.cancel, _RUNNING)

    @night.command(description=described("Take someone out of the game night (opener or admin)"))
    @app_commands.describe(player=described("Who to take out"))
    async def remove(self, interaction: Interaction, player: User) -> None:
        await self._run(interaction, partial(handlers.remove, user=player), CHANGES)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await handlers.take_stock(self.services)
        self.services[Nights].start_clock()

    @commands.Cog.listener("on_guild_remove")
    @commands.Cog.listener("on_guild_update")
    @commands.Cog.listener("on_guild_channel_delete")
    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    async def on_server_change(self, changed: object, *_: object) -> None:
        guild = changed if isinstance(changed, discord.Guild) else getattr(changed, "guild", None)
        await handlers.take_stock(self.services, guild.id if guild else None)

    async def _run(self, interaction: Interaction, act: handlers.NightAction, limit: Limit) -> None:
        await self.router.serve(interaction, partial(handlers.run_command, action=act), limit)
