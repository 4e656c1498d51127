"""Makes a day's puzzle from its date, the same on every machine."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from itertools import chain
from random import Random

from bot.engine.cards import full_deck
from bot.engine.legality import legal_moves
from bot.engine.moves import DRAW, Entry, Move, PileMove, Play
from bot.engine.records import Record
from bot.engine.rounds import Round, replay
from bot.engine.rules import DrawRule, Rules
from bot.engine.views import SeatView, seat_view
from bot.features.puzzles.rules.search import analyse
from bot.players import bitset, easy

FEWEST_CARDS, MOST_CARDS = 7, 10
MOST_LUCK = Fraction(1, 4)
# Under this rule a draw ends the turn, so the stock can play no part in going out.
_RULES = Rules(draw=DrawRule.END)
_CHANCE_OF_MOVING = 0.6


@dataclass(frozen=True, slots=True, repr=False)
class Puzzle:
    start: Round
    """The seat to move can go out this turn."""
    solution: tuple[Move, ...]

    @property
    def seat(self) -> int:
        return self.start.state.turn or 0

    def view_after(self, moves: tuple[Move, ...]) -> SeatView:
        """Raises `IllegalMove`."""
        round_ = self.start
        for move in moves:
            round_ = round_.after(Entry(self.seat, move))
        return seat_view(round_, self.seat)


def generate(day: date) -> Puzzle:
    """The first position that qualifies, in rounds played at random from the day's seed."""
    rng = Random(day.toordinal())
    while True:
        for position in _turns(rng):
            if puzzle := _as_puzzle(position):
                return puzzle


def _turns(rng: Random) -> Iterator[Round]:
    """The start of each turn of one round, in which both players hold cards back.

    Python keeps the results of `random()` from version to version, but not those of `shuffle` or
    `choice`, so only that is used.
    """
    deck = sorted(full_deck(), key=lambda _card: rng.random())
    round_ = replay(Record(_RULES, 2, tuple(deck)))
    while round_.state.stock:
        yield round_
        seat = round_.state.turn or 0
        while (held := len(round_.state.hands[seat])) >= FEWEST_CARDS:
            moves = sorted((m for m in legal_moves(round_.state, seat) if m != DRAW), key=str)
            if not moves or (held < MOST_CARDS and rng.random() > _CHANCE_OF_MOVING):
                break
            round_ = round_.after(Entry(seat, moves[int(rng.random() * len(moves))]))
        round_ = round_.after(Entry(seat, DRAW))


def _as_puzzle(position: Round) -> Puzzle | None:
    state = position.state
    seat = state.turn or 0
    hand = state.hands[seat]
    table = bitset.from_cards(chain.from_iterable(state.piles))
    # The quick tests come first, and spare the search nearly every position.
    if len(hand) > MOST_CARDS or not bitset.goes_out(table, bitset.from_cards(hand, table)):
        return None
    if isinstance(easy.plan(seat_view(position, seat))[-1], Play | PileMove):
        return None
    shortest, luck = analyse(hand, state.piles)
    return Puzzle(position, shortest) if shortest and luck <= MOST_LUCK else None
