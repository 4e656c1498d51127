"""What the daily puzzle says. Every name given here is escaped already."""

from collections.abc import Mapping

from bot.engine.moves import DRAW
from bot.engine.views import SeatView
from bot.puzzles.attempts import DAY, TRIES, Attempt, Outcome, start_of
from bot.puzzles.daily import DayResults, Progress
from bot.puzzles.refusals import PuzzleRefusal
from bot.text.language import Phrase, _, ngettext
from bot.text.panel import Panel, inline, lines, relative_time, sentences
from bot.text.puzzles.days import day_name

REFUSALS = {
    PuzzleRefusal.NOT_READY: Phrase("That puzzle is not ready. Please ask again in a moment."),
    PuzzleRefusal.NOT_YET: Phrase("That day has not come yet. Puzzles change at midnight UTC."),
    PuzzleRefusal.TOO_OLD: Phrase("Practice goes back one year."),
    PuzzleRefusal.NOT_OPEN: Phrase("That puzzle is no longer open. `/kings daily` has today's."),
    PuzzleRefusal.UNFINISHED: Phrase("Finish the puzzle first."),
    PuzzleRefusal.SHARED_ALREADY: Phrase("You have already shared this result in this server."),
    PuzzleRefusal.TOO_LATE_TO_SHARE: Phrase("Only today's and yesterday's results can be shared."),
}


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
