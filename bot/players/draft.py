"""A turn in the making: real cards on real piles, and the moves so far."""

import copy
from collections.abc import Iterator
from itertools import chain

from bot.engine.cards import JOKER, Card
from bot.engine.legality import closing_move, obligation, pile_moves, plays
from bot.engine.moves import PileMove, Play
from bot.engine.views import SeatView
from bot.players import bitset
from bot.players.levels import Plan


class Draft:
    def __init__(self, view: SeatView) -> None:
        self.view = view
        self.piles = view.public.piles
        self.hand = list(view.hand)
        self.moves: list[Play | PileMove] = []
        self.table = bitset.from_cards(chain.from_iterable(self.piles))

    @property
    def reach(self) -> int:
        return bitset.from_cards(self.hand, self.table)

    @property
    def jokers(self) -> int:
        return self.hand.count(JOKER)

    def copy(self) -> "Draft":
        twin = copy.copy(self)
        twin.hand, twin.moves = self.hand.copy(), self.moves.copy()
        return twin

    def make(self, move: Play | PileMove) -> None:
        piles = list(self.piles)
        if isinstance(move, Play):
            piles[move.to] += (move.card,)
            self.hand.remove(move.card.held)
            self.table = bitset.add(self.table, bitset.bit(move.card))
        else:
            piles[move.to] += piles[move.source]
            piles[move.source] = ()
        self.piles = tuple(piles)
        self.moves.append(move)

    def plays(self, *cards: Card) -> list[Play]:
        """The plays of these cards in their order, but those that start a side last."""
        return sorted(plays(cards, self.piles), key=self.starts_side)

    def starts_side(self, play: Play) -> bool:
        return not (self.piles[play.to] or play.to.is_corner)

    def move_piles(self) -> None:
        while self.hand and (move := next(pile_moves(self.piles), None)):
            self.make(move)

    def play_up_to(self, goal: int) -> None:
        """Play the cards that take the table to the bitset `goal`, moving every pile that can."""
        self.move_piles()
        while play := self._next_towards(goal):
            self.make(play)
            self.move_piles()

    def _next_towards(self, goal: int) -> Play | None:
        def sides_after(head: int) -> tuple[int, int]:
            started = bitset.add(self.table, bitset.kinds(head))
            return bitset.sides_taken(bitset.cascade(started, goal)), -bitset.rank_of(head)

        missing = goal & ~self.table
        fitting = missing & bitset.wanted(self.table)
        heads = sorted(bitset.each_card(missing & ~(missing << 1)), key=sides_after)
        for single in chain(bitset.each_card(fitting), heads):
            if options := self.plays(self._card_for(single)):
                return options[0]
        return None

    def _card_for(self, single: int) -> Card:
        joker = bitset.as_joker(single)
        real = (card for card in self.hand if (card.rank, card.red) == (joker.rank, joker.red))
        return next(real, joker)

    def meet_obligations(self) -> None:
        """Make moves until the engine would allow a draw or a pass."""
        rules, stalled = self.view.public.rules, self.view.public.stalled
        while self.hand and (owed := obligation(rules, stalled, self.hand, self.piles)):
            self.make(owed.move)

    def plan(self) -> Plan:
        """The moves so far, any that the rules still demand, and the one that ends the turn.

        Every level's plan is made here, so it is legal even under a rule that the level ignores.
        """
        self.meet_obligations()
        public = self.view.public
        closer = closing_move(public.rules, public.stock)
        moves = (*self.moves, closer) if closer and self.hand else tuple(self.moves)
        return moves[:1] if public.rules.speed else moves


def openings(view: SeatView) -> Iterator[Draft]:
    """Where a turn's choices begin: after a forced card, and any that may not be kept back.

    Only a forced joker gives more than one. The first makes it as low as it can be, where it
    offers others least.
    """
    for draft in _after_forced_card(view):
        if not view.public.must_play:  # There every move is owed, and the choice is their order.
            draft.meet_obligations()
        yield draft


def _after_forced_card(view: SeatView) -> Iterator[Draft]:
    if not view.forced:
        yield Draft(view)
        return
    by_card: dict[Card, Play] = {}
    for play in Draft(view).plays(view.forced):
        by_card.setdefault(play.card, play)
    for play in sorted(by_card.values(), key=lambda play: play.card.rank):
        draft = Draft(view)
        draft.make(play)
        yield draft


def way_out(view: SeatView) -> Draft | None:
    """A turn that plays the whole hand, if there is one."""
    for draft in openings(view):
        if goal := bitset.out_with_jokers(draft.table, draft.reach, draft.jokers):
            draft.play_up_to(goal)
            return _without_needless_pile_moves(draft)
    return None


def _without_needless_pile_moves(draft: Draft) -> Draft:
    """People are shown a way out, so it has no step that the later ones can do without."""
    for at in reversed(range(len(draft.moves))):
        if isinstance(draft.moves[at], PileMove):
            draft = _redo(draft.view, draft.moves[:at] + draft.moves[at + 1 :]) or draft
    return draft


def _redo(view: SeatView, moves: list[Play | PileMove]) -> Draft | None:
    """The same pile moves and the same cards, each card wherever it now goes."""
    draft = Draft(view)
    for move in moves:
        if isinstance(move, Play):
            options: list[Play] | list[PileMove] = draft.plays(move.card)
        else:
            options = [other for other in pile_moves(draft.piles) if other.source == move.source]
        if not options:
            return None
        draft.make(move if move in options else options[0])
    return draft
