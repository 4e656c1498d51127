"""A match from round to round: dealing, making entries, scoring and the pause between."""

from dataclasses import replace

from bot.engine.moves import Draw, Entry
from bot.engine.rounds import new_round
from bot.engine.scoring import Result, hand_penalty, match_is_over
from bot.engine.views import public_view
from bot.tables.model import Alarm, Closure, Moment, Phase, RoundScore, Table
from bot.tables.modes import mode_of, timing_of
from bot.tables.seat import Absence


def deal_round(table: Table, moment: Moment) -> Table:
    if table.sheet and table.is_out_of_time(moment.now):
        return table.closed(Closure.PLAYED_OUT)
    players = len(table.seats)
    first = table.current.state.first + 1 if table.current else table.format.first_seat
    first = moment.rng.randrange(players) if first is None else first
    table = replace(
        table.with_all_seats(ready=False, timeouts_in_round=0),
        current=new_round(table.rules, players, moment.rng, first % players),
        round_number=table.round_number + 1,
        revision=table.revision + 1,
        turn_start_revision=table.revision + 1,
        seat_events=(),
    )
    for seat, held in enumerate(table.seats):
        if held.away and not table.was_away(seat, table.round_number, 0):
            table = start_absence(table, seat)
    return mode_of(table.rules).begin_round(table, moment)


def start_absence(table: Table, seat: int) -> Table:
    points = hand_penalty(table.round.state.hands[seat], table.rules.scoring)
    absence = Absence(seat, (table.round_number, len(table.round.moves)), points)
    return replace(table, absences=(*table.absences, absence))


def apply_entry(table: Table, moment: Moment, entry: Entry) -> Table:
    """Make one entry, for a person, a computer or the table. Raises `IllegalMove`."""
    table = replace(table, current=table.round.after(entry), revision=table.revision + 1)
    state = table.round.state
    if entry.seat is not None and isinstance(entry.move, Draw):
        table = table.with_seat(entry.seat, drew_at=table.revision)
    if state.result:
        return _score_round(table, moment, state.result)
    return mode_of(table.rules).after_entry(table, moment, entry)


def deal_if_ready(table: Table, moment: Moment) -> Table:
    if table.paused or not all(table.seats[seat].ready for seat in table.present):
        return table
    # Whoever pressed Ready first may have looked away since, so they are notified.
    alone = len(table.present) == 1
    return deal_round(table if alone else replace(table, last_presser=None), moment)


def _score_round(table: Table, moment: Moment, result: Result) -> Table:
    away = tuple(number for number, seat in enumerate(table.seats) if seat.away)
    score = RoundScore(result, public_view(table.round).hands_left or (), away)
    table = replace(table.with_all_seats(moves_at=None), sheet=(*table.sheet, score))
    at_target = match_is_over(table.rules, table.totals, table.options.target)
    if at_target or table.is_out_of_time(moment.now):
        return table.closed(Closure.PLAYED_OUT)
    return wait_for_next_round(replace(table, phase=Phase.BETWEEN_ROUNDS), moment)


def wait_for_next_round(table: Table, moment: Moment) -> Table:
    alarms = {Alarm.NEXT_ROUND: moment.now + timing_of(table.options).between_rounds}
    return replace(table, alarms=alarms if table.clocks_run else {})
