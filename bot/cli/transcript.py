"""A recorded round in words, with every card face up."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from unicodedata import normalize

import click

from bot.engine.cards import Card, hand_order
from bot.engine.events import Drew, Event, Moved, Passed, Played
from bot.engine.legality import IllegalMove
from bot.engine.moves import CORNERS, SIDES
from bot.engine.pot import PaidFor, Payment, paid_by_seat
from bot.engine.records import Record
from bot.engine.rounds import Round
from bot.engine.rules import VARIANTS, Scoring
from bot.engine.scoring import Ending, Result
from bot.engine.state import State
from bot.engine.views import public_view
from bot.text.cards import card_count, card_list, card_name, pile_name
from bot.text.illegal import why_illegal
from bot.text.language import join_and
from bot.text.names import bare

_ENTRY_WIDTH = len("0:JK=KR>NE")
_PAID_FOR = {
    PaidFor.DEAL: "the deal",
    PaidFor.NO_PLAY: "a turn with no play",
    PaidFor.DRAW: "the draw",
    PaidFor.CARDS_LEFT: "the cards left in hand",
}


def transcript(
    number: int, record: Record, steps: Sequence[Round], refusal: IllegalMove | None
) -> Iterator[str]:
    """The lines of the telling. `steps` is the round as dealt, then after each legal move."""
    names, rules, last = _names(record), record.rules, steps[-1]
    variants = [variant for variant in VARIANTS if getattr(rules, variant)]
    terms = [f"{record.players} players", f"draw {rules.draw}", f"scoring {rules.scoring}"]
    yield click.style(f"Record {number}: {', '.join(terms + variants)}", bold=True)
    yield from _position(steps[0].state, names)
    if steps[0].state.turn is None:
        yield ""
    opened = None
    for at, (before, after) in enumerate(pairwise(steps)):
        state = before.state
        if state.turn is not None and state.turn_number != opened:
            opened = state.turn_number
            yield from _turn_opening(before, state.turn, names)
        # Under the start rule, the next turn's draw comes with the pass that ends this one.
        events = [
            each for each in after.events[len(before.events) :] if each.turn == state.turn_number
        ]
        told = "; ".join(_tell(event, names) for event in events) or "The stock is empty."
        yield f"{at:5}  {after.moves[-1]!s:<{_ENTRY_WIDTH}}  {told}"
        yield from _consequences(state, after, names)
    if refusal:
        at = len(last.moves)
        illegal = click.style("Illegal.", fg="red", bold=True)
        yield f"{at:5}  {record.moves[at]!s:<{_ENTRY_WIDTH}}  {illegal} {why_illegal(refusal)}"
    yield ""
    yield click.style(_standing(last.state, names), bold=True)
    yield from _position(last.state, names)


def _names(record: Record) -> list[str]:
    if record.names is None:
        return [f"Seat {seat}" for seat in range(record.players)]
    names = [bare(normalize("NFC", name)) for name in record.names]
    return [name + f" ({seat})" * (names.count(name) > 1) for seat, name in enumerate(names)]


def _turn_opening(round_: Round, seat: int, names: Sequence[str]) -> Iterator[str]:
    state = round_.state
    yield ""
    yield click.style(f"Turn {state.turn_number + 1}: {names[seat]}", bold=True)
    yield from _board(state)
    drawn = [e.card for e in round_.events if isinstance(e, Drew) and e.turn == state.turn_number]
    fresh = "".join(f" (just drew {card_name(card)})" for card in drawn if card)
    yield f"  Hand     {_hand(state.hands[seat])}{fresh}"


def _tell(event: Event, names: Sequence[str]) -> str:
    name = names[event.seat]
    match event:
        case Played(card=card, to=to, onto=onto):
            where = f"on {card_name(onto)} at {to}" if onto else f"to open {to}"
            return f"{name} {'must play' if event.forced else 'plays'} {card_name(card)} {where}"
        case Moved(source=source, to=to, base=base, onto=onto):
            return f"{name} moves {source}, base {card_name(base)}, onto {card_name(onto)} at {to}"
        case Drew(card=card, dealt=dealt):
            return f"{name} {'is dealt' if dealt else 'draws'} {card_name(card) if card else ''}"
        case Passed():
            return f"{name} passes"


def _consequences(before: State, round_: Round, names: Sequence[str]) -> Iterator[str]:
    after = round_.state
    for payment in after.payments[len(before.payments) :]:
        yield f"  {_tell_payment(payment, names)}"
    if after.stalled and not before.stalled:
        yield "  Everyone has passed, so there is no more holding back."
    if before.turn is not None and not (after.hands[before.turn] or after.result):
        waiting = join_and([names[seat] for seat in public_view(round_).still_to_play])
        yield f"  {names[before.turn]} is out. Still to play: {waiting}."


def _tell_payment(payment: Payment, names: Sequence[str]) -> str:
    return f"{names[payment.seat]} pays {_chips(payment.chips)} for {_PAID_FOR[payment.reason]}."


def _chips(count: int) -> str:
    return "1 chip" if count == 1 else f"{count} chips"


def _standing(state: State, names: Sequence[str]) -> str:
    if (result := state.result) is None:
        waiting = "" if state.turn is None else f", with {names[state.turn]} to move"
        return f"The round is unfinished{waiting}."
    winners = join_and([names[seat] for seat in result.winners])
    best = "the fewest cards" if state.rules.scoring == Scoring.CHIPS else "the lowest penalty"
    how = "by going out" if result.ending == Ending.OUT else f"a blocked round on {best}"
    return f"{winners} {'wins' if len(result.winners) == 1 else 'win'} {how}."


def _position(state: State, names: Sequence[str]) -> Iterator[str]:
    yield from _board(state)
    yield f"  Stock    {card_count(len(state.stock))}"
    paid = paid_by_seat(state.payments, state.players)
    if state.payments:
        yield f"  Pot      {_chips(sum(paid))}"
    for seat, hand in enumerate(state.hands):
        yield f"  {names[seat]:<7}  {_hand(hand)}{_account(state.result, seat, paid[seat])}"


def _account(result: Result | None, seat: int, paid: int) -> str:
    if result is None:
        return f" (paid {paid})" if paid else ""
    if result.won is None:
        return f" (penalty {result.penalties[seat]})"
    return f" (paid {paid}, won {result.won[seat]})"


def _board(state: State) -> Iterator[str]:
    for label, places in (("Sides", SIDES), ("Corners", CORNERS)):
        piles = (f"{place:<2} {pile_name(state.piles[place]):<9}" for place in places)
        yield f"  {label:<7}  {' '.join(piles).rstrip()}"


def _hand(cards: Iterable[Card]) -> str:
    return card_list(sorted(cards, key=hand_order)) or "no cards"
