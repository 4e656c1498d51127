"""The pot of a round that is scored in chips."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto


class PaidFor(Enum):
    DEAL = auto()
    NO_PLAY = auto()
    """A turn that ended with no play or pile move."""
    DRAW = auto()
    """A draw in Speed Kings."""
    CARDS_LEFT = auto()


@dataclass(frozen=True, slots=True)
class Payment:
    turn: int
    """As events count turns. The deal is paid in the first, and the cards left in the last."""
    seat: int
    reason: PaidFor
    chips: int = 1


def paid_by_seat(payments: Iterable[Payment], players: int) -> tuple[int, ...]:
    paid = [0] * players
    for payment in payments:
        paid[payment.seat] += payment.chips
    return tuple(paid)
