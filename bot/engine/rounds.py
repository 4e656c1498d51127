"""A round: its record, the position that the record gives, and all that happened on the way."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.engine.cards import full_deck
from bot.engine.events import Event
from bot.engine.moves import Entry
from bot.engine.records import Record
from bot.engine.rules import Rules
from bot.engine.state import State
from bot.engine.turns import apply, deal


@dataclass(frozen=True, slots=True, repr=False)
class Round:
    opening: Record
    """The record before any move."""
    moves: tuple[Entry, ...]
    state: State
    events: tuple[Event, ...]

    @property
    def record(self) -> Record:
        return replace(self.opening, moves=self.moves)

    def after(self, entry: Entry) -> "Round":
        """The round one move on. Raises `IllegalMove`."""
        state, events = apply(self.state, entry)
        return Round(self.opening, (*self.moves, entry), state, self.events + events)


def new_round(rules: Rules, players: int, rng: random.Random, first: int = 0) -> Round:
    """Shuffle and deal."""
    deck = list(full_deck(jokers=rules.jokers))
    rng.shuffle(deck)
    return replay(Record(rules, players, tuple(deck), first))


def replay_steps(record: Record) -> Iterator[Round]:
    """The round as dealt, then after each move. Raises `IllegalMove` on reaching one."""
    state, events = deal(record.rules, record.players, record.deck, record.first)
    current = Round(replace(record, moves=()), (), state, events)
    yield current
    for entry in record.moves:
        current = current.after(entry)
        yield current


def replay(record: Record) -> Round:
    """The round after the record's last move. Raises `IllegalMove`."""
    *_, last = replay_steps(record)
    return last
