"""Play a round out on bitsets, in one guess at the hidden cards."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.rules import MAX_PLAYERS, MIN_PLAYERS, DrawRule
from bot.engine.views import PublicView
from bot.players import bitset
from bot.players.bitset import BELOW_KINGS, KINGS, LAYER, SIDES
from bot.players.styles import Style, eager

JOKER = 1 << bitset.LANE - 1
"""An unplayed joker among single cards. It is the gap between the lanes, so never in a bitset."""

_OTHERS = {
    players: [[other for other in range(players) if other != seat] for seat in range(players)]
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1)
}
_ALL_EAGER = (eager,) * MAX_PLAYERS


class Conditions(NamedTuple):
    """What a rollout needs of the rules and the round, worked out once for all of a decision's."""

    players: int
    chain: bool
    draws_first: bool
    wild: bool
    kings_go_down: bool
    must_play: bool
    idle: int
    out: tuple[int, ...]
    turns_owed: int

    @classmethod
    def of(cls, public: PublicView) -> "Conditions":
        rules = public.rules
        return cls(
            players=public.players,
            chain=rules.draw == DrawRule.CHAIN and not rules.speed,
            draws_first=rules.draw == DrawRule.START and not rules.speed,
            wild=rules.jokers,
            kings_go_down=rules.bars_keeping_kings,
            must_play=public.must_play,
            idle=public.idle,
            out=public.out,
            turns_owed=rules.turns_owed(public.players, public.turn_number),
        )


class Sample(NamedTuple):
    """One guess at a whole position: the table, the stock, and each seat's cards and style."""

    table: int
    reaches: Sequence[int]
    jokers: Sequence[int]
    styles: Sequence[Style]
    stock: Sequence[int]
    """The searching seat draws from the end, and the others from the start. It then gets the same
    cards whichever turn is tried, so fewer samples are needed to tell two turns apart."""


class TurnEnd(NamedTuple):
    """The table, and the cards of the seat to move, when it draws or passes."""

    table: int
    reach: int
    jokers: int
    acted: bool


class RolloutEnd(NamedTuple):
    out: tuple[int, ...]
    """The seats that went out: none if the round blocked."""
    table: int
    reaches: list[int]
    jokers: list[int]
    turns: int
    turns_without_play: int = 0


def play_out(conditions: Conditions, sample: Sample, seat: int, end: TurnEnd) -> RolloutEnd:
    """End the seat's turn as chosen, and go on to the end of the round.

    Everyone goes out as soon as they can and moves every pile, and Speed Kings is played in turns.
    Once someone is out, those still to play shed all that they can.

    This loop is where `hard` spends its time, which is why it is one function, and why it has its
    own copy of the rules. The tests hold that copy to the engine.
    """
    players, chain, draws_first, wild, kings_go_down, must_play, idle, out, turns_owed = conditions
    table, styles, searcher = sample.table, _ALL_EAGER if out else sample.styles, seat
    reaches, jokers, stock = list(sample.reaches), list(sample.jokers), list(sample.stock)
    after, reaches[seat], jokers[seat], acted = end
    others = _OTHERS[players]
    turns = without_play = 0
    while True:
        turns += 1
        passes, forced = draws_first or not stock or seat in out, 0
        if not passes:
            card = stock.pop(-1 if seat == searcher else 0)
            if chain and (forced := _forced_play(after, card)):
                after = bitset.add(after, forced)
            _take(forced or card, seat, reaches, jokers)
        if after != table:
            for other in others[seat]:
                reach, cards = reaches[other], after ^ table
                while cards:
                    reach, cards = reach | cards, (reach & cards) << LAYER
                reaches[other] = reach
            table, acted = after, True
        if not forced:
            if acted:
                idle = 0
            else:
                without_play += 1
                idle += passes and not stock
                if idle >= players:
                    must_play = True
                    if idle >= 2 * players:
                        break
            if turns_owed:
                turns_owed -= 1
            elif out:
                break
            seat, acted = (seat + 1) % players, False
            if draws_first and stock:
                _take(stock.pop(-1 if seat == searcher else 0), seat, reaches, jokers)

        reach, held = reaches[seat], jokers[seat]
        if (reach & ~(reach << 1) & BELOW_KINGS).bit_count() - held <= SIDES and (
            emptied := bitset.out_with_jokers(table, reach, held)
        ):
            out += (seat,)
            if not turns_owed:
                break
            after, reaches[seat], jokers[seat], styles = emptied, emptied, 0, _ALL_EAGER
            continue
        if wild:
            if held and (must_play or styles[seat] is eager) and (spent := _low_fit(table)):
                reach = reaches[seat] = bitset.add(reach, spent)
                jokers[seat] -= 1
            reach = bitset.within_corners(table, reach)
        start = table | reach & KINGS if kings_go_down else table
        after = styles[seat](start, reach, must_play, len(stock))
    return RolloutEnd(out, table, reaches, jokers, turns, without_play)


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
        return card if (table & KINGS).bit_count() < bitset.CORNERS else 0
    copy = card
    while table & copy:
        copy <<= LAYER
    fits = table & copy >> 1 or (table & ~(table << 1) & BELOW_KINGS).bit_count() < SIDES
    return card if fits else 0


def _low_fit(table: int) -> int:
    """An identity for a joker that has to be played."""
    return bitset.kinds(bitset.first_of(bitset.wanted(table) & BELOW_KINGS, bitset.LOW_TO_HIGH))
