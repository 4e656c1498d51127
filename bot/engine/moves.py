"""The places on the board, the five kinds of move, and their notation."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from bot.engine.cards import CARDS_BY_NOTATION, Card


class Place(IntEnum):
    """A place on the board, and its index in `Piles`."""

    N = 0
    E = 1
    S = 2
    W = 3
    NE = 4
    SE = 5
    SW = 6
    NW = 7

    @property
    def is_corner(self) -> bool:
        return self >= Place.NE

    def __str__(self) -> str:
        return self.name

    def __format__(self, spec: str) -> str:
        return format(self.name, spec)


PLACES = tuple(Place)
SIDES, CORNERS = PLACES[:4], PLACES[4:]

Pile = tuple[Card, ...]
"""Base first, top last."""
Piles = tuple[Pile, ...]


@dataclass(frozen=True, slots=True)
class Play:
    """Play a card from the hand. A joker is given with the identity that it takes."""

    card: Card
    to: Place

    def __str__(self) -> str:
        return f"{self.card}>{self.to}"


@dataclass(frozen=True, slots=True)
class PileMove:
    source: Place
    to: Place

    def __str__(self) -> str:
        return f"{self.source}>{self.to}"


@dataclass(frozen=True, slots=True)
class Draw:
    def __str__(self) -> str:
        return "draw"


@dataclass(frozen=True, slots=True)
class Pass:
    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True, slots=True)
class Deal:
    """Speed Kings: the table gives every seat a card."""

    def __str__(self) -> str:
        return "deal"


Move = Play | PileMove | Draw | Pass | Deal
DRAW, PASS, DEAL = Draw(), Pass(), Deal()


class Entry(NamedTuple):
    """One line of a record. Only `deal` has no seat."""

    seat: int | None
    move: Move

    def __str__(self) -> str:
        return str(self.move) if self.seat is None else f"{self.seat}:{self.move}"


class NotationError(ValueError):
    """Text that is not a card, a move or a record."""


def parse_card(text: str) -> Card:
    try:
        return CARDS_BY_NOTATION[text]
    except KeyError:
        raise NotationError(f"{text!r} is not a card") from None


def parse_move(text: str) -> Move:
    """Read strict notation, such as `7H>N`. See `read_move` for what people type."""
    for word in (DRAW, PASS, DEAL):
        if text == str(word):
            return word
    source, _, target = text.partition(">")
    if target in Place.__members__:
        if source in Place.__members__:
            return PileMove(Place[source], Place[target])
        if source in CARDS_BY_NOTATION:
            return Play(CARDS_BY_NOTATION[source], Place[target])
    raise NotationError(f"{text!r} is not a move")


@lru_cache(maxsize=4096)  # Thousands of open tables then share one object for each entry.
def parse_entry(text: str) -> Entry:
    if text == str(DEAL):
        return Entry(None, DEAL)
    seat, colon, move = text.partition(":")
    if not (colon and len(seat) == 1 and seat in "0123456789"):
        raise NotationError(f"{text!r} does not begin with a seat, as in '0:draw'")
    return Entry(int(seat), parse_move(move))
