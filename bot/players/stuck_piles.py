"""The pile that stays where it is because a card is kept back: a reason in hints and reviews."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.moves import SIDES, Place
from bot.players.draft import Draft


class StuckPile(NamedTuple):
    """`card` could be played, and the pile at `place` could then move onto it."""

    card: Card
    place: Place
    after_moves: bool
    """Whether that is so only after the turn's moves, and not yet on the board that is shown."""


def stuck_pile(after: Draft, kept: Sequence[Card]) -> StuckPile | None:
    """A pile that one of these cards would free after the draft, and if possible before it too."""
    shown = set(_freed(Draft(after.view), kept))
    found = [
        StuckPile(card, place, (card, place) not in shown) for card, place in _freed(after, kept)
    ]
    return min(found, key=lambda stuck: stuck.after_moves, default=None)


def _freed(draft: Draft, cards: Sequence[Card]) -> Iterator[tuple[Card, Place]]:
    for play in draft.plays(*cards):
        for side in SIDES:
            pile = draft.piles[side]
            if pile and pile[0].fits_on(play.card) and not draft.starts_side(play):
                yield play.card.held, side
