"""Drawing or passing for someone who has asked for that, when it is their only move.

That it was their only move says something about their cards. So to the others it looks like a
press: it waits about as long as a person might, and no message of theirs differs.
"""

from dataclasses import replace

from bot.engine.legality import legal_moves
from bot.engine.moves import DRAW, PASS, Move
from bot.results.people import Person
from bot.tables.model import Alarm, Moment, Phase, Table
from bot.tables.modes import mode_of
from bot.tables.play import has_moved_this_turn, move_and_what_follows

WAIT_SECONDS = (3.0, 6.0)
"""Time enough for the board to be redrawn, and for the player to press Undo."""


def schedule(old: Table | None, table: Table, moment: Moment) -> Table:
    """Set or clear the alarm, after any change at all. Each new position gets a whole wait."""
    is_set = Alarm.AUTO_DRAW in table.alarms
    if not due_move(table):
        return table.with_alarm(Alarm.AUTO_DRAW, None) if is_set else table
    if is_set and old and old.revision == table.revision:
        return table
    return table.with_alarm(Alarm.AUTO_DRAW, moment.now + moment.rng.uniform(*WAIT_SECONDS))


def make(table: Table, moment: Moment) -> Table:
    """It shows neither that the person is there, nor that they are not."""
    table = table.with_alarm(Alarm.AUTO_DRAW, None)
    seat, move = table.round.state.turn, due_move(table)
    if seat is None or move is None:
        return table
    held, unaided = table.seats[seat], not has_moved_this_turn(table)
    # Whoever is next is notified as after a press, and so is this person if they made none.
    table = replace(table, last_presser=seat if table.last_presser == seat else None)
    table = move_and_what_follows(table.with_seat(seat, only_drawn_for=unaided), moment, seat, move)
    return table.with_seat(seat, timeouts_in_a_row=held.timeouts_in_a_row) if unaided else table


def due_move(table: Table) -> Move | None:
    """The move that is about to be made for the person whose turn it is."""
    person = _person_to_move(table)
    return _only_move(table) if person and person.auto_draw else None


def is_offered(table: Table, seat: int | None) -> bool:
    """Whether this is the first turn in which it would have saved this person a press."""
    person = _person_to_move(table)
    unasked = person and not (person.auto_draw or person.auto_draw_offered)
    return bool(unasked and table.round.state.turn == seat and _only_move(table))


def _person_to_move(table: Table) -> Person | None:
    if table.phase != Phase.PLAYING or table.pause or not mode_of(table.rules).has_shortcuts:
        return None
    return next(map(table.person_at, table.awaited), None)


def _only_move(table: Table) -> Move | None:
    legal = legal_moves(table.round.state, table.awaited[0])
    return legal[0] if legal in ((DRAW,), (PASS,)) else None
