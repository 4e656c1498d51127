"""What a move did, in enough detail to tell it in words."""

from dataclasses import dataclass

from bot.engine.cards import Card
from bot.engine.moves import Place


@dataclass(frozen=True, slots=True)
class Played:
    turn: int
    seat: int
    card: Card
    to: Place
    onto: Card | None
    forced: bool


@dataclass(frozen=True, slots=True)
class Moved:
    turn: int
    seat: int
    source: Place
    to: Place
    base: Card
    onto: Card


@dataclass(frozen=True, slots=True)
class Drew:
    """`card` is None in every view but the drawer's. `dealt` marks a Speed Kings deal."""

    turn: int
    seat: int
    card: Card | None
    dealt: bool = False


@dataclass(frozen=True, slots=True)
class Passed:
    turn: int
    seat: int


Event = Played | Moved | Drew | Passed
"""`turn` counts the round's turns from 0. In Speed Kings each entry is a turn of its own."""
