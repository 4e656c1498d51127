"""The line under an ending that tells of a personal best or a winning streak."""

from bot.players.levels import Level
from bot.results.outcomes import Milestone
from bot.tables.model import TableFacts
from bot.text.language import ngettext
from bot.text.seats import LEVEL_NAMES, name


def milestone_line(table: TableFacts, viewer: int | None) -> str | None:
    """`viewer` is the seat for which it is private. A best comes first, as it is the rarer."""
    shown = [each for each in table.milestones if _may_show(table, each, viewer)]
    if bests := [each.seat for each in shown if each.is_best_turn]:
        return _best(table, max(bests, key=lambda seat: table.seats[seat].best_turn))
    return _streak(table, max(shown, key=lambda each: each.streak)) if shown else None


def _may_show(table: TableFacts, milestone: Milestone, viewer: int | None) -> bool:
    """A server's figures are open to its members, but a person's own record only to them."""
    person = table.person_at(milestone.seat)
    remembered = bool(person and person.user_id)
    return remembered and (table.guild_id is not None or viewer == milestone.seat)


def _best(table: TableFacts, seat: int) -> str:
    cards = table.seats[seat].best_turn
    if table.guild_id is None:
        return ngettext(
            "✨ You played {count} card in one turn, the best on your own record.",
            "✨ You played {count} cards in one turn, the best on your own record.",
            cards,
        )
    return ngettext(
        "✨ {name} played {count} card in one turn, a personal best in this server.",
        "✨ {name} played {count} cards in one turn, a personal best in this server.",
        cards,
        name=name(table, seat),
    )


def _streak(table: TableFacts, milestone: Milestone) -> str:
    """A game counts against its easiest computer."""
    wins, who = milestone.streak, name(table, milestone.seat)
    levels = {seat.level for seat in table.seats if seat.player is None}
    level = next((LEVEL_NAMES[each]() for each in Level if each in levels), None)
    match table.guild_id, level:
        case None, None:
            return ngettext(
                "🔥 Your own record has {count} win in a row against people.",
                "🔥 Your own record has {count} wins in a row against people.",
                wins,
            )
        case None, _:
            return ngettext(
                "🔥 Your own record has {count} win in a row against computers ({level}).",
                "🔥 Your own record has {count} wins in a row against computers ({level}).",
                wins,
                level=level,
            )
        case _, None:
            return ngettext(
                "🔥 {name} has {count} win in a row against people in this server.",
                "🔥 {name} has {count} wins in a row against people in this server.",
                wins,
                name=who,
            )
    return ngettext(
        "🔥 {name} has {count} win in a row against computers ({level}) in this server.",
        "🔥 {name} has {count} wins in a row against computers ({level}) in this server.",
        wins,
        name=who,
        level=level,
    )
