"""A replay's moves as a list."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.engine.events import Drew, Event
from bot.features.replays.rules import Step
from bot.tables.model import TableFacts
from bot.text.cards import WORDS
from bot.text.panel import lines
from bot.text.story import story


def move_list(table: TableFacts, steps: Sequence[Step], reader: int | None) -> str:
    """A numbered line for each move. Like the picture, it names no card that was drawn."""
    table, view = replace(table, seat_events=()), replace(steps[-1].after, payments=())
    told = (story(table, view, events, 0, reader, WORDS) for events in _by_line(steps))
    return lines(*(f"{number}. {line}" for number, line in enumerate(told, 1)))


def _by_line(steps: Sequence[Step]) -> Iterator[Sequence[Event]]:
    """A deal to everyone is told as one."""
    for step in steps:
        if any(isinstance(event, Drew) and event.dealt for event in step.events):
            yield step.events
        else:
            yield from ([event] for event in step.events)
