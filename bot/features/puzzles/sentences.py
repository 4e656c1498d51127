"""What the daily puzzle says. Every name given here is escaped already."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date

from bot.engine.moves import DRAW
from bot.engine.views import SeatView
from bot.features.puzzles.rules.attempts import DAY, TRIES, Attempt, Outcome, start_of
from bot.features.puzzles.service import PRACTICE_DAYS, DayResults, Progress
from bot.text.language import _, format_day, ngettext
from bot.text.panel import Panel, inline, lines, relative_time, sentences
from bot.text.typed.words import fold

_YEAR_FIRST = re.compile(r"(\d{4}) (\d\d?) (\d\d?)|(\d{4})(\d\d)(\d\d)")
_YEAR = re.compile(r"\d{4}")


def day_name(day: date) -> str:
    return format_day(start_of(day))


def days_on_offer(today: date) -> Iterator[tuple[date, str]]:
    """Each day that can be played, newest first, with its name in the list."""
    nearest = {today: _("Today"), today - DAY: _("Yesterday")}
    for day in (today - back * DAY for back in range(PRACTICE_DAYS + 1)):
        yield day, inline(nearest.get(day), day_name(day))


def read_day(typed: str, today: date) -> date | None:
    """As the list names it, or with the year first: 03/04 is not the same day in every country."""
    text = fold(typed)
    for day, word in ((today, _("Today")), (today - DAY, _("Yesterday"))):
        if text in (fold(word), "today" if day == today else "yesterday"):
            return day
        text = text.removeprefix(f"{fold(word)} ")
    if match := _YEAR_FIRST.fullmatch(text):
        with suppress(ValueError):
            return date(*map(int, filter(None, match.groups())))
    # Naming every day of a year is slow, so it waits for a year to be typed.
    offered = days_on_offer(today) if _YEAR.search(text) else ()
    return next((day for day, _name in offered if fold(day_name(day)) == text), None)


def title(attempt: Attempt) -> str:
    kind = _("Practice puzzle") if attempt.practice else _("Daily puzzle")
    return inline(kind, day_name(attempt.day))


def state(progress: Progress, view: SeatView) -> str:
    repeat = _("You tried today's puzzle before you were forgotten, so this is only practice.")
    return lines(repeat if progress.tried_before else None, _try_or_ending(progress, view))


def _try_or_ending(progress: Progress, view: SeatView) -> str:
    attempt = progress.attempt
    if progress.finished:
        return _ending(progress)
    which = _("Try {number} of {tries}.", number=len(attempt.tries), tries=TRIES)
    if view.legal == (DRAW,):
        return sentences(which, _("**No move is left.**"))
    return sentences(which, _("**Play all your cards in this one turn.** No drawing, and no undo."))


def streak_text(days: int) -> str:
    return ngettext("Puzzle streak: {count} day", "Puzzle streak: {count} days", days)


def menu_line(attempt: Attempt | None, streak: int) -> str:
    if attempt and attempt.outcome == Outcome.SOLVED:
        today = _("🧩 You have solved today's puzzle.")
    elif attempt and attempt.outcome == Outcome.FAILED:
        today = _("🧩 You have used your tries at today's puzzle.")
    else:
        today = _("🧩 Today's puzzle is waiting for you.")
    return sentences(today, streak_text(streak) if streak else None)


def shared_result(progress: Progress, name: str | None = None) -> str:
    """It names no card, place or number of moves."""
    attempt = progress.attempt
    return lines(
        f"**{title(attempt)}**",
        inline(name, sentences(marks(len(attempt.tries), attempt.outcome), _verdict(attempt))),
        streak_text(progress.streak_that_day) if progress.streak_that_day else None,
    )


def results_panel(results: DayResults, names: Mapping[int, str]) -> Panel:
    count = ngettext(
        "Solved by {solved} of {count} player in this server.",
        "Solved by {solved} of {count} players in this server.",
        results.played,
        solved=results.solved,
    )
    listed = (
        inline(f"{marks(tries, Outcome.SOLVED)} {names[key]}", f"{tries}/{TRIES}")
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


def marks(tries: int, outcome: Outcome) -> str:
    last = "✅" if outcome == Outcome.SOLVED else "❌"
    return "❌" * (tries - 1) + last + "⬜" * (TRIES - tries)
