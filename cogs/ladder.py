"""`/kings ladder`."""

from discord import Interaction, app_commands

from bot.features.ladder import handlers
from bot.ui.limits import QUERIES
from bot.ui.translator import described
from cogs.base import UNDER, RoutedCog


class Ladder(RoutedCog):
    async def cog_load(self) -> None:
        handlers.register(self.router)

    @app_commands.command(
        description=described("Climb twelve solo challenges, each harder than the last"),
        extras={UNDER: "kings"},
    )
    async def ladder(self, interaction: Interaction) -> None:
        await self.router.serve(interaction, handlers.ladder, QUERIES)
