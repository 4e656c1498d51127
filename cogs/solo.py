"""`/kings solo`."""

from functools import partial
from typing import Any

from discord import Interaction, app_commands

from bot.features.solo import handlers
from bot.text.seats import LEVEL_NAMES
from bot.ui.limits import CHANGES
from bot.ui.translator import choices, described
from cogs.base import UNDER, RoutedCog
from cogs.game import RULE_CHOICES, RULE_OPTIONS


def _for_solo(by_option: dict[str, Any]) -> dict[str, Any]:
    return {name: by_option[name] for name in by_option if name not in ("pace", "pairs", "speed")}


class Solo(RoutedCog):
    async def cog_load(self) -> None:
        handlers.register(self.router)

    @app_commands.command(
        description=described("Play against the computer now, with no clock"),
        extras={UNDER: "kings"},
    )
    @app_commands.describe(
        level=described("How well the computers play; as last time if left out"),
        opponents=described("How many computers, from 1 to 5"),
        **_for_solo(RULE_OPTIONS),
    )
    @app_commands.choices(level=choices(LEVEL_NAMES), **_for_solo(RULE_CHOICES))
    async def solo(
        self,
        interaction: Interaction,
        preset: str | None = None,
        level: str | None = None,
        opponents: app_commands.Range[int, 1, 5] | None = None,
        rated: bool | None = None,
        draw: str | None = None,
        scoring: str | None = None,
        target: int | None = None,
        queens: bool | None = None,
        jokers: bool | None = None,
        must_play: bool | None = None,
        must_play_kings: bool | None = None,
        gaps: bool | None = None,
        full_lap: bool | None = None,
    ) -> None:
        handler = partial(handlers.solo, **vars(interaction.namespace))
        await self.router.serve(interaction, handler, CHANGES)
