"""What a table does by itself when a stored deadline arrives."""

from dataclasses import replace

from bot.engine.moves import DEAL, Entry
from bot.tables.absence import time_out
from bot.tables.match import deal_round, enter, go
from bot.tables.model import Alarm, Closure, Moment, Phase, Table, TableFacts
from bot.tables.turns import wind_clocks


def next_due(table: TableFacts) -> float | None:
    cues = [seat.moves_at for seat in table.seats if seat.moves_at is not None]
    return min([*table.alarms.values(), *cues], default=None)


def computer_due(table: TableFacts, now: float) -> int | None:
    """The seat of the computer that has waited longest for its move, if any is due."""
    cues = [(seat.moves_at, n) for n, seat in enumerate(table.seats) if seat.moves_at is not None]
    return min(cues)[1] if cues and min(cues)[0] <= now else None


def ring(table: Table, moment: Moment) -> Table:
    """Act on the earliest alarm that is due. A move that got in first has already reset it."""
    due = [alarm for alarm in Alarm if alarm in table.alarms and table.alarms[alarm] <= moment.now]
    if not due:
        return table
    alarm = min(due, key=table.alarms.__getitem__)
    match alarm:
        case Alarm.EXPIRE:
            return table.closed(Closure.EXPIRED)
        case Alarm.IDLE:
            return table.closed(Closure.IDLE)
        case Alarm.GO:
            return go(table, moment)
        case Alarm.DEAL:
            return enter(table, moment, Entry(None, DEAL))
        case Alarm.NEXT_ROUND:
            return deal_round(replace(table, last_presser=None), moment)
    seat = table.round.state.turn
    if seat is None or not table.seats[seat].present:
        return wind_clocks(table, moment)
    if alarm == Alarm.TIMEOUT:
        return time_out(table, moment, seat)
    remaining = {Alarm.TIMEOUT: table.alarms[Alarm.TIMEOUT]}
    return replace(table.summoning(seat), reminded=True, alarms=remaining)


def waits_for_people(table: Table) -> bool:
    """Whether the next alarm would count against someone who could not press."""
    if table.phase != Phase.PLAYING:
        return False
    return table.rules.speed or table.round.state.turn in table.present
