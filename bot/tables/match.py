"""A match from round to round: dealing, making entries, scoring and the pause between."""

from dataclasses import replace

from bot.engine.moves import Draw, Entry
from bot.engine.rounds import new_round
from bot.engine.scoring import Result, match_is_over
from bot.engine.views import public_view
from bot.tables.model import Alarm, Closure, Moment, Phase, RoundScore, Table
from bot.tables.refusals import Refused, Why, present
from bot.tables.turns import COUNTDOWN_SECONDS, DEAL_SECONDS, begin_turn, wind_clocks


def deal_round(table: Table, moment: Moment) -> Table:
    players = len(table.seats)
    first = table.current.state.first + 1 if table.current else moment.rng.randrange(players)
    table = replace(
        table.with_all_seats(ready=False, timeouts_in_round=0),
        current=new_round(table.rules, players, moment.rng, first % players),
        round_number=table.round_number + 1,
        revision=table.revision + 1,
        floor=table.revision + 1,
        notes=(),
    )
    if table.round_number == 1 or table.rules.speed:
        for number in table.present:
            table = table.summoning(number)
    if table.rules.speed:
        alarms = {Alarm.GO: moment.now + COUNTDOWN_SECONDS}
        return replace(table, phase=Phase.COUNTDOWN, alarms=alarms)
    return begin_turn(replace(table, phase=Phase.PLAYING), moment, first % players)


def go(table: Table, moment: Moment) -> Table:
    """End the countdown of Speed Kings."""
    return wind_clocks(replace(_credit_turn(table, None), phase=Phase.PLAYING), moment)


def enter(table: Table, moment: Moment, entry: Entry) -> Table:
    """Make one entry, for a person, a computer or the table. Raises `IllegalMove`."""
    table = replace(table, current=table.round.after(entry), revision=table.revision + 1)
    state = table.round.state
    if entry.seat is not None and isinstance(entry.move, Draw):
        table = table.with_seat(entry.seat, drew_at=table.revision)
    if state.result:
        return _score_round(table, moment, state.result)
    if state.turn is None:
        return _credit_turn(table, entry.seat).with_alarm(Alarm.DEAL, moment.now + DEAL_SECONDS)
    return table if state.turn == entry.seat else begin_turn(table, moment, state.turn)


def ready(table: Table, moment: Moment, user_id: int, round_number: int) -> Table:
    seat = present(table, user_id)
    if table.phase != Phase.BETWEEN_ROUNDS or round_number != table.round_number:
        raise Refused(Why.EARLIER_TURN)
    return deal_if_ready(table.with_seat(seat, ready=True), moment)


def deal_if_ready(table: Table, moment: Moment) -> Table:
    everyone = all(table.seats[seat].ready for seat in table.present)
    if not everyone:
        return table
    return deal_round(
        table if len(table.present) == 1 else replace(table, last_presser=None), moment
    )


def _credit_turn(table: Table, mover: int | None) -> Table:
    """Speed Kings has no turns. For forfeits, the start, each deal and one's own move are one."""
    for number in range(len(table.seats)) if mover is None else (mover,):
        table = table.with_seat(number, turns=table.seats[number].turns + 1)
    return table


def _score_round(table: Table, moment: Moment, result: Result) -> Table:
    score = RoundScore(result, public_view(table.round).hands_left or ())
    table = replace(table.with_all_seats(moves_at=None), sheet=(*table.sheet, score))
    if match_is_over(table.rules, table.totals, table.options.target):
        return table.closed(Closure.PLAYED_OUT)
    alarms = {Alarm.NEXT_ROUND: moment.now + table.options.timing.between_rounds}
    return replace(table, phase=Phase.BETWEEN_ROUNDS, alarms=alarms)
