"""Exact search of one turn: the shortest way out, and the chance of finding one by luck."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.legality import distinct_moves, pile_moves, plays
from bot.engine.moves import CORNERS, SIDES, PileMove, Piles, Play

BoardMove = Play | PileMove
Hand = tuple[Card, ...]


class Analysis(NamedTuple):
    shortest: tuple[BoardMove, ...] | None
    """A way to play the whole hand without drawing, or None if there is none."""
    luck: Fraction
    """The chance of going out by random presses, under the kindest meaning of "random"."""


class _Value(NamedTuple):
    moves_to_go: int
    chances: tuple[Fraction, ...]
    """One for each of `_ways_to_press`."""


_OUT = _Value(0, (Fraction(1),) * 3)


def analyse(hand: Hand, piles: Piles) -> Analysis:
    """It is given the hand and the board alone, so no unseen card can decide the answer."""
    known: dict[Hashable, _Value | None] = {}
    start = _value(hand, piles, known)
    if start is None:
        return Analysis(None, Fraction(0))
    line: list[BoardMove] = []
    for left in reversed(range(start.moves_to_go)):
        for move in _moves(hand, piles):
            value = _value(*_after(hand, piles, move), known)
            if value and value.moves_to_go == left:
                line.append(move)
                hand, piles = _after(hand, piles, move)
                break
    return Analysis(tuple(line), max(start.chances))


def _value(hand: Hand, piles: Piles, known: dict[Hashable, _Value | None]) -> _Value | None:
    """None if the hand cannot go out from here."""
    if not hand:
        return _OUT
    key = _shape(hand, piles)
    if key not in known:
        moves = _moves(hand, piles)
        values = ((move, _value(*_after(hand, piles, move), known)) for move in moves)
        good = {move: value for move, value in values if value}
        known[key] = _combine(good, _ways_to_press(moves, piles)) if good else None
    return known[key]


def _combine(good: dict[BoardMove, _Value], ways: Sequence[dict[BoardMove, int]]) -> _Value:
    chances = (
        sum((weights.get(move, 0) * v.chances[way] for move, v in good.items()), Fraction(0))
        / sum(weights.values())
        for way, weights in enumerate(ways)
    )
    return _Value(1 + min(value.moves_to_go for value in good.values()), tuple(chances))


def _ways_to_press(moves: Sequence[BoardMove], piles: Piles) -> list[dict[BoardMove, int]]:
    """Weights for picking any legal move, any move on screen, or any control on screen.

    The screen offers only the first empty place, and has the plays to an empty side in one menu.
    """
    distinct = distinct_moves(moves, piles)
    shown = [move for move in moves if move in distinct]
    menu = [move for move in shown if not (piles[move.to] or move.to.is_corner)]
    return [
        dict.fromkeys(moves, 1),
        dict.fromkeys(shown, 1),
        {move: 1 if move in menu else len(menu) or 1 for move in shown},
    ]


def _moves(hand: Hand, piles: Piles) -> list[BoardMove]:
    return [*plays(hand, piles), *pile_moves(piles)]


def _after(hand: Hand, piles: Piles, move: BoardMove) -> tuple[Hand, Piles]:
    changed = list(piles)
    if isinstance(move, Play):
        changed[move.to] += (move.card,)
        return tuple(card for card in hand if card != move.card), tuple(changed)
    changed[move.to] += changed[move.source]
    changed[move.source] = ()
    return hand, tuple(changed)


def _shape(hand: Hand, piles: Piles) -> Hashable:
    """Equal for positions that differ only in suits of one colour, or in where the piles lie."""

    def ends(places: Sequence[int]) -> Hashable:
        laid = filter(None, (piles[place] for place in places))
        return tuple(sorted((pile[0].rank, pile[0].red, len(pile)) for pile in laid))

    return tuple(sorted((card.rank, card.red) for card in hand)), ends(SIDES), ends(CORNERS)
