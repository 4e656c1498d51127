"""`/kings`: opening a table and playing at it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from discord import Interaction, app_commands
from discord.ext import commands

from bot.engine.rules import DrawRule, Scoring
from bot.tables.options import Pace
from bot.text import house_rules
from bot.text.commands import COMMANDS, GROUP, MOVE, OPTIONS
from bot.ui.actions.learning import help_
from bot.ui.actions.routes import ROUTES, run_command
from bot.ui.actions.seating import new_table
from bot.ui.actions.suggesting import suggest_moves
from bot.ui.calls import Ack, Call
from bot.ui.router import Router


def _choices(words: Mapping[Any, tuple[str, str]]) -> list[app_commands.Choice[Any]]:
    return [
        app_commands.Choice(name=f"{title}: {meaning}"[:100], value=getattr(value, "value", value))
        for value, (title, meaning) in words.items()
    ]


class Game(commands.Cog):
    kings = app_commands.Group(
        name="kings",
        description=GROUP,
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )

    def __init__(self, router: Router) -> None:
        self._router = router
        router.add(ROUTES)

    @kings.command(description=COMMANDS["new"])
    @app_commands.describe(**OPTIONS)
    @app_commands.choices(
        draw=_choices(house_rules.DRAW_RULES),
        scoring=_choices(house_rules.SCORINGS),
        target=_choices(house_rules.TARGETS),
        pace=_choices(house_rules.PACES),
    )
    async def new(
        self,
        interaction: Interaction,
        draw: str | None = None,
        scoring: str | None = None,
        target: int | None = None,
        pace: str | None = None,
        pairs: bool | None = None,
        queens: bool | None = None,
        jokers: bool | None = None,
        speed: bool | None = None,
        must_play: bool | None = None,
        rated: bool | None = None,
    ) -> None:
        handler = partial(
            new_table,
            draw=draw and DrawRule(draw),
            scoring=scoring and Scoring(scoring),
            target=target,
            pace=pace and Pace(pace),
            pairs=pairs,
            queens=queens,
            jokers=jokers,
            speed=speed,
            must_play=must_play,
            rated=rated,
        )
        await self._router.serve(interaction, handler)

    @kings.command(description=COMMANDS["join"])
    async def join(self, interaction: Interaction) -> None:
        await self._run(interaction, "join")

    @kings.command(description=COMMANDS["start"])
    async def start(self, interaction: Interaction) -> None:
        await self._run(interaction, "start")

    @kings.command(description=COMMANDS["leave"])
    async def leave(self, interaction: Interaction) -> None:
        await self._run(interaction, "leave")

    @kings.command(description=COMMANDS["hand"])
    async def hand(self, interaction: Interaction) -> None:
        await self._run(interaction, "hand")

    @kings.command(description=COMMANDS["board"])
    async def board(self, interaction: Interaction) -> None:
        await self._run(interaction, "board")

    @kings.command(description=COMMANDS["play"])
    @app_commands.describe(move=MOVE)
    async def play(self, interaction: Interaction, move: str) -> None:
        await self._run(interaction, "play", move)

    @play.autocomplete("move")
    async def _suggest(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return suggest_moves(Call(interaction, self._router.services, Ack.NONE), typed)

    @kings.command(description=COMMANDS["draw"])
    async def draw(self, interaction: Interaction) -> None:
        await self._run(interaction, "draw")

    @kings.command(description=COMMANDS["undo"])
    async def undo(self, interaction: Interaction) -> None:
        await self._run(interaction, "undo")

    @kings.command(description=COMMANDS["hint"])
    async def hint(self, interaction: Interaction) -> None:
        await self._run(interaction, "hint")

    @kings.command(description=COMMANDS["rules"])
    async def rules(self, interaction: Interaction) -> None:
        await self._run(interaction, "rules")

    @kings.command(description=COMMANDS["help"])
    async def help(self, interaction: Interaction) -> None:
        await self._router.serve(interaction, help_)

    async def _run(self, interaction: Interaction, name: str, text: str = "") -> None:
        await self._router.serve(interaction, partial(run_command, name=name, text=text))
