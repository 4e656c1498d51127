"""What other screens show of the lesson and the puzzle."""

from dataclasses import replace

from bot.text.language import _
from bot.text.panel import Panel
from bot.text.puzzles.daily import streak_text
from bot.ui.components import Button, control_id


def lesson_button() -> Button:
    return Button(_("Learn to play"), control_id("learn"))


def daily_button() -> Button:
    return Button(_("Today's puzzle"), control_id("daily"))


def with_streak(stats: Panel, days: int | None) -> Panel:
    if days is None:
        return stats
    return replace(stats, sections=(*stats.sections, (_("Daily puzzle"), streak_text(days))))
