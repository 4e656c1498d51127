"""Runs: cards that go one after another on a pile, played with one press."""

from collections.abc import Iterable, Sequence

from bot.engine.cards import Card
from bot.engine.legality import distinct_moves
from bot.engine.moves import Play
from bot.engine.views import SeatView

Run = tuple[Play, ...]
"""Two or more plays to one place."""


def runs_in(view: SeatView) -> list[Run]:
    """The longest run from each play, highest first, without those that are part of another.

    Cards of one rank and colour play alike, so the first stands for both. A joker is too dear to
    be spent in passing, and a drawn card cannot be taken back, so neither is in any run.
    """
    if view.forced:
        return []
    cards = [card for card in view.hand if not card.is_joker]
    plays = [m for m in distinct_moves(view.legal, view.public.piles) if isinstance(m, Play)]
    runs: list[Run] = []
    for first in (play for card in cards for play in plays if play.card == card):
        is_new = not any(_alike(first, play) for run in runs for play in run)
        if is_new and len(run := _run_from(first, cards)) > 1:
            runs.append(run)
    return runs


def run_of(first: Play, cards: Iterable[Card]) -> Run:
    return (first, *(Play(card, first.to) for card in cards))


def _run_from(first: Play, high_to_low: Sequence[Card]) -> Run:
    cards = [first.card]
    for card in high_to_low:
        if card.fits_on(cards[-1]):
            cards.append(card)
    return run_of(first, cards[1:])


def _alike(one: Play, other: Play) -> bool:
    return (one.to, one.card.rank, one.card.red) == (other.to, other.card.rank, other.card.red)
