"""`/kings-admin`: for those with Manage Server."""

from functools import partial

from discord import Interaction, Permissions, app_commands
from discord.ext import commands

from bot.text.league.commands import ADMIN, ADMIN_GROUP, TABLE
from bot.ui.league import admin
from bot.ui.router import Handler, Router


class Admin(commands.Cog):
    group = app_commands.Group(
        name="kings-admin",
        description=ADMIN_GROUP,
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        default_permissions=Permissions(manage_guild=True),
    )

    def __init__(self, router: Router) -> None:
        self._router = router
        router.add(admin.ROUTES)

    @group.command(description=ADMIN["defaults"])
    async def defaults(self, interaction: Interaction) -> None:
        await self._serve(interaction, admin.defaults)

    @group.command(description=ADMIN["season"])
    async def season(self, interaction: Interaction) -> None:
        await self._serve(interaction, admin.ask_for_season)

    @group.command(description=ADMIN["status"])
    async def status(self, interaction: Interaction) -> None:
        await self._serve(interaction, admin.status)

    @group.command(description=ADMIN["end"])
    @app_commands.describe(table=TABLE)
    async def end(self, interaction: Interaction, table: int | None = None) -> None:
        await self._serve(interaction, partial(admin.end, table_id=table))

    async def _serve(self, interaction: Interaction, handler: Handler) -> None:
        await self._router.serve(interaction, admin.for_admins(handler))
