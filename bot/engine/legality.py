"""Which moves are legal, and why the others are not."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

from bot.engine.cards import ACE, JOKER, JOKER_IDENTITIES, KING, Card
from bot.engine.moves import (
    CORNERS,
    DEAL,
    DRAW,
    PASS,
    PLACES,
    SIDES,
    Deal,
    Draw,
    Entry,
    Move,
    Pass,
    PileMove,
    Piles,
    Place,
    Play,
)
from bot.engine.rules import DrawRule, Rules
from bot.engine.state import State


class Reason(Enum):
    ROUND_OVER = auto()
    NO_SUCH_SEAT = auto()
    NOT_YOUR_TURN = auto()
    NOT_IN_HAND = auto()
    PLAY_DRAWN_CARD = auto()
    JOKER_NEEDS_IDENTITY = auto()
    CORNER_NEEDS_KING = auto()
    KING_ON_SIDE = auto()
    NOTHING_ON_ACE = auto()
    DOES_NOT_FIT = auto()
    CORNER_STAYS = auto()
    NO_PILE = auto()
    ONTO_ITSELF = auto()
    PILE_TO_EMPTY = auto()
    MUST_PLAY = auto()
    MUST_PLAY_KING = auto()
    STOCK_EMPTY = auto()
    STOCK_EMPTY_IN_SPEED = auto()
    DRAW_IS_AUTOMATIC = auto()
    DRAW_INSTEAD = auto()
    NO_PASS_IN_SPEED = auto()
    NOT_A_PLAYERS_MOVE = auto()


class IllegalMove(Exception):
    """A refused move. Its message is the reason alone, so a log of it shows no card."""

    def __init__(self, reason: Reason, move: Move, piles: Piles) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.move = move
        self.piles = piles

    def __reduce__(self) -> tuple[type["IllegalMove"], tuple[Reason, Move, Piles]]:
        return IllegalMove, (self.reason, self.move, self.piles)


class Obligation(NamedTuple):
    """Why a player may not draw or pass yet, and one move that goes towards it."""

    reason: Reason
    move: Play | PileMove


def misfit(card: Card, to: Place, piles: Piles) -> Reason | None:
    """Why `card` cannot lie on `to`, or None if it can."""
    if pile := piles[to]:
        if card.fits_on(pile[-1]):
            return None
        if card.rank == KING and not to.is_corner:
            return Reason.KING_ON_SIDE
        return Reason.NOTHING_ON_ACE if pile[-1].rank == ACE else Reason.DOES_NOT_FIT
    if to.is_corner:
        return None if card.rank == KING else Reason.CORNER_NEEDS_KING
    return Reason.KING_ON_SIDE if card.rank == KING else None


def plays(cards: Iterable[Card], piles: Piles) -> Iterator[Play]:
    """Every play of these cards, each empty place and joker identity apart."""
    takes: dict[tuple[int, bool], list[Place]] = {}
    for place, pile in zip(PLACES, piles, strict=True):
        if pile:
            takes.setdefault((pile[-1].rank - 1, not pile[-1].red), []).append(place)
    sides = [side for side in SIDES if not piles[side]]
    corners = [corner for corner in CORNERS if not piles[corner]]
    for held in dict.fromkeys(cards):
        for card in JOKER_IDENTITIES if held == JOKER else (held,):
            for place in takes.get((card.rank, card.red), ()):
                yield Play(card, place)
            for place in corners if card.rank == KING else sides:
                yield Play(card, place)


def pile_moves(piles: Piles) -> Iterator[PileMove]:
    for source in SIDES:
        if piles[source]:
            base = piles[source][0]
            for to in PLACES:
                if piles[to] and base.fits_on(piles[to][-1]):
                    yield PileMove(source, to)


def obligation(
    rules: Rules, stalled: bool, hand: Sequence[Card], piles: Piles
) -> Obligation | None:
    """What keeps this hand from drawing or passing. Every such rule is here, and nowhere else."""
    if rules.bars_keeping_kings:
        for play in plays([card for card in hand if card.rank == KING], piles):
            return Obligation(Reason.MUST_PLAY_KING, play)
    if rules.bars_holding_back(stalled):
        moves: Iterator[Play | PileMove] = chain(plays(hand, piles), pile_moves(piles))
        for move in moves:
            return Obligation(Reason.MUST_PLAY, move)
    return None


def closing_move(rules: Rules, stock: int) -> Draw | Pass | None:
    """What a player who is done may do. In Speed Kings, nothing once the stock is empty."""
    if rules.speed:
        return DRAW if stock else None
    return DRAW if stock and rules.draw != DrawRule.START else PASS


def legal_moves(state: State, seat: int) -> tuple[Move, ...]:
    if state.result or not (state.rules.speed or seat == state.turn):
        return ()
    if state.forced:
        return tuple(plays([state.forced], state.piles))
    moves: list[Move] = [*plays(state.hands[seat], state.piles), *pile_moves(state.piles)]
    closer = closing_move(state.rules, len(state.stock))
    if closer and not (moves and _obligation_of(state, seat)):
        moves.append(closer)
    return tuple(moves)


def legal_entries(state: State) -> tuple[Entry, ...]:
    """Every entry that could come next in the record."""
    entries = [Entry(s, move) for s in range(state.players) for move in legal_moves(state, s)]
    if state.rules.speed and not state.result:
        entries.append(Entry(None, DEAL))
    return tuple(entries)


def objection(state: State, entry: Entry) -> Reason | None:
    """Why the entry is illegal, or None if it is legal."""
    seat, move = entry
    if state.result:
        return Reason.ROUND_OVER
    if isinstance(move, Deal):
        return None if state.rules.speed and seat is None else Reason.NOT_A_PLAYERS_MOVE
    if seat is None or not 0 <= seat < state.players:
        return Reason.NO_SUCH_SEAT
    if not state.rules.speed and seat != state.turn:
        return Reason.NOT_YOUR_TURN
    if state.forced and not (isinstance(move, Play) and move.card.held == state.forced):
        return Reason.PLAY_DRAWN_CARD
    if isinstance(move, Play):
        return _play_objection(move, state.hands[seat], state.piles)
    if isinstance(move, PileMove):
        return _pile_objection(move, state.piles)
    return _closing_objection(state, seat, move)


def _play_objection(move: Play, hand: Sequence[Card], piles: Piles) -> Reason | None:
    if move.card.held not in hand:
        return Reason.NOT_IN_HAND
    return Reason.JOKER_NEEDS_IDENTITY if move.card == JOKER else misfit(move.card, move.to, piles)


def _pile_objection(move: PileMove, piles: Piles) -> Reason | None:
    if move.source.is_corner:
        return Reason.CORNER_STAYS
    if not piles[move.source]:
        return Reason.NO_PILE
    if move.source == move.to:
        return Reason.ONTO_ITSELF
    if not piles[move.to]:
        return Reason.PILE_TO_EMPTY
    return misfit(piles[move.source][0], move.to, piles)


def _closing_objection(state: State, seat: int, move: Draw | Pass) -> Reason | None:
    if move == closing_move(state.rules, len(state.stock)):
        owed = _obligation_of(state, seat)
        return owed.reason if owed else None
    if move == PASS:
        return Reason.NO_PASS_IN_SPEED if state.rules.speed else Reason.DRAW_INSTEAD
    if state.stock:
        return Reason.DRAW_IS_AUTOMATIC
    return Reason.STOCK_EMPTY_IN_SPEED if state.rules.speed else Reason.STOCK_EMPTY


def _obligation_of(state: State, seat: int) -> Obligation | None:
    return obligation(state.rules, state.stalled, state.hands[seat], state.piles)


def distinct_moves(moves: Iterable[Move], piles: Piles) -> tuple[Move, ...]:
    """Drop the plays that differ from an earlier one only in which empty place they take."""
    kept: dict[object, Move] = {}
    for move in moves:
        to_empty = isinstance(move, Play) and not piles[move.to]
        kept.setdefault(move.card if isinstance(move, Play) and to_empty else move, move)
    return tuple(kept.values())
