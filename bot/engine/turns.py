"""The one step of the game: a state and an entry give the next state and what happened."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.cards import Card
from bot.engine.events import Drew, Event, Moved, Passed, Played
from bot.engine.legality import IllegalMove, objection, plays
from bot.engine.moves import Draw, Entry, PileMove, Play
from bot.engine.pot import PaidFor, Payment, paid_by_seat
from bot.engine.rules import DrawRule, Rules, Scoring
from bot.engine.scoring import hand_penalty, score_round
from bot.engine.state import State, lay_out

Step = tuple[State, tuple[Event, ...]]
IDLE_DEALS_TO_BLOCK = 3


def deal(rules: Rules, players: int, deck: Sequence[Card], first: int = 0) -> Step:
    """Deal a round and open its first turn."""
    state = lay_out(rules, players, deck, first)
    for seat in range(players):
        state = _pay(state, seat, PaidFor.DEAL)
    return (state, ()) if rules.speed else _open_turn(state, first)


def apply(state: State, entry: Entry) -> Step:
    """Make a move, or raise `IllegalMove`."""
    seat, move = entry
    if reason := objection(state, entry):
        raise IllegalMove(reason, move, state.piles)
    if seat is None:
        state, events = _deal_to_all(state)
    elif isinstance(move, Play):
        state, events = _play(state, seat, move)
    elif isinstance(move, PileMove):
        state, events = _move_pile(state, seat, move)
    elif isinstance(move, Draw):
        state, events = _draw(state, seat)
    else:
        state, events = _pass(state, seat)
    if state.rules.speed:
        state = replace(state, turn_number=state.turn_number + 1)
    return state, events


def _play(state: State, seat: int, move: Play) -> Step:
    hands, piles = list(state.hands), list(state.piles)
    at = hands[seat].index(move.card.held)
    hands[seat] = hands[seat][:at] + hands[seat][at + 1 :]
    onto = piles[move.to][-1] if piles[move.to] else None
    piles[move.to] += (move.card,)
    event = Played(state.turn_number, seat, move.card, move.to, onto, state.forced is not None)
    state = replace(state, hands=tuple(hands), piles=tuple(piles), forced=None, acted=True, idle=0)
    return (state, (event,)) if hands[seat] else _end_turn(state, seat, (event,))


def _move_pile(state: State, seat: int, move: PileMove) -> Step:
    piles = list(state.piles)
    base, onto = piles[move.source][0], piles[move.to][-1]
    piles[move.to] += piles[move.source]
    piles[move.source] = ()
    event = Moved(state.turn_number, seat, move.source, move.to, base, onto)
    return replace(state, piles=tuple(piles), acted=True, idle=0), (event,)


def _draw(state: State, seat: int) -> Step:
    card = state.stock[0]
    state, events = _take_card(state, seat)
    if state.rules.speed:
        return _pay(state, seat, PaidFor.DRAW), events
    if state.rules.draw == DrawRule.CHAIN and any(plays([card], state.piles)):
        return replace(state, forced=card), events
    return _end_turn(state, seat, events)


def _pass(state: State, seat: int) -> Step:
    events = (Passed(state.turn_number, seat),)
    if not state.stock and not state.acted:
        idle = state.idle + 1
        state = replace(state, idle=idle, stalled=state.stalled or idle >= state.players)
    return _end_turn(state, seat, events)


def _deal_to_all(state: State) -> Step:
    if not state.stock:
        state = replace(state, idle=state.idle + 1)
        return (_finish(state) if state.idle >= IDLE_DEALS_TO_BLOCK else state), ()
    events: tuple[Event, ...] = ()
    for step in range(min(state.players, len(state.stock))):
        state, drew = _take_card(state, (state.first + step) % state.players, dealt=True)
        events += drew
    return state, events


def _take_card(state: State, seat: int, *, dealt: bool = False) -> Step:
    hands = list(state.hands)
    hands[seat] += state.stock[:1]
    event = Drew(state.turn_number, seat, state.stock[0], dealt)
    return replace(state, hands=tuple(hands), stock=state.stock[1:]), (event,)


def _end_turn(state: State, seat: int, events: tuple[Event, ...]) -> Step:
    if not state.acted:
        state = _pay(state, seat, PaidFor.NO_PLAY)
    if _is_over(state):
        return _finish(state), events
    following = (seat + 1) % state.players
    state = replace(state, turn=following, turn_number=state.turn_number + 1, acted=False)
    state, opening = _open_turn(state, following)
    return state, events + opening


def _is_over(state: State) -> bool:
    """Whether the turn that is ending is the round's last."""
    if all(state.hands):
        return state.idle >= 2 * state.players
    return not state.rules.turns_owed(state.players, state.turn_number)


def _open_turn(state: State, seat: int) -> Step:
    if state.rules.draw == DrawRule.START and state.stock:
        return _take_card(state, seat)
    return state, ()


def _pay(state: State, seat: int, reason: PaidFor, chips: int = 1) -> State:
    if state.rules.scoring != Scoring.CHIPS or not chips:
        return state
    payment = Payment(state.turn_number, seat, reason, chips)
    return replace(state, payments=(*state.payments, payment))


def _finish(state: State) -> State:
    held = [hand_penalty(hand, state.rules.scoring) for hand in state.hands]
    paid = paid_by_seat(state.payments, state.players)
    result = score_round(state.rules, held, paid)
    for seat, penalty in enumerate(result.penalties):
        state = _pay(state, seat, PaidFor.CARDS_LEFT, penalty - paid[seat])
    return replace(state, turn=None, result=result)
