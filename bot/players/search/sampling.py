"""Sample the hidden cards and the other players' styles, from a seat's view alone."""

import math
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

from bot.engine.cards import KING, full_deck
from bot.engine.events import Drew, Passed, Played
from bot.engine.rules import HAND_SIZE, MIN_PLAYERS, DrawRule
from bot.engine.views import PublicView, SeatView
from bot.players import bitset
from bot.players.search.rollouts import JOKER, Sample
from bot.players.styles import Style, careful, casual, eager, hoarding

REDEALS = 3


@dataclass(slots=True)
class Habits:
    ruled_out: list[int] = field(default_factory=lambda: [0] * HAND_SIZE)
    """For each card in hand, oldest first, what it cannot be if the seat plays as `easy` does."""
    could_be_eager: bool = True
    played_by_choice: bool = False
    """Whether it has ever played a card that was not a forced draw."""
    opened_board: bool = False
    """Whether it has chosen to play a King, or a card that a side pile could move onto."""
    last_table: int = 0
    """The table when it last drew or passed, or 0 if it never has."""
    last_hand_size: int = 0
    barred: int = 0
    """The cards that the rules did not let it keep then, whatever its style."""

    def played(self, card: int) -> None:
        places = (at for at, ruled_out in enumerate(self.ruled_out) if not ruled_out & card)
        at = next(places, None)
        self.could_be_eager &= at is not None
        del self.ruled_out[at or 0]

    def rule_out(self, cards: int) -> None:
        self.ruled_out = [ruled_out | cards for ruled_out in self.ruled_out]

    def ended_turn(self, table: int, kings_go_down: bool) -> None:
        self.rule_out(_fitting(table))
        self.could_be_eager &= bitset.sides_taken(table) == bitset.SIDES
        self.last_table, self.last_hand_size = table, len(self.ruled_out)
        corner_free = (table & bitset.KINGS).bit_count() < bitset.CORNERS
        self.barred = bitset.KINGS if kings_go_down and corner_free else 0


def read_habits(public: PublicView) -> list[Habits]:
    """One for each seat."""
    rules = public.rules
    seats = [Habits() for _ in range(public.players)]
    laid = Counter(event.card for event in public.events if isinstance(event, Played))
    table = bitset.from_cards((Counter(chain.from_iterable(public.piles)) - laid).elements())
    kings_go_down = rules.bars_keeping_kings
    for event in public.events:
        habits = seats[event.seat]
        match event:
            case Played(card=card, forced=True):
                habits.ruled_out.pop()
                table = bitset.add(table, bitset.bit(card))
            case Played(card=card):
                habits.played(JOKER if card.is_joker else bitset.bit(card))
                if not (kings_go_down and card.held.rank == KING):
                    habits.played_by_choice = True
                    openers = bitset.kinds(bitset.KINGS | bitset.takes_in(table))
                    habits.opened_board |= bool(bitset.bit(card) & openers)
                if not (event.onto or event.to.is_corner or card.is_joker or rules.must_play):
                    habits.rule_out(_above(card.rank))
                table = bitset.add(table, bitset.bit(card))
            case Drew() if event.dealt or (rules.draw == DrawRule.START and not rules.speed):
                habits.ruled_out.append(0)
            case Drew():
                habits.ended_turn(table, kings_go_down)
                chained = rules.draw == DrawRule.CHAIN and not rules.speed
                habits.ruled_out.append(_fitting(table) if chained else 0)
            case Passed():
                habits.ended_turn(table, kings_go_down)
    return seats


def _fitting(table: int) -> int:
    return bitset.kinds(bitset.wanted(table)) | JOKER


def _above(rank: int) -> int:
    return sum(bitset.LOW_TO_HIGH[rank:]) & bitset.FIRST_LAYER


def samples(view: SeatView, rng: random.Random, own_style: Style = careful) -> Iterator[Sample]:
    """Endless samples. They leave out the seat's own hand, which a `TurnEnd` supplies."""
    public = view.public
    on_table = list(chain.from_iterable(public.piles))
    table = bitset.from_cards(on_table)
    seen = Counter(card.held for card in (*on_table, *view.hand))
    hidden = Counter(full_deck(jokers=public.rules.jokers)) - seen
    unseen = [JOKER if card.is_joker else bitset.bit(card) for card in hidden.elements()]
    others = [
        (seat, habits, _style_odds(habits, unseen, public.players))
        for seat, habits in enumerate(read_habits(public))
        if seat != view.seat
    ]
    while True:
        stock = sorted(unseen, key=lambda _: rng.random())  # Twice as fast as `shuffle`.
        reaches, jokers = [table] * public.players, [0] * public.players
        styles = [own_style] * public.players
        for seat, habits, odds in others:
            erratic = partial(casual, rng.getrandbits(128))
            (styles[seat],) = rng.choices((eager, hoarding, careful, erratic), odds)
            hand, stock = _deal(habits, styles[seat], stock, rng)
            reaches[seat], jokers[seat] = _laid_on(table, hand), hand.count(JOKER)
        yield Sample(table, reaches, jokers, styles, stock)


def _style_odds(habits: Habits, unseen: list[int], players: int) -> tuple[float, ...]:
    """How likely the seat is to be eager, hoarding, careful and casual."""
    if not habits.last_table:
        # Rounds at a fuller table are short, so few players there hold back.
        return 2 if players == MIN_PLAYERS else 12, 1, 1, 0
    if habits.played_by_choice and not habits.could_be_eager:
        return (0, 0, 0, 1) if habits.opened_board else (0, 0, 1, 0.2)
    # An eager player holds only cards that never fitted, which grows less likely with each one.
    bad_luck = habits.could_be_eager * math.prod(
        sum(not card & ruled_out for card in unseen) / len(unseen) for ruled_out in habits.ruled_out
    )
    if not habits.played_by_choice:
        return bad_luck, 0.12, 0.03, 0
    return bad_luck, 0, 0.0005 if habits.opened_board else 0.1, 0


def _deal(
    habits: Habits, style: Style, cards: list[int], rng: random.Random
) -> tuple[list[int], list[int]]:
    """A hand from these shuffled cards, and the rest: if possible, one that had no way out."""
    if style is eager and habits.could_be_eager:
        return _deal_around(habits.ruled_out, cards, rng)
    size, table = len(habits.ruled_out), habits.last_table
    for _ in range(REDEALS):
        if not (table and bitset.goes_out(table, _laid_on(table, cards[: habits.last_hand_size]))):
            break
        rng.shuffle(cards)
    if habits.barred:
        _swap_out(cards, habits.barred, min(size, habits.last_hand_size), rng)
    return cards[:size], cards[size:]


def _swap_out(cards: list[int], barred: int, count: int, rng: random.Random) -> None:
    """Clear the first `count` cards of those that are barred, as far as later cards allow."""
    for at in range(count):
        if cards[at] & barred:
            later = [other for other in range(count, len(cards)) if not cards[other] & barred]
            other = rng.choice(later or [at])
            cards[at], cards[other] = cards[other], cards[at]


def _deal_around(
    ruled_out: list[int], cards: list[int], rng: random.Random
) -> tuple[list[int], list[int]]:
    hand = []
    for banned in ruled_out:
        allowed = (at for at, card in enumerate(cards) if not card & banned)
        hand.append(cards.pop(next(allowed, 0)))
    # The cards that were passed over would otherwise all lie together.
    return hand, sorted(cards, key=lambda _: rng.random())


def _laid_on(table: int, hand: list[int]) -> int:
    for card in hand:
        if card != JOKER:
            while table & card:
                card <<= bitset.LAYER
            table |= card
    return table
