"""What the daily puzzle says. Every name given here is escaped already."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import date

from bot.engine.moves import DRAW
from bot.engine.views import SeatView
from bot.features.puzzles.rules.attempts import DAY, TRIES, Attempt, Outcome, start_of
from bot.features.puzzles.service import DayResults, Progress
from bot.text.language import _, format_day, ngettext
from bot.text.panel import Panel, inline, lines, relative_time, sentences

_YEAR_FIRST = re.compile(r"(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)|(\d{4})(\d\d)(\d\d)")


def day_name(day: date) -> str:
    return format_day(start_of(day))


def read_day(typed: str, today: date) -> date | None:
    """Only with the year first: 03/04 is a different day in different countries."""
    text = unicodedata.normalize("NFKC", typed).strip().casefold()
    if text in ("today", _("Today").casefold()):
        return today
    if text in ("yesterday", _("Yesterday").casefold()):
        return today - DAY
    match = _YEAR_FIRST.fullmatch(text)
    try:
        return date(*map(int, filter(None, match.groups()))) if match else None
    except ValueError:
        return None


def title(attempt: Attempt) -> str:
    kind = _("Practice puzzle") if attempt.practice else _("Daily puzzle")
    return inline(kind, day_name(attempt.day))


def state(progress: Progress, view: SeatView) -> str:
    attempt = progress.attempt
    if progress.finished:
        return _ending(progress)
    which = _("Try {number} of {tries}.", number=len(attempt.tries), tries=TRIES)
    if view.legal == (DRAW,):
        return sentences(which, _("**No move is left.**"))
    return sentences(which, _("**Play all your cards in this one turn.** No drawing, and no undo."))


def streak_text(days: int) -> str:
    return ngettext("Puzzle streak: {count} day", "Puzzle streak: {count} days", days)


def shared_result(progress: Progress, name: str | None = None) -> str:
    """It names no card, place or number of moves."""
    attempt = progress.attempt
    return lines(
        f"**{title(attempt)}**",
        inline(name, sentences(_marks(len(attempt.tries), attempt.outcome), _verdict(attempt))),
        streak_text(progress.streak) if progress.streak else None,
    )


def results_panel(results: DayResults, names: Mapping[int, str]) -> Panel:
    count = ngettext(
        "Solved by {solved} of {count} player in this server.",
        "Solved by {solved} of {count} players in this server.",
        results.played,
        solved=results.solved,
    )
    listed = (
        inline(f"{_marks(tries, Outcome.SOLVED)} {names[key]}", f"{tries}/{TRIES}")
        for key, tries in results.best
    )
    return Panel(inline(_("Daily puzzle"), day_name(results.day)), lines(count, *listed))


def _ending(progress: Progress) -> str:
    attempt = progress.attempt
    verdict = _("This puzzle's day is over.") if progress.late else _verdict(attempt)
    if attempt.practice or progress.late:
        return f"**{verdict}**"
    return lines(
        f"**{verdict}**",
        streak_text(progress.streak),
        _("Next puzzle: {when}", when=relative_time(start_of(attempt.day + DAY))),
    )


def _verdict(attempt: Attempt) -> str:
    if attempt.outcome != Outcome.SOLVED:
        return _("Not solved.")
    return ngettext("Solved in {count} try!", "Solved in {count} tries!", len(attempt.tries))


def _marks(tries: int, outcome: Outcome) -> str:
    last = "✅" if outcome == Outcome.SOLVED else "❌"
    return "❌" * (tries - 1) + last + "⬜" * (TRIES - tries)
