"""Guess the hidden cards and the other players' styles, from a seat's view alone."""

import math
import random
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from bot.engine.cards import full_deck
from bot.engine.views import SeatView
from bot.players import tally
from bot.players.habits import Habits, read_habits
from bot.players.rollouts import JOKER, World
from bot.players.styles import Style, careful, eager, hoarding

STYLES = (eager, hoarding, careful)
REDEALS = 3


def worlds(view: SeatView, rng: random.Random) -> Iterator[World]:
    """Endless guesses. The seat's own place in them is left for a `Choice` to fill."""
    public = view.public
    on_table = list(chain.from_iterable(public.piles))
    table = tally.tally_of(on_table)
    seen = Counter(card.held for card in (*on_table, *view.hand))
    hidden = Counter(full_deck(jokers=public.rules.jokers)) - seen
    unseen = [JOKER if card.is_joker else tally.bit(card) for card in hidden.elements()]
    others = [
        (seat, habits, _style_odds(habits, unseen))
        for seat, habits in enumerate(read_habits(public))
        if seat != view.seat
    ]
    while True:
        stock = sorted(unseen, key=lambda _: rng.random())  # Twice as fast as `shuffle`.
        reaches, jokers = [table] * public.players, [0] * public.players
        styles: list[Style] = [careful] * public.players
        for seat, habits, odds in others:
            (styles[seat],) = rng.choices(STYLES, odds)
            hand, stock = _deal(habits, styles[seat], stock, rng)
            reaches[seat], jokers[seat] = _laid_on(table, hand), hand.count(JOKER)
        yield World(table, reaches, jokers, styles, stock)


def _style_odds(habits: Habits, unseen: list[int]) -> tuple[float, float, float]:
    """How likely each of `STYLES` is."""
    if not habits.rested_at:
        return 2, 1, 1
    if habits.volunteered and not habits.could_be_eager:
        return 0.3, 0, 0.7  # People are neither, and eager rivals punish waiting hardest.
    # An eager player holds only cards that never fitted, which grows less likely with each one.
    bad_luck = habits.could_be_eager * math.prod(
        sum(not card & ruled_out for card in unseen) / len(unseen) for ruled_out in habits.ruled_out
    )
    if not habits.volunteered:
        return bad_luck, 0.12, 0.03
    return bad_luck, 0, 0.0005 if habits.opened_up else 0.1


def _deal(
    habits: Habits, style: Style, cards: list[int], rng: random.Random
) -> tuple[list[int], list[int]]:
    """A hand from these shuffled cards, and the rest: if possible, one that had no way out."""
    if style is eager and habits.could_be_eager:
        return _deal_around(habits.ruled_out, cards, rng)
    size, table = len(habits.ruled_out), habits.rested_at
    for _ in range(REDEALS):
        if not (table and tally.goes_out(table, _laid_on(table, cards[: habits.held_then]))):
            break
        rng.shuffle(cards)
    return cards[:size], cards[size:]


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
                card <<= tally.LAYER
            table |= card
    return table
