"""`/kings-admin check`."""

from discord import Interaction, app_commands

from bot.features.check.handlers import CHECKS, check
from bot.ui.league.admin import for_admins
from bot.ui.translator import described
from cogs.base import UNDER, RoutedCog


class Checking(RoutedCog):
    @app_commands.command(
        description=described("Try what games need of Discord, in this channel and your DM"),
        extras={UNDER: "kings-admin"},
    )
    async def check(self, interaction: Interaction) -> None:
        await self.router.serve(interaction, for_admins(check), CHECKS)
