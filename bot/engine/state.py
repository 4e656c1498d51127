"""A position with nothing hidden, and the deal that makes the first one."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.cards import KING, QUEEN, Card
from bot.engine.moves import CORNERS, PLACES, SIDES, Pile, Piles
from bot.engine.pot import Payment
from bot.engine.rules import HAND_SIZE, Rules
from bot.engine.scoring import Result

_QUEENS = tuple(Card(QUEEN, suit) for suit in "SHCD")


@dataclass(frozen=True, slots=True, repr=False)  # No repr: it would put hands in logs.
class State:
    rules: Rules
    first: int
    hands: tuple[tuple[Card, ...], ...]
    piles: Piles
    stock: tuple[Card, ...]
    """Top first."""
    turn: int | None
    """The seat to move; None in Speed Kings and after the end."""
    turn_number: int = 0
    forced: Card | None = None
    """A card drawn under `chain` that must be played next."""
    acted: bool = False
    """Whether this turn has held a play or pile move."""
    idle: int = 0
    stalled: bool = False
    result: Result | None = None
    payments: tuple[Payment, ...] = ()
    """Into the pot, in order. There are none except under chips."""

    @property
    def players(self) -> int:
        return len(self.hands)


def lay_out(rules: Rules, players: int, deck: Sequence[Card], first: int) -> State:
    """Deal the hands and the sides. The first turn has not opened yet."""
    stock = deque([card for card in deck if card not in _QUEENS] if rules.queens else deck)
    hands = tuple(tuple(stock.popleft() for _ in range(HAND_SIZE)) for _ in range(players))
    piles: list[Pile] = [() for _ in PLACES]
    corners = iter(CORNERS)
    for side in SIDES:
        while not piles[side]:
            card = _QUEENS[side] if rules.queens else stock.popleft()
            if card.is_joker:
                stock.append(card)
            elif card.rank != KING:
                piles[side] = (card,)
            else:
                piles[next(corners)] = (card,)
                if rules.gaps:
                    break
    return State(rules, first, hands, tuple(piles), tuple(stock), None if rules.speed else first)
