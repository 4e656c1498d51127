"""`/kings learn` and `/kings daily`."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.features.puzzles import handlers, lesson
from bot.features.puzzles.screens import OPENING
from bot.ui.translator import described
from cogs.base import UNDER, RoutedCog


class Puzzles(RoutedCog):
    async def cog_load(self) -> None:
        self._reminders = handlers.register(self.router)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._reminders.workers.run(None)

    @app_commands.command(
        description=described("Learn by playing six small positions"),
        extras={UNDER: "kings"},
    )
    async def learn(self, interaction: Interaction) -> None:
        await self.router.serve(interaction, lesson.learn)

    @app_commands.command(
        description=described("Today's puzzle: go out in one turn"), extras={UNDER: "kings"}
    )
    @app_commands.describe(date=described("An earlier day to practise, such as 2026-01-31"))
    async def daily(self, interaction: Interaction, date: str | None = None) -> None:
        await self.router.serve(interaction, partial(handlers.daily, written=date), OPENING)

    @daily.autocomplete("date")
    async def _days(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        with self.router.suggesting(interaction) as call:
            return handlers.suggest_days(call, typed)
