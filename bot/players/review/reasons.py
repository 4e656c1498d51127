"""What sets the better turn apart from the one played: a fact that can be checked on the board."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain

from bot.engine.cards import ACE, JOKER, Card, full_deck
from bot.engine.legality import pile_moves, plays
from bot.engine.moves import SIDES, Place
from bot.engine.views import SeatView
from bot.players.coach import drafted
from bot.players.draft import Draft
from bot.players.levels import Plan
from bot.players.stuck_piles import stuck_pile


class Difference(Enum):
    LEFT_SIDE_EMPTY = auto()
    """The turn played left `place` empty. The better one leaves no side that can come free."""
    LEFT_PILE_TO_MOVE = auto()
    """The same, for a pile at `place` that could move."""
    SPENT_JOKER = auto()
    FREED_PILE = auto()
    """The better turn keeps `card`, which fits, and the pile at `place` could then move onto."""
    GAVE_CARD = auto()
    """The better turn keeps `card`, which another can be played on."""
    SPENT_ACE = auto()
    KEPT_CARD = auto()
    """The better turn plays all that the other did, and `card` too."""
    OTHER_BOARD = auto()
    """The same cards are played, and leave different boards."""
    LAST_TURN = auto()
    """A rival was out, so there was no later turn to keep a card for, or to block for."""


@dataclass(frozen=True, slots=True, repr=False)  # No repr: it would put a hand in logs.
class Explanation:
    difference: Difference
    fitting: tuple[int, int]
    """How many of the unseen cards could be played after the turn played, and the better one."""
    card: Card | None = None
    place: Place | None = None
    after_moves: bool = False
    """Whether what is said of a kept card and `place` is true only after the better moves."""


def reason(view: SeatView, played: Plan, better: Plan) -> Explanation:
    mine, other = drafted(view, played), drafted(view, better)
    fitting = _fitting(mine), _fitting(other)
    if view.public.out:
        return Explanation(Difference.LAST_TURN, fitting)
    if not (_empty_sides(other) or any(pile_moves(other.piles))):
        if empty := _empty_sides(mine):
            return Explanation(Difference.LEFT_SIDE_EMPTY, fitting, place=empty[0])
        if move := next(pile_moves(mine.piles), None):
            return Explanation(Difference.LEFT_PILE_TO_MOVE, fitting, place=move.source)
    kept = _only_in(other, mine)
    if JOKER in kept:
        return Explanation(Difference.SPENT_JOKER, fitting, JOKER)
    if stuck := stuck_pile(other, kept):
        return Explanation(
            Difference.FREED_PILE, fitting, stuck.card, stuck.place, stuck.after_moves
        )
    if kept:
        ace = kept[0].rank == ACE
        return Explanation(Difference.SPENT_ACE if ace else Difference.GAVE_CARD, fitting, kept[0])
    if shed := _only_in(mine, other):
        return Explanation(Difference.KEPT_CARD, fitting, shed[0])
    return Explanation(Difference.OTHER_BOARD, fitting)


def _empty_sides(draft: Draft) -> list[Place]:
    return [side for side in SIDES if not draft.piles[side]]


def _only_in(draft: Draft, other: Draft) -> list[Card]:
    """Cards left in one hand and not the other, highest first. 8♠ and 8♣ count as the same."""
    spare = Counter((card.rank, card.red) for card in draft.hand)
    spare.subtract((card.rank, card.red) for card in other.hand)
    cards = Counter(draft.hand) - Counter(other.hand)
    return sorted((card for card in cards if spare[card.rank, card.red] > 0), reverse=True)


def _fitting(draft: Draft) -> int:
    seen = Counter(card.held for card in chain(draft.hand, *draft.piles))
    unseen = Counter(full_deck(jokers=draft.view.public.rules.jokers)) - seen
    return sum(any(plays([card], draft.piles)) for card in unseen.elements())
