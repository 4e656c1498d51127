"""`/leaderboard`, `/stats` and `/history`."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.engine.rules import Scoring
from bot.storage.leaderboards import Measure
from bot.storage.results import Opponents
from bot.text.league import commands as words
from bot.text.league.leaderboard import MEASURES, OPPONENTS, SCORINGS
from bot.ui.calls import Ack, Call
from bot.ui.league import history, leaderboard, stats, stepping
from bot.ui.router import Router


def _choices(names: Mapping[Any, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=str(value)) for value, name in names.items()]


class Standings(commands.Cog):
    def __init__(self, router: Router) -> None:
        self._router = router
        router.add(leaderboard.ROUTES | history.ROUTES | stepping.ROUTES)

    @app_commands.command(name="leaderboard", description=words.LEADERBOARD)
    @app_commands.guild_only()
    @app_commands.describe(**words.LEADERBOARD_OPTIONS)
    @app_commands.choices(
        by=_choices(MEASURES), against=_choices(OPPONENTS), scoring=_choices(SCORINGS)
    )
    async def show_leaderboard(
        self,
        interaction: Interaction,
        by: str = Measure.WINS.value,
        season: str = "",
        against: str = Opponents.PEOPLE.value,
        scoring: str = "",
    ) -> None:
        handler = partial(
            leaderboard.leaderboard,
            by=Measure(by),
            season=season,
            opponents=Opponents(against),
            scoring=Scoring(scoring) if scoring else None,
        )
        await self._router.serve(interaction, handler, Ack.PUBLIC)

    @show_leaderboard.autocomplete("season")
    async def _suggest(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        call = Call(interaction, self._router.services, Ack.NONE)
        return await leaderboard.suggest_seasons(call, typed)

    @app_commands.command(name="stats", description=words.STATS)
    @app_commands.guild_only()
    @app_commands.describe(player=words.PLAYER)
    async def show_stats(
        self, interaction: Interaction, player: discord.User | None = None
    ) -> None:
        handler = partial(stats.stats, user=player or interaction.user)
        await self._router.serve(interaction, handler, Ack.PUBLIC)

    @app_commands.command(name="history", description=words.HISTORY)
    @app_commands.guild_only()
    @app_commands.describe(player=words.PLAYER)
    async def show_history(
        self, interaction: Interaction, player: discord.User | None = None
    ) -> None:
        handler = partial(history.history, user=player or interaction.user)
        await self._router.serve(interaction, handler)
