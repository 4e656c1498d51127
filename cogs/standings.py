"""`/leaderboard`, `/stats` and `/history`."""

from functools import partial

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.results.outcomes import Opponents
from bot.results.standings import Measure
from bot.text.language import Phrase
from bot.text.league.leaderboard import MEASURES, OPPONENTS, SCORINGS
from bot.ui.calls import Ack
from bot.ui.league import history, standings
from bot.ui.router import Router
from bot.ui.translator import choices, described

_PLAYER = described(Phrase("Whose; yours if left out"))


class League(commands.Cog):
    def __init__(self, router: Router) -> None:
        self._router = router
        router.add(standings.ROUTES | history.ROUTES)

    @app_commands.command(description=described(Phrase("Rank this server's players")))
    @app_commands.guild_only()
    @app_commands.describe(
        by=described(Phrase("What to rank by; wins if left out")),
        season=described(Phrase("This season, an earlier one, or all time")),
        against=described(Phrase("Games against people, or against one level of computer")),
        scoring=described(
            Phrase("Which scoring the average penalty is for; the most played if left out")
        ),
    )
    @app_commands.choices(
        by=choices(MEASURES), against=choices(OPPONENTS), scoring=choices(SCORINGS)
    )
    async def leaderboard(
        self,
        interaction: Interaction,
        by: str = Measure.WINS.value,
        season: str = "",
        against: str = Opponents.PEOPLE.value,
        scoring: str = "",
    ) -> None:
        await self._router.serve(
            interaction,
            lambda call: standings.leaderboard(call, by, season, against, scoring),
            Ack.PUBLIC,
        )

    @leaderboard.autocomplete("season")
    async def _suggest(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        with self._router.suggesting(interaction) as call:
            return await standings.suggest_seasons(call, typed)

    @app_commands.command(
        description=described(Phrase("Show a player's record, streaks and rating"))
    )
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @app_commands.describe(player=_PLAYER)
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        handler = partial(standings.stats, user=player or interaction.user)
        await self._router.serve(interaction, handler, Ack.PUBLIC)

    @app_commands.command(
        description=described(Phrase("Step through a player's past rounds, or download them"))
    )
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @app_commands.describe(player=_PLAYER)
    async def history(self, interaction: Interaction, player: discord.User | None = None) -> None:
        handler = partial(history.history, user=player or interaction.user)
        await self._router.serve(interaction, handler)
