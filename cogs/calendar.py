"""`/kings-calendar`, and the gateway events that bear on a calendar."""

from functools import partial

import discord
from discord import Interaction, Permissions, Role, app_commands
from discord.ext import commands

from bot.engine.presets import Preset
from bot.features.announcements.rules import MEASURES
from bot.features.calendar import handlers
from bot.features.calendar.agenda import Agenda
from bot.features.calendar.dates import Dates
from bot.features.calendar.screens import SETTING
from bot.features.calendar.sentences import EVERY, NEVER
from bot.features.nights.rules.entries import MOST_GAMES
from bot.text.house_rules import PRESETS
from bot.text.league import leaderboard
from bot.text.times import WEEKDAY_NAMES
from bot.ui.league.admin import for_admins
from bot.ui.router import Handler
from bot.ui.translator import choices, described
from cogs.base import RoutedCog

_TIME = described("In the server's time zone, such as 20:00 or 8pm; off turns it off")


class LeagueCalendar(RoutedCog):
    group = app_commands.Group(
        name="kings-calendar",
        description=described("Let this server's league run itself"),
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        default_permissions=Permissions(manage_guild=True),
    )

    async def cog_load(self) -> None:
        await handlers.register(self.router)

    @group.command(description=described("Set the time zone in which this server's times are read"))
    @app_commands.describe(zone=described("Type a large city near you, and pick it from the list"))
    async def timezone(self, interaction: Interaction, zone: str) -> None:
        await self._serve(interaction, partial(handlers.set_zone, typed=zone))

    @timezone.autocomplete("zone")
    async def _zones(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        with self.router.suggesting(interaction):
            return handlers.suggest_zones(typed)

    @group.command(description=described("Hold a game night every week"))
    @app_commands.describe(
        day=described("The day of the week"),
        time=_TIME,
        rounds=described("How many games each person plays; 3 until you change it"),
        preset=described("The rules to play by; the answer has a button for single rules"),
    )
    @app_commands.choices(
        day=choices(WEEKDAY_NAMES), preset=choices({k: each.title for k, each in PRESETS.items()})
    )
    async def night(
        self,
        interaction: Interaction,
        day: str,
        time: str,
        rounds: app_commands.Range[int, 1, MOST_GAMES] | None = None,
        preset: str | None = None,
    ) -> None:
        rules, games = Preset(preset) if preset else None, rounds or 0
        await self._serve(
            interaction, lambda call: handlers.set_night(call, day, time, games, rules)
        )

    @group.command(description=described("End the season every month or quarter, with a podium"))
    @app_commands.describe(
        every=described("How often a season ends, at midnight in the server's time zone"),
        by=described("What the live leaderboard and the podium go by"),
    )
    @app_commands.choices(
        every=choices({**EVERY, "never": NEVER}),
        by=choices({each: leaderboard.MEASURES[each] for each in MEASURES}),
    )
    async def season(self, interaction: Interaction, every: str, by: str | None = None) -> None:
        await self._serve(interaction, partial(handlers.set_seasons, every=every, by=by))

    @group.command(description=described("Post the puzzle every day, and collect results on it"))
    @app_commands.describe(time=_TIME)
    async def puzzle(self, interaction: Interaction, time: str) -> None:
        await self._serve(interaction, partial(handlers.set_puzzle, typed=time))

    @group.command(description=described("Give each season's winner a role"))
    @app_commands.describe(role=described("A role that grants no permission"))
    async def champion(self, interaction: Interaction, role: Role) -> None:
        await self._serve(interaction, partial(handlers.set_champion, role=role))

    @group.command(
        description=described("Show what is set, what comes next and what is in its way")
    )
    async def show(self, interaction: Interaction) -> None:
        await self._serve(interaction, handlers.show)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.services[Agenda].look_everywhere()

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        self.services[Dates].hear(interaction.id)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_channel_delete")
    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_create")
    @commands.Cog.listener("on_guild_role_delete")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    async def on_server_change(
        self, changed: discord.Guild | discord.abc.GuildChannel | Role | discord.Member, *_: object
    ) -> None:
        guild = changed if isinstance(changed, discord.Guild) else changed.guild
        self.services[Agenda].look(guild.id)

    async def _serve(self, interaction: Interaction, handler: Handler) -> None:
        await self.router.serve(interaction, for_admins(handler), SETTING)
