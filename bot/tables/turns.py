"""Winding a round's clocks: the turn clock, or the several of Speed Kings."""

from dataclasses import replace

from bot.players.levels import Level
from bot.tables.model import Alarm, Moment, Table

REMIND_AFTER = 0.75
"""The share of the turn that passes before the reminder."""
COUNTDOWN_SECONDS = 5
DEAL_SECONDS = 10
IDLE_SECONDS = 60
_REACTION_SECONDS = {Level.EASY: (4.0, 7.0), Level.MEDIUM: (3.0, 5.5), Level.HARD: (2.5, 4.0)}


def begin_turn(table: Table, moment: Moment, number: int) -> Table:
    seat = table.seats[number]
    # Someone who has only waited for computers is still looking at their hand.
    summoned = seat.present and table.last_presser != number
    table = table.with_seat(number, turns=seat.turns + 1, summons=seat.summons + summoned)
    return wind_clocks(replace(table, floor=table.revision, undos=0), moment)


def wind_clocks(table: Table, moment: Moment) -> Table:
    """Give the turn, or Speed Kings, all of its time."""
    if table.rules.speed:
        waits: dict[Alarm, float] = {Alarm.DEAL: DEAL_SECONDS, Alarm.IDLE: IDLE_SECONDS}
    else:
        turn = table.options.timing.turn
        waits = {Alarm.REMIND: turn * REMIND_AFTER, Alarm.TIMEOUT: turn}
    alarms = {alarm: moment.now + wait for alarm, wait in waits.items()}
    table = replace(table, alarms=alarms, reminded=False)
    for number in range(len(table.seats)):
        table = cue_computer(table, moment, number)
    return table


def cue_computer(table: Table, moment: Moment, number: int) -> Table:
    """Set when this seat's computer moves next, if it has one and may move."""
    seat = table.seats[number]
    if seat.present:
        moves_at = None
    elif table.rules.speed:
        moves_at = moment.now + moment.rng.uniform(*_REACTION_SECONDS[seat.level])
    else:
        moves_at = moment.now if table.round.state.turn == number else None
    return table if moves_at == seat.moves_at else table.with_seat(number, moves_at=moves_at)


def stir(table: Table, moment: Moment) -> Table:
    """Someone has pressed something, so a Speed Kings table is not deserted."""
    if Alarm.IDLE not in table.alarms:
        return table
    return table.with_alarm(Alarm.IDLE, moment.now + IDLE_SECONDS)
