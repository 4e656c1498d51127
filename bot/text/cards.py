"""Cards, piles and moves in words."""

from collections.abc import Iterable, Sequence

from bot.engine.cards import ACE, KING, Card
from bot.engine.moves import PLACES, Deal, Draw, Move, Pass, Pile, PileMove, Piles, Play

_SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_LETTERS = {ACE: "A", 11: "J", 12: "Q", KING: "K"}
_COURT = {ACE: "Ace", 11: "Jack", 12: "Queen", KING: "King"}


def kind_name(rank: int, red: bool) -> str:
    """A rank and a colour: `red 7`, `black Queen`."""
    return f"{'red' if red else 'black'} {_COURT.get(rank, rank)}"


def card_name(card: Card) -> str:
    if not card.is_joker:
        return f"{_LETTERS.get(card.rank, card.rank)}{_SUITS[card.suit]}"
    return f"Joker ({kind_name(card.rank, card.red)})" if card.rank else "Joker"


def card_list(cards: Iterable[Card]) -> str:
    return " ".join(map(card_name, cards))


def pile_name(pile: Pile) -> str:
    """A pile by the two cards that matter, its base and its top."""
    if not pile:
        return "empty"
    if len(pile) == 1:
        return card_name(pile[0])
    return f"{card_name(pile[0])}{' ' if len(pile) == 2 else '…'}{card_name(pile[-1])}"


def board_in_words(piles: Piles) -> str:
    return "; ".join(f"{place} {pile_name(piles[place])}" for place in PLACES)


def move_name(move: Move, piles: Piles) -> str:
    """A legal move, short enough for a button."""
    match move:
        case Play(card, to) if piles[to]:
            return f"{card_name(card.held)} on {card_name(piles[to][-1])} · {to}"
        case Play(card, to) if card.is_joker:
            return f"Joker as {kind_name(card.rank, card.red)} · {to}"
        case Play(card, to):
            return f"{card_name(card)} to {'corner' if to.is_corner else 'empty side'} · {to}"
        case PileMove(source, to):
            return f"{source} pile on {card_name(piles[to][-1])} · {to}"
        case Draw():
            return "Draw"
        case Pass():
            return "Pass"
        case Deal():
            return "Deal"


def short_move_name(move: Move, piles: Piles) -> str:
    """For Speed Kings: three fit across a phone, and none changes while the move stays legal."""
    match move:
        case Play(card, to) if piles[to]:
            return f"{card_name(card.held)} → {to}"
        case Play(card, to) if card.is_joker:
            return f"Joker: {'red' if card.red else 'black'} {_LETTERS.get(card.rank, card.rank)}"
        case Play(card, to):
            return f"{card_name(card)} → {'corner' if to.is_corner else to}"
        case PileMove(source, to):
            return f"{source} → {to}"
    return move_name(move, piles)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def series(items: Sequence[str], conjunction: str = "and") -> str:
    """`a, b and c`."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"
