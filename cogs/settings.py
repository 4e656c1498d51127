"""`/kings-settings`: each person's own preferences and data."""

from collections.abc import Callable
from functools import partial
from inspect import Parameter, Signature
from typing import Any

from discord import Interaction, app_commands

from bot.text.language import Phrase
from bot.ui.league import languages, settings
from bot.ui.limits import CHANGES, QUERIES
from bot.ui.router import Router
from bot.ui.translator import choices, described
from cogs.base import RoutedCog

_OPTIONS: dict[str, tuple[type, Callable[[], str]]] = {
    "hands": (str, Phrase("Where your hand is shown")),
    "pictures": (bool, Phrase("False for text only, which suits a screen reader")),
    "invitations": (bool, Phrase("False if nobody may invite you to a table")),
    "language": (str, Phrase("Automatic is your Discord language")),
    "auto_draw": (bool, Phrase("True to have me draw or pass when that is your only move")),
}


class PlayerSettings(RoutedCog):
    group = app_commands.Group(
        name="kings-settings",
        description=described("Your preferences, and your data"),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
    )

    async def cog_load(self) -> None:
        """Loaded after the features, as each preference of theirs is an option."""
        self.group.add_command(_preferences_command(self.router))
        self.router.add(*settings.ROUTES)

    @group.command(description=described("Download everything that is kept about you"))
    async def export(self, interaction: Interaction) -> None:
        await self.router.serve(interaction, settings.export, QUERIES)

    @group.command(description=described("Erase your id and names, in every server; asks first"))
    async def forget(self, interaction: Interaction) -> None:
        await self.router.serve(interaction, settings.ask_to_forget)


def _preferences_command(router: Router) -> app_commands.Command[Any, ..., None]:
    added = router.services.preferences.offered
    options = _OPTIONS | {name: (bool, each.description) for name, each in added.items()}

    async def preferences(interaction: Interaction, **chosen: Any) -> None:
        hands = chosen.pop("hands")
        chosen["hands_by_dm"] = None if hands is None else hands == "dm"
        await router.serve(interaction, partial(settings.preferences, **chosen), CHANGES)

    # discord.py reads a command's options from its function's signature.
    first = Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD)
    rest = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=kind | None)
        for name, (kind, _) in options.items()
    ]
    vars(preferences)["__signature__"] = Signature([first, *rest])
    declare = app_commands.command(description=described("Show or change your preferences"))
    command: app_commands.Command[Any, ..., None] = declare(preferences)
    app_commands.describe(**{name: described(text) for name, (_, text) in options.items()})(command)
    places = choices({"dm": Phrase("By DM"), "channel": Phrase("In the channel")})
    app_commands.choices(hands=places)(command)
    languages.offer_languages(command)
    return command
