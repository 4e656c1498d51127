"""What a table does by itself when a stored deadline arrives."""

from collections.abc import Mapping
from dataclasses import replace

from bot.engine.moves import DEAL, Entry
from bot.tables import auto_draw, pauses
from bot.tables.absence import substitute, time_out
from bot.tables.lobby import pass_host
from bot.tables.match import apply_entry, deal_round
from bot.tables.model import Alarm, Closure, Moment, Phase, SeatEventKind, Table, TableFacts
from bot.tables.modes import SPEED, mode_of

EXTENSION_SECONDS = 24 * 3600


def next_due(table: TableFacts) -> float | None:
    times = [seat.moves_at for seat in table.seats if seat.moves_at is not None]
    return min([*_alarms(table).values(), *times], default=None)


def computer_due(table: TableFacts, now: float) -> int | None:
    """The seat of the computer that has waited longest for its move, if any is due."""
    times = [(seat.moves_at, n) for n, seat in enumerate(table.seats) if seat.moves_at is not None]
    return min(times)[1] if times and min(times)[0] <= now else None


def alarm_due(table: TableFacts, now: float) -> Alarm | None:
    alarms = _alarms(table)
    due = [alarm for alarm in Alarm if alarm in alarms and alarms[alarm] <= now]
    return min(due, key=alarms.__getitem__, default=None)


def _alarms(table: TableFacts) -> Mapping[Alarm, float]:
    return {Alarm.END_PAUSE: table.pause.until} if table.pause else table.alarms


def act_on_alarm(table: Table, moment: Moment) -> Table:
    """Act on the earliest alarm that is due. A move that got in first has already reset it."""
    match alarm := alarm_due(table, moment.now):
        case None:
            return table
        case Alarm.EXPIRE:
            return table.closed(Closure.EXPIRED)
        case Alarm.PASS_HOST:
            return pass_host(table, moment)
        case Alarm.RELEASE_SEATS:
            return table.with_alarm(alarm, None)
        case Alarm.IDLE:
            table, gone = SPEED.warn_idlers(table, moment)
            for idler in gone:
                table = substitute(table, moment, idler, SeatEventKind.IDLED)
            return table
        case Alarm.AUTO_DRAW:
            return auto_draw.make(table, moment)
        case Alarm.END_PAUSE:
            return pauses.run_out(table, moment)
        case Alarm.GO:
            return SPEED.end_countdown(table, moment)
        case Alarm.DEAL:
            return apply_entry(table, moment, Entry(None, DEAL))
        case Alarm.NEXT_ROUND:
            return deal_round(replace(table, last_presser=None), moment)
    seat = table.round.state.turn
    if seat is None or not table.seats[seat].present:
        return mode_of(table.rules).reset_deadlines(table, moment)
    if alarm == Alarm.TIMEOUT:
        return time_out(table, moment, seat)
    remaining = {Alarm.TIMEOUT: table.alarms[Alarm.TIMEOUT]}
    return replace(table.notifying(seat), reminded=True, alarms=remaining)


def extend_turn(table: Table, moment: Moment) -> Table:
    """Give a day to a player who cannot be called, so that cutting them off wins nobody a game."""
    return replace(table.with_alarm(Alarm.TIMEOUT, moment.now + EXTENSION_SECONDS), extended=True)


def waits_for_people(table: Table) -> bool:
    """Whether the next alarm would count against someone who could not press."""
    return table.phase == Phase.PLAYING and table.clocks_run and bool(table.awaited)
