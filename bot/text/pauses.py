"""Where a table stands with a pause."""

from bot.tables.model import TableFacts
from bot.tables.pauses import asking
from bot.text.language import _
from bot.text.panel import lines
from bot.text.seats import names


def pause_status(table: TableFacts) -> str | None:
    return lines(_paused(table), _asked(table)) or None


def _asked(table: TableFacts) -> str | None:
    if askers := asking(table):
        return _(
            "⏸ A pause has been asked for by {askers}. It begins when all have asked.",
            askers=names(table, askers),
        )
    return None


def _paused(table: TableFacts) -> str | None:
    if table.paused:
        return _("⏸ **The game is paused**, for 30 days at most. `/kings resume` goes on with it.")
    if table.pause and table.pause.asleep:
        return _(
            "💤 **Everyone's time ran out, so the table is asleep.** That cost nobody their seat. "
            "The clocks start when one of you acts, or within 24 hours."
        )
    if table.pause:
        return _(
            "▶ **The pause is ending, and anyone may move.** The clocks start when everyone has "
            "resumed or moved, or within 24 hours."
        )
    return None
