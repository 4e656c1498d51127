"""Cards, the deck, and which card fits on which."""

from typing import NamedTuple

ACE, QUEEN, KING = 1, 12, 13
RANK_LETTERS = "A23456789TJQK"
SUITS = "SHDC"


class Card(NamedTuple):
    """A card. A joker has rank 0 in the hand; once played it has a rank and suit `R` or `B`."""

    rank: int
    suit: str

    @property
    def red(self) -> bool:
        return self.suit in ("H", "D", "R")

    @property
    def is_joker(self) -> bool:
        return self.suit in ("", "R", "B")

    @property
    def held(self) -> "Card":
        """The card as it was in the hand, before a joker took an identity."""
        return JOKER if self.is_joker else self

    def fits_on(self, top: "Card") -> bool:
        return self.rank + 1 == top.rank and self.red != top.red

    def __str__(self) -> str:
        if not self.rank:
            return "JK"
        face = RANK_LETTERS[self.rank - 1] + self.suit
        return f"JK={face}" if self.is_joker else face


JOKER = Card(0, "")
_PACK = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))
JOKER_IDENTITIES = tuple(Card(rank, colour) for rank in range(ACE, KING + 1) for colour in "RB")
CARDS_BY_NOTATION = {str(card): card for card in (*_PACK, JOKER, *JOKER_IDENTITIES)}


def joker_as(rank: int, *, red: bool) -> Card:
    return Card(rank, "R" if red else "B")


def full_deck(*, jokers: bool = False) -> tuple[Card, ...]:
    """Every card, unshuffled."""
    return (*_PACK, JOKER, JOKER) if jokers else _PACK


def hand_order(card: Card) -> tuple[int, bool, str]:
    """Sort key for a hand: high to low, as piles are built, with jokers last."""
    return -card.rank, card.red, card.suit
