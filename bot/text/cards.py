"""Cards, piles and moves in words."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from bot.engine.cards import ACE, KING, Card
from bot.engine.moves import PLACES, Deal, Draw, Move, Pass, Pile, PileMove, Piles, Place, Play
from bot.engine.rules import Rules
from bot.text.language import Phrase, _, cached_by_language, join_and, ngettext, pgettext

_LONGEST_LISTED_RUN = 4
_SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_LETTERS = {ACE: "A", 11: "J", 12: "Q", KING: "K"}
# Black, then red. A colour agrees with its noun in some languages, so each pair is whole.
_COURT = {
    ACE: (Phrase("black Ace"), Phrase("red Ace")),
    11: (Phrase("black Jack"), Phrase("red Jack")),
    12: (Phrase("black Queen"), Phrase("red Queen")),
    KING: (Phrase("black King"), Phrase("red King")),
}
_NUMBER = (Phrase("black {rank}"), Phrase("red {rank}"))
_RANKS = {ACE: Phrase("Ace"), 11: Phrase("Jack"), 12: Phrase("Queen"), KING: Phrase("King")}
_OF_SUIT = {
    "S": Phrase("{rank} of spades"),
    "H": Phrase("{rank} of hearts"),
    "D": Phrase("{rank} of diamonds"),
    "C": Phrase("{rank} of clubs"),
}
_PLACES = (
    # Translators: for a screen reader, these take the place of N, NE and so on in each {place}.
    *(Phrase("north"), Phrase("east"), Phrase("south"), Phrase("west")),
    *(Phrase("north-east"), Phrase("south-east"), Phrase("south-west"), Phrase("north-west")),
)


def kind_name(rank: int, red: bool) -> str:
    """A rank and a colour: `red 7`, `black Queen`."""
    return _COURT.get(rank, _NUMBER)[red](rank=rank)


def card_name(card: Card) -> str:
    if not card.is_joker:
        return f"{_LETTERS.get(card.rank, card.rank)}{_SUITS[card.suit]}"
    return _("Joker ({kind})", kind=kind_name(card.rank, card.red)) if card.rank else _("Joker")


def _card_in_words(card: Card) -> str:
    if card.is_joker:
        return card_name(card)
    return _OF_SUIT[card.suit](rank=_RANKS[card.rank]() if card.rank in _RANKS else card.rank)


@dataclass(frozen=True, slots=True)
class Spelling:
    """How cards and places are written: in signs to be seen, or in words to be read aloud."""

    card: Callable[[Card], str]
    place: Callable[[Place], str]


SIGNS = Spelling(card_name, str)
WORDS = Spelling(_card_in_words, lambda place: _PLACES[place]())


def spelled_list(cards: Iterable[Card], spell: Spelling) -> str:
    return card_list(cards) if spell is SIGNS else join_and(map(spell.card, cards))


def card_list(cards: Iterable[Card]) -> str:
    return " ".join(map(card_name, cards))


def card_count(cards: int) -> str:
    return ngettext("{count} card", "{count} cards", cards)


def point_count(points: int) -> str:
    return ngettext("{count} point", "{count} points", points)


def chip_count(chips: int) -> str:
    return ngettext("{count} chip", "{count} chips", chips)


def cost(rules: Rules, penalty: int) -> str:
    """What a round cost a seat."""
    if rules.scoring.highest_wins:
        return ngettext("paid {count} chip", "paid {count} chips", penalty)
    return point_count(penalty)


def score(rules: Rules, total: int) -> str:
    """What a seat has towards the match."""
    if rules.scoring.highest_wins:
        return ngettext("{count} chip won", "{count} chips won", total)
    return point_count(total)


def pile_name(pile: Pile) -> str:
    """A pile by the two cards that matter, its base and its top."""
    if not pile:
        return pgettext("pile", "empty")
    if len(pile) == 1:
        return card_name(pile[0])
    return f"{card_name(pile[0])}{' ' if len(pile) == 2 else '…'}{card_name(pile[-1])}"


@cached_by_language
def board_in_words(piles: Piles) -> str:
    return "; ".join(f"{place} {pile_name(piles[place])}" for place in PLACES)


def move_name(move: Move, piles: Piles, spell: Spelling = SIGNS) -> str:
    """A legal move. In signs, it is short enough for a button."""
    name, place = spell.card, spell.place
    match move:
        case Play(card, to) if card.is_joker and not piles[to]:
            kind = kind_name(card.rank, card.red)
            return _("Joker as {kind} · {place}", kind=kind, place=place(to))
        case Play(card, to):
            return _play_name(name(card), to, piles, spell)
        case PileMove(source, to):
            pile, top = place(source), name(piles[to][-1])
            return _("{source} pile on {top} · {place}", source=pile, top=top, place=place(to))
        case Draw():
            return _("Draw")
        case Pass():
            return _("Pass")
        case Deal():
            return _("Deal")


def run_name(run: Sequence[Play], piles: Piles) -> str:
    """A long run is named like a pile, by its first and last cards."""
    cards = tuple(play.card for play in run)
    listed = pile_name(cards) if len(cards) > _LONGEST_LISTED_RUN else card_list(cards)
    return _play_name(listed, run[0].to, piles, SIGNS)


def short_run_name(run: Sequence[Play], piles: Piles) -> str:
    cards, to = tuple(play.card for play in run), run[0].to
    listed = pile_name(cards) if len(cards) > 2 else card_list(cards)
    if to.is_corner and not piles[to]:
        return _("{card} → corner", card=listed)
    return f"{listed} → {to}"


def _play_name(card: str, to: Place, piles: Piles, spell: Spelling) -> str:
    place = spell.place(to)
    if piles[to]:
        return _("{card} on {top} · {place}", card=card, top=spell.card(piles[to][-1]), place=place)
    if to.is_corner:
        return _("{card} to corner · {place}", card=card, place=place)
    return _("{card} to empty side · {place}", card=card, place=place)


def short_move_name(move: Move, piles: Piles) -> str:
    """Three fit across a phone, and none changes while the move stays legal."""
    match move:
        case Play(card, to) if card.is_joker and not piles[to]:
            return _(
                "Joker: {kind}", kind=_NUMBER[card.red](rank=_LETTERS.get(card.rank, card.rank))
            )
        case Play(card, to) if to.is_corner and not piles[to]:
            return _("{card} → corner", card=card_name(card))
        case Play(card, to):
            return f"{card_name(card)} → {to}"
        case PileMove(source, to):
            return f"{source} → {to}"
    return move_name(move, piles)
