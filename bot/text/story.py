"""The latest turns, told in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.engine.events import Drew, Event, Moved, Passed, Played
from bot.engine.pot import PaidFor
from bot.engine.views import PublicView
from bot.tables.model import SeatEventKind, TableFacts
from bot.text.cards import SIGNS, Spelling, card_list
from bot.text.language import Phrase, _, cached_by_language, join_and, ngettext
from bot.text.panel import lines, sentences
from bot.text.seats import name

_LONGEST_STORY = 800
_LONGEST_TURN = 14
_MOST_NAMED = 3
# About someone else, and about the reader.
_SEAT_EVENTS = {
    SeatEventKind.TIMED_OUT: (
        Phrase("⏰ **{name}** ran out of time."),
        Phrase("⏰ **You** ran out of time."),
    ),
    SeatEventKind.REPLACED: (
        Phrase("⏰ **{name}** ran out of time, so a computer took the seat."),
        Phrase("⏰ **You** ran out of time, so a computer took the seat."),
    ),
    SeatEventKind.IDLED: (
        Phrase("⏰ **{name}** stopped playing, so a computer took the seat."),
        Phrase("⏰ **You** stopped playing, so a computer took the seat."),
    ),
    SeatEventKind.LEFT: (
        Phrase("**{name}** left, so a computer took the seat."),
        Phrase("**You** left, so a computer took the seat."),
    ),
    SeatEventKind.BARRED: (
        Phrase("**{name}** cannot play in this server just now, so a computer took the seat."),
        Phrase("**You** could not play in this server, so a computer took the seat."),
    ),
    SeatEventKind.RETURNED: (
        Phrase("**{name}** took the seat back."),
        Phrase("**You** took the seat back."),
    ),
    SeatEventKind.UNDID: (
        Phrase("↩ **{name}** took back a move (undo)."),
        Phrase("↩ **You** took back a move (undo)."),
    ),
}
# Translators: {moves} is a list of the phrases from this file, such as "drew a card", which serve
# both sentences. If verbs would differ, write "**{name}**: {moves}." and use nouns.
_TURN = (Phrase("**{name}** {moves}."), Phrase("**You** {moves}."))


def story(
    table: TableFacts,
    view: PublicView,
    events: Sequence[Event],
    since: int,
    reader: int | None,
    spell: Spelling = SIGNS,
) -> str:
    """A line for each turn in `events`, and each seat event from turn `since` on, oldest first."""
    told = _opening(view, since) + _seat_events(table, since, reader)
    for turn, happened in _turns(events):
        seat = happened[0].seat
        if _is_deal(happened):
            told.append((turn, _deal(table, happened, reader, spell)))
        else:
            said = _TURN[seat == reader](name=name(table, seat), moves=_moves(happened, spell))
            told.append((turn, sentences(said, _paid(view, turn))))
    rows = _in_order(told)
    while len(rows) > 1 and sum(map(len, rows)) > _LONGEST_STORY:
        del rows[0]
    return lines(*rows)


def recap(
    table: TableFacts, view: PublicView, events: Sequence[Event], since: int, reader: int | None
) -> str:
    """The story for beside a picture: the latest turn in brief, and what the reader drew.

    What became of the seats is told from turn `since` on, as no picture shows it.
    """
    told = _opening(view, view.turn_number - 1) + _seat_events(table, since, reader)
    turns = list(_turns(events))
    in_own_turn = events and (events[-1].turn, events[-1].seat) == (view.turn_number, reader)
    for turn, happened in turns[-2 if in_own_turn else -1 :]:
        said = None
        if _is_deal(happened):
            said = _deal(table, happened, reader, SIGNS)
        elif (seat := happened[0].seat) != reader:
            said = _TURN[False](name=name(table, seat), moves=_brief(tuple(happened)))
        elif own := [e for e in happened if isinstance(e, Drew) or getattr(e, "forced", False)]:
            said = _TURN[True](moves=_moves(own, SIGNS))
        elif _paid(view, turn):
            said = _TURN[True](moves=_moves(happened, SIGNS))
        told.append((turn, sentences(said, _paid(view, turn))))
    return lines(*_in_order(told))


def _opening(view: PublicView, since: int) -> list[tuple[int, str]]:
    paid = view.payments and since <= 0
    return [(-1, _("🪙 Everyone paid a chip for the deal."))] if paid else []


def _paid(view: PublicView, turn: int) -> str | None:
    """The ending tells what the cards left cost."""
    reasons = {payment.reason for payment in view.payments_in(turn)}
    return _("🪙 That cost a chip.") if reasons & {PaidFor.NO_PLAY, PaidFor.DRAW} else None


def _seat_events(table: TableFacts, since: int, reader: int | None) -> list[tuple[int, str]]:
    return [
        (event.turn, _SEAT_EVENTS[event.what][event.seat == reader](name=name(table, event.seat)))
        for event in reversed(dict.fromkeys(reversed(table.seat_events)))
        if event.turn >= since
    ]


def _turns(events: Sequence[Event]) -> Iterator[tuple[int, list[Event]]]:
    return ((turn, list(group)) for turn, group in groupby(events, key=lambda event: event.turn))


def _in_order(told: Sequence[tuple[int, str]]) -> list[str]:
    return [row for _turn, row in sorted(told, key=lambda entry: entry[0])]


def _is_deal(events: Sequence[Event]) -> bool:
    return isinstance(events[0], Drew) and events[0].dealt


def _deal(table: TableFacts, events: Sequence[Event], reader: int | None, spell: Spelling) -> str:
    if len(events) == len(table.seats):
        dealt = _("The table dealt a card each.")
    else:
        takers = join_and(name(table, event.seat) for event in events)
        dealt = _("The table dealt the last of the stock, to {names}.", names=takers)
    own = [e.card for e in events if isinstance(e, Drew) and e.card and e.seat == reader]
    return sentences(dealt, _("Yours is {card}.", card=spell.card(own[0])) if own else None)


@cached_by_language
def _brief(events: tuple[Event, ...]) -> str:
    played = [event.card for event in events if isinstance(event, Played)]
    piles = sum(isinstance(event, Moved) for event in events)
    steps = [_("played {cards}", cards=card_list(played))] if played else []
    if len(played) > _MOST_NAMED:
        steps = [ngettext("played {count} card", "played {count} cards", len(played))]
    if piles:
        steps.append(ngettext("moved {count} pile", "moved {count} piles", piles))
    if not steps:
        return _("passed") if isinstance(events[-1], Passed) else _("drew a card")
    return join_and(steps)


def _moves(events: Sequence[Event], spell: Spelling) -> str:
    steps: list[str] = []
    for event in events:
        match event:
            case Played(forced=True) if steps:
                steps[-1] = _play(event, _DREW_AND_PLAYED, spell)
            case Played():
                steps.append(_play(event, _PLAYED, spell))
            case Moved(onto=onto):
                source, to = spell.place(event.source), spell.place(event.to)
                moved = Phrase("moved the {source} pile onto {top} ({place})")
                steps.append(moved(source=source, top=spell.card(onto), place=to))
            case Drew(card=card):
                steps.append(_("drew {card}", card=spell.card(card)) if card else _("drew a card"))
            case Passed():
                steps.append(_("passed"))
    if len(steps) > _LONGEST_TURN:
        skipped = len(steps) - _LONGEST_TURN + 1
        steps[:skipped] = [ngettext("made {count} move", "made {count} moves", skipped)]
    *earlier, last = steps
    return _("{moves}, then {last}", moves=", ".join(earlier), last=last) if earlier else last


# On a card, in a corner, and on an empty side.
_PLAYED = (
    Phrase("played {card} on {top} ({place})"),
    Phrase("played {card} in the {place} corner"),
    Phrase("played {card} on the empty {place} side"),
)
_DREW_AND_PLAYED = (
    Phrase("drew {card} and played it on {top} ({place})"),
    Phrase("drew {card} and played it in the {place} corner"),
    Phrase("drew {card} and played it on the empty {place} side"),
)


def _play(play: Played, phrases: tuple[Phrase, Phrase, Phrase], spell: Spelling) -> str:
    on_card, in_corner, on_side = phrases
    phrase = on_card if play.onto else in_corner if play.to.is_corner else on_side
    top = spell.card(play.onto) if play.onto else ""
    return phrase(card=spell.card(play.card), top=top, place=spell.place(play.to))
