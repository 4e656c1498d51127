"""The public board, in words."""

from collections.abc import Iterable

from bot.engine.moves import CORNERS, SIDES, Place
from bot.engine.views import PublicView
from bot.tables.absence import may_claim
from bot.tables.model import Phase, TableFacts
from bot.text.cards import WORDS, board_in_words, pile_name
from bot.text.endings import headline
from bot.text.house_rules import table_footer
from bot.text.language import _, ngettext
from bot.text.modes import words_for
from bot.text.panel import Panel, inline, lines, sentences
from bot.text.pauses import pause_status
from bot.text.seats import names, roster
from bot.text.story import recap, story


def board_panel(table: TableFacts, view: PublicView, deadline: float | None) -> Panel:
    """The picture has the piles and the players."""
    since = words_for(table.rules).first_turn_on_board(view)
    latest = recap(table, view, view.news, since, None)
    return Panel(
        _title(table), lines(latest, _now(table, view, deadline)), footer=table_footer(table)
    )


def board_panel_in_words(table: TableFacts, view: PublicView, deadline: float | None) -> Panel:
    since = words_for(table.rules).first_turn_on_board(view)
    events = [event for event in view.events if event.turn >= since]
    return Panel(
        title=_title(table),
        body=piles_in_words(view),
        sections=(
            (_("Players"), roster(table, view.hand_sizes, None if table.closure else view.turn)),
            (_("Latest"), story(table, view, events, since, None)),
            (_("Now"), _now(table, view, deadline)),
        ),
        footer=table_footer(table),
    )


def _title(table: TableFacts) -> str:
    return inline(_("Kings in the Corner"), round_tag(table))


def _now(table: TableFacts, view: PublicView, deadline: float | None) -> str:
    return lines(
        pause_status(table),
        status(table, view, deadline),
        stalling(table, view),
        last_lap(table, view),
        _may_end(table),
    )


def _may_end(table: TableFacts) -> str | None:
    if not (alone := [seat for seat in table.present if may_claim(table, seat)]):
        return None
    return ngettext(
        "{names} may end the game now, or play on.",
        "{names} may end the game now, or play on.",
        len(alone),
        names=names(table, alone),
    )


def round_tag(table: TableFacts) -> str | None:
    return _("round {number}", number=table.round_number) if table.options.target else None


def status(table: TableFacts, view: PublicView, deadline: float | None) -> str:
    if table.phase not in (Phase.COUNTDOWN, Phase.PLAYING):
        return f"**{headline(table)}**"
    return words_for(table.rules).status(table, view, deadline or 0)


def stalling(table: TableFacts, view: PublicView) -> str | None:
    if table.phase != Phase.PLAYING or not view.stalled or view.rules.must_play:
        return None
    return _("⚠ **No holding back:** everyone passed, so all must now play while they can.")


def last_lap(table: TableFacts, view: PublicView) -> str | None:
    if table.closure or not view.still_to_play:
        return None
    return _(
        "🏁 **This is the last lap.** Out: {out}. Still to play: {rest}.",
        out=names(table, view.out),
        rest=names(table, view.still_to_play),
    )


def pot(view: PublicView) -> str | None:
    if not view.rules.scoring.highest_wins:
        return None
    return ngettext("🪙 The pot has {count} chip.", "🪙 The pot has {count} chips.", view.pot)


def piles_in_words(view: PublicView) -> str:
    def listed(places: Iterable[Place]) -> str:
        return inline(*(f"**{place}** {pile_name(view.piles[place])}" for place in places))

    opened = [corner for corner in CORNERS if view.piles[corner]]
    free = len(CORNERS) - len(opened)
    rest = inline(
        ngettext("Stock: {count} card", "Stock: {count} cards", view.stock),
        ngettext("{count} empty corner", "{count} empty corners", free) if free else None,
    )
    return lines(listed(SIDES), listed(opened), rest, pot(view))


def piles_spoken(view: PublicView) -> str:
    """The whole board in sentences that read well aloud."""

    def pile_at(place: Place) -> str:
        pile, name = view.piles[place], WORDS.place(place)
        if not pile:
            return _("The {place} side is empty.", place=name)
        base, top = WORDS.card(pile[0]), WORDS.card(pile[-1])
        if len(pile) == 1:
            return _("The {place} pile is {card}.", place=name, card=top)
        return _("The {place} pile runs from {base} down to {top}.", place=name, base=base, top=top)

    opened = [corner for corner in CORNERS if view.piles[corner]]
    free = len(CORNERS) - len(opened)
    return lines(
        sentences(
            ngettext("The stock has {count} card.", "The stock has {count} cards.", view.stock),
            ngettext("{count} corner is empty.", "{count} corners are empty.", free)
            if free
            else None,
            pot(view),
        ),
        *map(pile_at, (*SIDES, *opened)),
    )


def board_alt_text(view: PublicView) -> str:
    piles = ngettext(
        "The board. {piles}. {count} card in the stock.",
        "The board. {piles}. {count} cards in the stock.",
        view.stock,
        piles=board_in_words(view.piles),
    )
    return sentences(piles, pot(view))
