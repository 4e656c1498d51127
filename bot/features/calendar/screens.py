"""A calendar's controls, its questions, and the daily post."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, time

from discord import ButtonStyle

from bot.engine.presets import Preset
from bot.features.calendar import sentences as words
from bot.features.calendar.rules import Part
from bot.features.puzzles.screens import SERVER_RESULTS, TODAY
from bot.features.puzzles.sql import Shared
from bot.text.language import _
from bot.text.times import time_name, which_time
from bot.ui.components import Button
from bot.ui.controls import Ack, Control, Menu
from bot.ui.limits import Limit
from bot.ui.pages import GOLD, Page

SETTING = Limit(20, 10)
Minute = int
"""Since midnight."""
Shown = Part | None
"""The part that a page is about, or None for the whole calendar."""

NIGHT_AT = Control[int, Minute, int, Preset | None]("calendar-night", Ack.UPDATE, SETTING)
"""With the day of the week, the time, and the number of games or 0."""
PUZZLE_AT = Control[Minute]("calendar-puzzle", Ack.UPDATE, SETTING)
TURN_OFF = Control[Part]("calendar-off", Ack.UPDATE, SETTING)
PICK_OFF = Menu[Part]("calendar-pick-off", Ack.UPDATE, SETTING)
POST_HERE = Control[Shown]("calendar-here", Ack.UPDATE, SETTING)
OPEN_RULES = Control[Shown]("calendar-house", Ack.NONE)
SAVE_RULES = Control[Shown]("calendar-housed", Ack.UPDATE, SETTING)


def time_question(meant: Sequence[time], link: Callable[[Minute], str]) -> Page:
    buttons = (Button(time_name(at), link(at.hour * 60 + at.minute)) for at in meant)
    return Page(which_time(), rows=(tuple(buttons),))


def puzzle_post(day: date, results: Sequence[Shared], names: Mapping[int, str]) -> Page:
    """Play opens the newest puzzle, since an older one would not count."""
    row = (
        Button(_("Play"), TODAY.id(), ButtonStyle.success),
        Button(_("Server's results"), SERVER_RESULTS.id(day)),
    )
    return Page(panel=words.puzzle_panel(day, results, names), rows=(row,), colour=GOLD)
