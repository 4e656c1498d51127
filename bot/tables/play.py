"""A person's move: is the control still good, what follows by itself, and taking it back."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.engine.cards import Card
from bot.engine.events import Moved, Played
from bot.engine.legality import distinct_moves, legal_moves, objection
from bot.engine.moves import CORNERS, SIDES, Entry, Move, PileMove, Piles, Play
from bot.engine.rounds import replay
from bot.engine.views import SeatView, seat_view
from bot.refusals import Refusal, Refused
from bot.tables import pauses
from bot.tables.guards import playing, present, seated
from bot.tables.match import apply_entry, deal_if_ready
from bot.tables.model import Moment, Phase, SeatEventKind, Stamp, Table, TableFacts
from bot.tables.modes import mode_of
from bot.tables.runs import run_of

UNDOS_PER_TURN = 3


def press(table: Table, moment: Moment, user_id: int, move: Move, stamp: Stamp) -> Table:
    seat = playing(table, user_id)
    _require_this_turn(table, stamp)
    if isinstance(move, Play | PileMove):
        move = _as_meant(table, seat, move, stamp)
    elif stamp.revision < mode_of(table.rules).closing_revision(table, seat):
        raise Refused(Refusal.OVERTAKEN)
    return _move(table, moment, seat, move)


def press_run(
    table: Table, moment: Moment, user_id: int, first: Move, stamp: Stamp, rest: Sequence[Card]
) -> Table:
    """Play a card and then `rest` on top of it: all of them, or none."""
    seat, start = playing(table, user_id), len(table.round.moves)
    _require_this_turn(table, stamp)
    if not (isinstance(first, Play) and mode_of(table.rules).has_shortcuts):
        raise Refused(Refusal.RETIRED_CONTROL)
    meant = _as_meant(table, seat, first, stamp)
    if table.round.state.forced or not isinstance(meant, Play):
        raise Refused(Refusal.OVERTAKEN)
    for play in run_of(meant, rest):
        if objection(table.round.state, Entry(seat, play)):
            raise Refused(Refusal.OVERTAKEN)
        table = _move(table, moment, seat, play)
    return replace(table, runs=(*table.runs, (start, len(table.round.moves))))


def make_move(
    table: Table,
    moment: Moment,
    user_id: int,
    pick: Callable[[SeatView], Move],
    stamp: Stamp | None,
) -> Table:
    """Make the move that `pick` finds. There is a `stamp` if it waited for a choice of table."""
    seat = playing(table, user_id)
    if stamp and mode_of(table.rules).is_outdated(table, stamp.revision):
        raise Refused(Refusal.EARLIER_TURN)
    return _move(table, moment, seat, pick(seat_view(table.round, seat)))


def ready(table: Table, moment: Moment, user_id: int, round_number: int) -> Table:
    seat = present(table, user_id)
    if table.phase != Phase.BETWEEN_ROUNDS or round_number != table.round_number:
        raise Refused(Refusal.EARLIER_TURN)
    if table.paused:
        raise Refused(Refusal.PAUSED)
    table = deal_if_ready(table.with_seat(seat, ready=True), moment)
    return pauses.mark_resumed(table, moment, seat)


def undo(table: Table, moment: Moment, user_id: int, stamp: Stamp | None) -> Table:
    seat = playing(table, user_id)
    if stamp and stamp.revision != table.revision:
        _require_this_turn(table, stamp)
        raise Refused(Refusal.OVERTAKEN)
    if why := undo_objection(table, seat):
        raise Refused(why, limit=UNDOS_PER_TURN)
    revision, made = table.revision + 1, len(table.round.moves)
    kept = next((start for start, end in table.runs if end == made), made - 1)
    earlier = replay(replace(table.round.record, moves=table.round.moves[:kept]))
    table = replace(table, runs=tuple(run for run in table.runs if run[1] <= kept))
    table = replace(table, current=earlier, revision=revision, turn_start_revision=revision)
    return replace(table, undos=table.undos + 1).with_event(SeatEventKind.UNDID, seat)


def why_no_undo(table: TableFacts) -> Refusal | None:
    """Why this table has no undo at all."""
    in_pairs = Refusal.NO_UNDO_IN_PAIRS if table.rules.pairs else None
    return mode_of(table.rules).undo_refusal or in_pairs


def undo_objection(table: Table, seat: int) -> Refusal | None:
    if refusal := why_no_undo(table):
        return refusal
    state, events = table.round.state, table.round.events
    if state.turn != seat:
        return Refusal.NOT_YOUR_TURN
    last = events[-1] if events and events[-1].turn == state.turn_number else None
    if not isinstance(last, Played | Moved):
        return Refusal.NOTHING_TO_UNDO
    if isinstance(last, Played) and last.forced:
        return Refusal.NO_UNDO_OF_DRAWN_CARD
    return Refusal.NO_UNDOS_LEFT if table.undos >= UNDOS_PER_TURN else None


def allows_hints(table: TableFacts) -> bool:
    return table.has_computers or not table.options.rated


def hinted_seat(table: Table, user_id: int) -> int:
    """The user's seat, if they may have a hint now."""
    seat = playing(table, user_id)
    if not allows_hints(table):
        raise Refused(Refusal.NO_HINTS)
    if table.round.state.turn not in (seat, None):
        raise Refused(Refusal.NOT_YOUR_TURN)
    return seat


def count_hint(table: Table, moment: Moment, user_id: int) -> Table:
    return count_activity(table.with_seat(seated(table, user_id), hinted=True), moment, user_id)


def count_activity(table: Table, moment: Moment, user_id: int) -> Table:
    """Even a press that moves nothing shows that someone is there."""
    seat = table.seat_of(user_id)
    if seat is None or seat not in table.present:
        return table
    return mode_of(table.rules).count_activity(pauses.wake(table, moment), moment, seat)


def has_moved_this_turn(table: Table) -> bool:
    """Whether the person to move has done so themselves."""
    state = table.round.state
    drawn_for = state.turn is not None and table.seats[state.turn].only_drawn_for
    return (state.acted or state.forced is not None) and not drawn_for


def _move(table: Table, moment: Moment, seat: int, move: Move) -> Table:
    table = table if table.seats[seat].showed_up else table.with_seat(seat, showed_up=True)
    if table.slept or any(other.ran_out or other.only_drawn_for for other in table.seats):
        table = replace(table.with_all_seats(ran_out=False, only_drawn_for=False), slept=False)
    table = move_and_what_follows(replace(table, last_presser=seat), moment, seat, move)
    return pauses.after_move(table, moment, seat)


def move_and_what_follows(table: Table, moment: Moment, seat: int, move: Move) -> Table:
    """A drawn card that must be played, and has one place, plays itself."""
    turn = table.round.state.turn_number
    table = apply_entry(table, moment, Entry(seat, move))
    state = table.round.state
    if state.forced:
        choices = distinct_moves(legal_moves(state, seat), state.piles)
        if len(choices) == 1:
            table = apply_entry(table, moment, Entry(seat, choices[0]))
    return mode_of(table.rules).after_own_move(table, moment, seat, turn)


def _require_this_turn(table: Table, stamp: Stamp) -> None:
    # A revision from the future is on a control from before a backup was restored.
    this_turn = table.turn_start_revision <= stamp.revision <= table.revision
    if stamp.round_number != table.round_number or not this_turn:
        raise Refused(Refusal.EARLIER_TURN)


def _as_meant(table: Table, seat: int, move: Play | PileMove, stamp: Stamp) -> Move:
    """The move that an older control still stands for, or a refusal."""
    if stamp.revision == table.revision:
        return move
    if isinstance(move, Play) and stamp.onto is None:
        move = _to_any_empty_place(move, table.round.state.piles)
    return mode_of(table.rules).old_move(table, seat, move, stamp)


def _to_any_empty_place(move: Play, piles: Piles) -> Play:
    """One control stands for every empty side, or every empty corner."""
    pile = piles[move.to]
    if not pile or pile[0] == move.card:
        return (
            move  # If it is there already, this is a double tap, which must not play both jokers.
        )
    empty = [place for place in (CORNERS if move.to.is_corner else SIDES) if not piles[place]]
    return Play(move.card, empty[0]) if empty else move
