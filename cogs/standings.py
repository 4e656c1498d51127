"""`/leaderboard`, `/stats` and `/history`."""

from functools import partial

import discord
from discord import Interaction, app_commands

from bot.engine.rules import Scoring
from bot.results.outcomes import Opponents
from bot.results.standings import Measure
from bot.text.league.leaderboard import MEASURES, OPPONENTS, SCORINGS
from bot.ui.controls import Ack
from bot.ui.league import history, standings
from bot.ui.league.leaderboards import Wanted
from bot.ui.limits import QUERIES
from bot.ui.translator import choices, described
from cogs.base import RoutedCog

_PLAYER = described("Whose; yours if left out")


class League(RoutedCog):
    async def cog_load(self) -> None:
        self.router.add(*standings.ROUTES, *history.ROUTES)
        added = {key: board.name for key, board in self.services.boards.items()}
        app_commands.choices(by=choices({**MEASURES, **added}))(self.leaderboard)

    @app_commands.command(description=described("Rank this server's players"))
    @app_commands.guild_only()
    @app_commands.describe(
        by=described("What to rank by; wins if left out"),
        season=described("This season, an earlier one, or all time"),
        against=described("Games against people, or against one level of computer"),
        scoring=described("Which scoring the average penalty is for; the most played if left out"),
    )
    @app_commands.choices(against=choices(OPPONENTS), scoring=choices(SCORINGS))
    async def leaderboard(
        self,
        interaction: Interaction,
        by: str = Measure.WINS.value,
        season: str = "",
        against: str = Opponents.PEOPLE.value,
        scoring: str = "",
    ) -> None:
        under = Scoring(scoring) if scoring else None
        wanted = Wanted(by, season, Opponents(against), under)
        handler = partial(standings.leaderboard, wanted=wanted)
        await self.router.serve(interaction, handler, QUERIES, Ack.PUBLIC)

    @leaderboard.autocomplete("season")
    async def _suggest(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        with self.router.suggesting(interaction) as call:
            return await standings.suggest_seasons(call, typed)

    @app_commands.command(description=described("Show a player's record, streaks and rating"))
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @app_commands.describe(player=_PLAYER)
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        handler = partial(standings.stats, user=player or interaction.user)
        await self.router.serve(interaction, handler, QUERIES, Ack.PUBLIC)

    @app_commands.command(
        description=described("Step through a player's past rounds, or download them")
    )
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @app_commands.describe(player=_PLAYER)
    async def history(self, interaction: Interaction, player: discord.User | None = None) -> None:
        handler = partial(history.history, user=player or interaction.user)
        await self.router.serve(interaction, handler)
