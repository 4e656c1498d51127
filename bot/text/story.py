"""The latest turns, told in words."""

from collections.abc import Sequence
from itertools import groupby

from bot.engine.events import Drew, Event, Moved, Passed, Played
from bot.tables.model import Happening, TableFacts
from bot.text.cards import card_name, series
from bot.text.seats import name

_LONGEST_STORY = 800
_LONGEST_TURN = 14
_NOTES = {
    Happening.TIMED_OUT: "⏰ {} ran out of time.",
    Happening.REPLACED: "⏰ {} ran out of time again, so a computer took the seat.",
    Happening.LEFT: "{} left, so a computer took the seat.",
    Happening.RETURNED: "{} took the seat back.",
    Happening.UNDID: "↩ {} took back a move (undo).",
}


def story(table: TableFacts, events: Sequence[Event], since: int, reader: int | None) -> str:
    """A line for each turn in `events`, and each note from turn `since` on, oldest first."""

    def who(seat: int) -> str:
        return "**You**" if seat == reader else f"**{name(table, seat)}**"

    told = [
        (note.turn, _NOTES[note.what].format(who(note.seat)))
        for note in reversed(dict.fromkeys(reversed(table.notes)))
        if note.turn >= since
    ]
    for turn, group in groupby(events, key=lambda event: event.turn):
        first, *_ = happened = list(group)
        if isinstance(first, Drew) and first.dealt:
            told.append((turn, _deal(happened)))
        else:
            told.append((turn, f"{who(first.seat)} {_turn(happened)}."))
    rows = [row for _, row in sorted(told, key=lambda entry: entry[0])]
    while len(rows) > 1 and sum(map(len, rows)) > _LONGEST_STORY:
        del rows[0]
    return "\n".join(rows)


def _deal(events: Sequence[Event]) -> str:
    own = [card_name(event.card) for event in events if isinstance(event, Drew) and event.card]
    return f"The table dealt a card each{f': yours is {own[0]}' if own else ''}."


def _turn(events: Sequence[Event]) -> str:
    steps: list[str] = []
    for event in events:
        match event:
            case Played(forced=True) if steps:
                steps[-1] = f"drew {card_name(event.card)} and played it {_where(event)}"
            case Played():
                steps.append(f"played {card_name(event.card)} {_where(event)}")
            case Moved():
                onto = f"{card_name(event.onto.held)} ({event.to})"
                steps.append(f"moved the {event.source} pile onto {onto}")
            case Drew():
                steps.append(f"drew {card_name(event.card) if event.card else 'a card'}")
            case Passed():
                steps.append("passed")
    if len(steps) > _LONGEST_TURN:
        steps[: -_LONGEST_TURN + 1] = [f"made {len(steps) - _LONGEST_TURN + 1} moves"]
    return series(steps, "then").replace(" then ", ", then ")


def _where(play: Played) -> str:
    if play.onto:
        return f"on {card_name(play.onto.held)} ({play.to})"
    return f"in the {play.to} corner" if play.to.is_corner else f"on the empty {play.to}"
