"""When a pause begins and ends."""

from dataclasses import replace

from bot.players.levels import Level
from bot.refusals import Refusal
from bot.tables import absence, deadlines, pauses, play
from bot.tables.formats import Format
from bot.tables.model import Alarm, Phase
from tests.support.decks import QUICK_MOVES, STUCK
from tests.support.tables import ANN, BOB, CAT, at, game, moves, refused

DAY = 24 * 3600


def paused(table, *people):
    for person in people or (ANN, BOB):
        table = pauses.ask(table, at(), person.user_id)
    return table


def run_out(table):
    return deadlines.act_on_alarm(table, at(deadlines.next_due(table)))


def test_the_clocks_start_when_everyone_has_resumed_or_moved():
    table = pauses.resume(paused(game(deck=STUCK, draw="end")), at(100), BOB.user_id)
    assert not table.alarms and deadlines.next_due(table) == 100 + DAY
    assert moves(table, ANN, "draw", now=200).alarms[Alarm.TIMEOUT] == 320
    assert run_out(table).alarms[Alarm.TIMEOUT] == 100 + DAY + 120


def test_a_pause_lasts_30_days_and_everyone_is_told_a_day_before_its_end():
    table = paused(game())
    ending = run_out(table)
    assert all(
        a.notify_count > b.notify_count for a, b in zip(ending.seats, table.seats, strict=True)
    )
    assert run_out(ending).alarms[Alarm.TIMEOUT] == 30 * DAY + 120


def test_leaving_and_returning_starts_no_clock_and_no_computer():
    table = absence.leave(paused(game()), at(), ANN.user_id)
    assert table.paused and deadlines.computer_due(table, DAY) is None
    assert absence.sit_down(table, at(), ANN).paused
    assert deadlines.computer_due(pauses.resume(table, at(), BOB.user_id), 0) == 0


def test_it_begins_when_the_last_who_had_not_asked_leaves():
    table = paused(game(ANN, BOB, CAT, Level.EASY))
    assert not table.pause and absence.leave(table, at(), CAT.user_id).paused
    assert not absence.leave(paused(game(), ANN), at(), BOB.user_id).pause


def test_between_rounds_nothing_is_dealt_until_the_pause_ends():
    table = paused(moves(game(target=100), ANN, QUICK_MOVES))
    with refused(Refusal.PAUSED):
        play.ready(table, at(), ANN.user_id, 1)
    table = play.ready(pauses.resume(table, at(), ANN.user_id), at(), BOB.user_id, 1)
    assert (table.phase, list(table.alarms)) == (Phase.BETWEEN_ROUNDS, [Alarm.NEXT_ROUND])


def test_a_request_can_be_taken_back_and_a_nights_table_cannot_pause():
    table = pauses.resume(paused(game(), ANN), at(), ANN.user_id)
    assert not paused(table, BOB).pause
    with refused(Refusal.NOT_PAUSED):
        pauses.resume(table, at(), ANN.user_id)
    with refused(Refusal.NO_PAUSE_AT_THIS_TABLE):
        paused(replace(game(), format=Format(may_pause=False)), ANN)
