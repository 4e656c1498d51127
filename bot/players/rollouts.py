"""Play a round out on tallies, in one guess at the hidden cards."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.rules import MAX_PLAYERS, MIN_PLAYERS, DrawRule
from bot.engine.views import PublicView
from bot.players import tally
from bot.players.styles import Style, eager
from bot.players.tally import BELOW_KINGS, KINGS, LAYER, SIDES

JOKER = 1 << tally.LANE - 1
"""An unplayed joker among single cards. It is the gap between the lanes, so never in a tally."""

_OTHERS = {
    players: [[other for other in range(players) if other != seat] for seat in range(players)]
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1)
}


class World(NamedTuple):
    """Everything about a position, as `table` and each seat's reach, jokers and style."""

    table: int
    reaches: Sequence[int]
    jokers: Sequence[int]
    styles: Sequence[Style]
    stock: Sequence[int]
    """Top last."""


class Choice(NamedTuple):
    """How the seat to move stands when it draws or passes."""

    table: int
    reach: int
    jokers: int
    acted: bool


class Outcome(NamedTuple):
    out: int | None
    """The seat that went out, or None if the round blocked."""
    table: int
    reaches: list[int]
    jokers: list[int]
    turns: int


def play_out(public: PublicView, world: World, seat: int, choice: Choice) -> Outcome:
    """End the seat's turn as chosen, and go on to the end of the round.

    Everyone goes out as soon as they can and moves every pile, and Speed Kings is played in turns.
    This loop is where `hard` spends its time, which is why it is one function.
    """
    rules, players = public.rules, public.players
    chain = rules.draw == DrawRule.CHAIN and not rules.speed
    draws_first = rules.draw == DrawRule.START and not rules.speed
    idle, must_play, wild = public.idle, public.must_play, rules.jokers
    table, styles = world.table, world.styles
    reaches, jokers, stock = list(world.reaches), list(world.jokers), list(world.stock)
    after, reaches[seat], jokers[seat], acted = choice
    others = _OTHERS[players]
    turns = 0
    while True:
        turns += 1
        passes, forced = draws_first or not stock, 0
        if not passes:
            card = stock.pop()
            if chain and (forced := _forced_play(after, card)):
                after = tally.add(after, forced)
            _take(forced or card, seat, reaches, jokers)
        if after != table:
            for other in others[seat]:
                reach, cards = reaches[other], after ^ table
                while cards:
                    reach, cards = reach | cards, (reach & cards) << LAYER
                reaches[other] = reach
            table, acted = after, True
        if not forced:
            idle = 0 if acted else idle + (passes and not stock)
            if idle >= players:
                must_play = True
                if idle >= 2 * players:
                    return Outcome(None, table, reaches, jokers, turns)
            seat, acted = (seat + 1) % players, False
            if draws_first and stock:
                _take(stock.pop(), seat, reaches, jokers)

        reach, held = reaches[seat], jokers[seat]
        if (reach & ~(reach << 1) & BELOW_KINGS).bit_count() - held <= SIDES and (
            tally.out_with_jokers(table, reach, held)
        ):
            return Outcome(seat, table, reaches, jokers, turns)
        if wild:
            if held and (must_play or styles[seat] is eager) and (spent := _low_fit(table)):
                reach = reaches[seat] = tally.add(reach, spent)
                jokers[seat] -= 1
            reach = tally.within_corners(table, reach)
        after = styles[seat](table, reach, must_play)


def _take(card: int, seat: int, reaches: list[int], jokers: list[int]) -> None:
    if card == JOKER:
        jokers[seat] += 1
        return
    reach = reaches[seat]
    while reach & card:
        card <<= LAYER
    reaches[seat] = reach | card


def _forced_play(table: int, card: int) -> int:
    """What a card drawn under `chain` is played as, or 0 if it stays in the hand."""
    if card == JOKER:
        return _low_fit(table)
    if card & KINGS:
        return card if (table & KINGS).bit_count() < tally.CORNERS else 0
    copy = card
    while table & copy:
        copy <<= LAYER
    fits = table & copy >> 1 or (table & ~(table << 1) & BELOW_KINGS).bit_count() < SIDES
    return card if fits else 0


def _low_fit(table: int) -> int:
    """An identity for a joker that has to be played."""
    return tally.kinds(tally.first_of(tally.wanted(table) & BELOW_KINGS, tally.LOW_TO_HIGH))
