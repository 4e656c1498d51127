"""`/kings`: opening a table and playing at it."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from discord import Interaction, User, app_commands

from bot.text import house_rules
from bot.ui.actions.learning import help_
from bot.ui.actions.routes import ROUTES, run_command, run_invite
from bot.ui.actions.seating import new_table
from bot.ui.actions.suggesting import suggest_moves
from bot.ui.limits import CHANGES, HINTS, Limit
from bot.ui.translator import choices, described
from cogs.base import RoutedCog

RULE_OPTIONS = {
    "preset": described("A well-known way to play; the other options then change it"),
    "draw": described("When cards are drawn"),
    "scoring": described("Penalty points, or chips and a pot"),
    "target": described("One round, or a match to a score"),
    "pace": described("How long a turn may take"),
    "pairs": described("Kings Corners Pairs: teams of two, at four or six seats"),
    "queens": described("Queens in Middles: the Queens start as the side piles"),
    "jokers": described("Joker Wild: two wild cards"),
    "speed": described("Speed Kings: no turns, everyone plays at once"),
    "must_play": described("No holding back: draw or pass only with no move left"),
    "must_play_kings": described("Kings must be played while a corner is empty"),
    "gaps": described("A King dealt to a side leaves that side empty"),
    "full_lap": described("Everyone gets a turn before a round ends; on at five and six seats"),
    "rated": described("False for a friendly game: no ratings or leaderboard, and hints allowed"),
}


RULE_CHOICES = {
    "preset": choices(house_rules.PRESETS),
    "draw": choices(house_rules.DRAW_RULES),
    "scoring": choices(house_rules.SCORINGS),
    "target": choices(house_rules.TARGETS),
    "pace": choices(house_rules.PACES),
}
_AT_A_TABLE = {
    "pause": (described("Ask to stop the clocks; everyone has to ask"), CHANGES),
    "resume": (described("Go on with a paused game"), CHANGES),
    "join": (described("Take a seat, or take yours back"), CHANGES),
    "start": (described("Deal the cards (host)"), None),
    "leave": (described("Leave the table; during a game, a computer takes your seat"), CHANGES),
    "hand": (described("Show your cards and moves, privately"), None),
    "board": (described("Bring the board down to the bottom of the channel"), Limit(3, 10)),
    "draw": (described("Draw a card, or pass where that ends the turn"), None),
    "undo": (described("Take back your last play or pile move"), None),
    "hint": (described("Ask what the hard computer would play; a win then does not count"), HINTS),
    "rules": (described("Show the rules, and those in force at this table"), None),
}
"""The commands that take no option, and act on the caller's table."""


class Game(RoutedCog):
    kings = app_commands.Group(
        name="kings",
        description=described("Play Kings in the Corner"),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )

    async def cog_load(self) -> None:
        self.router.add(*ROUTES)
        for name, (description, limit) in _AT_A_TABLE.items():
            self.kings.command(name=name, description=description)(self._runner(name, limit))

    @kings.command(description=described("Open a table in this channel"))
    @app_commands.describe(**RULE_OPTIONS)
    @app_commands.choices(**RULE_CHOICES)
    async def new(
        self,
        interaction: Interaction,
        preset: str | None = None,
        draw: str | None = None,
        scoring: str | None = None,
        target: int | None = None,
        pace: str | None = None,
        pairs: bool | None = None,
        queens: bool | None = None,
        jokers: bool | None = None,
        speed: bool | None = None,
        must_play: bool | None = None,
        must_play_kings: bool | None = None,
        gaps: bool | None = None,
        full_lap: bool | None = None,
        rated: bool | None = None,
    ) -> None:
        handler = partial(new_table, **vars(interaction.namespace))
        await self.router.serve(interaction, handler, CHANGES)

    @kings.command(description=described("Invite someone to this channel's table"))
    @app_commands.describe(player=described("Whom to invite"))
    async def invite(self, interaction: Interaction, player: User) -> None:
        await self.router.serve(interaction, partial(run_invite, invitee=player), CHANGES)

    @kings.command(description=described("Make a move by typing it"))
    @app_commands.describe(move=described("Such as 7h n, 7h on 8s, w to ne, draw or pass"))
    async def play(self, interaction: Interaction, move: str) -> None:
        await self.router.serve(interaction, partial(run_command, name="play", text=move))

    @play.autocomplete("move")
    async def _suggest(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        await self.services.unclocked.recall(interaction.user.id)
        with self.router.suggesting(interaction) as call:
            return suggest_moves(call, typed)

    @kings.command(description=described("Learn the game in a minute"))
    async def help(self, interaction: Interaction) -> None:
        await self.router.serve(interaction, help_)

    def _runner(
        self, name: str, limit: Limit | None
    ) -> Callable[[Interaction], Coroutine[Any, Any, None]]:
        async def run(interaction: Interaction) -> None:
            await self.router.serve(interaction, partial(run_command, name=name), limit)

        return run
