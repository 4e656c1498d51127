"""`/kings-admin`: for those with Manage Server."""

from functools import partial

from discord import Interaction, Permissions, User, app_commands

from bot.ui.league import admin, corrections, export, languages
from bot.ui.limits import ANNOUNCING, Limit
from bot.ui.router import Handler
from bot.ui.translator import described
from cogs.base import RoutedCog

_EXPORTS = Limit(2, 60)


class Admin(RoutedCog):
    group = app_commands.Group(
        name="kings-admin",
        description=described("Run Kings in the Corner in this server"),
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        default_permissions=Permissions(manage_guild=True),
    )

    async def cog_load(self) -> None:
        languages.offer_languages(self.language)
        self.router.add(*admin.ROUTES, *corrections.ROUTES, *languages.ROUTES)

    @group.command(
        description=described("Show or change the house rules and pace that new tables start with")
    )
    async def defaults(self, interaction: Interaction) -> None:
        await self._serve(interaction, admin.defaults)

    @group.command(
        description=described("Start a new season, keeping the old one's standings; asks first")
    )
    async def season(self, interaction: Interaction) -> None:
        await self._serve(interaction, admin.ask_for_season)

    @group.command(
        description=described(
            "Show uptime, latency, this server's tables and any missing permission"
        )
    )
    async def status(self, interaction: Interaction) -> None:
        await self._serve(interaction, admin.status)

    @group.command(description=described("End a table unscored, and free its channel"))
    @app_commands.describe(
        table=described("Its number, from /kings-admin status; this channel's table if left out")
    )
    async def end(self, interaction: Interaction, table: int | None = None) -> None:
        await self._serve(interaction, partial(admin.ask_to_end, table_id=table))

    @end.autocomplete("table")
    async def _suggest_tables(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        with self.router.suggesting(interaction) as call:
            return admin.suggest_tables(call, str(typed))

    @group.command(
        description=described("Take a match out of the standings, or undo that; asks first")
    )
    @app_commands.describe(table=described("Its number, from /history"))
    async def void(self, interaction: Interaction, table: int) -> None:
        await self._serve(interaction, partial(corrections.ask_to_void, table_id=table))

    @group.command(
        description=described("Take someone off the leaderboards, or undo that; asks first")
    )
    @app_commands.describe(player=described("Who to take off, or to put back"))
    async def exclude(self, interaction: Interaction, player: User) -> None:
        await self._serve(interaction, partial(corrections.ask_to_exclude, user=player))

    @group.command(
        name="export",
        description=described("Download the standings and the results as CSV"),
    )
    async def export_csv(self, interaction: Interaction) -> None:
        await self._serve(interaction, export.export, _EXPORTS)

    @group.command(description=described("Show or change the language of public messages"))
    @app_commands.describe(language=described("Automatic is the server's own language"))
    async def language(self, interaction: Interaction, language: str | None = None) -> None:
        await self._serve(
            interaction, partial(languages.server_language, choice=language), ANNOUNCING
        )

    async def _serve(
        self, interaction: Interaction, handler: Handler, limit: Limit | None = None
    ) -> None:
        await self.router.serve(interaction, admin.for_admins(handler), limit)
