"""`/kings-settings`: each person's own preferences and data."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.text.league.commands import PREFERENCE_OPTIONS, SETTINGS, SETTINGS_GROUP
from bot.text.league.settings import HANDS
from bot.ui.league import settings
from bot.ui.router import Router


class PlayerSettings(commands.Cog):
    group = app_commands.Group(
        name="kings-settings",
        description=SETTINGS_GROUP,
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
    )

    def __init__(self, router: Router) -> None:
        self._router = router
        router.add(settings.ROUTES)

    @group.command(description=SETTINGS["preferences"])
    @app_commands.describe(**PREFERENCE_OPTIONS)
    @app_commands.choices(
        hands=[
            app_commands.Choice(name=HANDS[True], value="dm"),
            app_commands.Choice(name=HANDS[False], value="channel"),
        ]
    )
    async def preferences(
        self, interaction: Interaction, hands: str | None = None, pictures: bool | None = None
    ) -> None:
        by_dm = None if hands is None else hands == "dm"
        handler = partial(settings.preferences, hands_by_dm=by_dm, pictures=pictures)
        await self._router.serve(interaction, handler)

    @group.command(description=SETTINGS["export"])
    async def export(self, interaction: Interaction) -> None:
        await self._router.serve(interaction, settings.export)

    @group.command(description=SETTINGS["forget"])
    async def forget(self, interaction: Interaction) -> None:
        await self._router.serve(interaction, settings.ask_to_forget)
