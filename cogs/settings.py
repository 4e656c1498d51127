"""`/kings-settings`: each person's own preferences and data."""

from functools import partial

from discord import Interaction, app_commands

from bot.text.language import Phrase
from bot.ui.league import languages, settings
from bot.ui.limits import CHANGES, QUERIES
from bot.ui.translator import choices, described
from cogs.base import RoutedCog


class PlayerSettings(RoutedCog):
    group = app_commands.Group(
        name="kings-settings",
        description=described("Your preferences, and your data"),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
    )

    async def cog_load(self) -> None:
        languages.offer_languages(self.preferences)
        self.router.add(*settings.ROUTES)

    @group.command(description=described("Show or change your preferences"))
    @app_commands.describe(
        hands=described("Where your hand is shown"),
        pictures=described("False for text only, which suits a screen reader"),
        invitations=described("False if nobody may invite you to a table"),
        language=described("Automatic is your Discord language"),
        auto_draw=described("True to have me draw or pass when that is your only move"),
    )
    @app_commands.choices(
        hands=choices({"dm": Phrase("By DM"), "channel": Phrase("In the channel")})
    )
    async def preferences(
        self,
        interaction: Interaction,
        hands: str | None = None,
        pictures: bool | None = None,
        invitations: bool | None = None,
        language: str | None = None,
        auto_draw: bool | None = None,
    ) -> None:
        by_dm = None if hands is None else hands == "dm"
        handler = partial(
            settings.preferences,
            language=language,
            hands_by_dm=by_dm,
            pictures=pictures,
            invitations=invitations,
            auto_draw=auto_draw,
        )
        await self.router.serve(interaction, handler, CHANGES)

    @group.command(description=described("Download everything that is kept about you"))
    async def export(self, interaction: Interaction) -> None:
        await self.router.serve(interaction, settings.export, QUERIES)

    @group.command(description=described("Erase your id and names, in every server; asks first"))
    async def forget(self, interaction: Interaction) -> None:
        await self.router.serve(interaction, settings.ask_to_forget)
