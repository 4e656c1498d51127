"""A draw that is made for someone is neither a sign of life nor a timeout."""

from dataclasses import replace

import pytest

from bot.engine.moves import Entry
from bot.engine.views import seat_view
from bot.players import easy
from bot.tables import auto_draw, deadlines, pauses
from bot.tables.match import apply_entry
from bot.tables.model import Alarm
from tests.support.tables import ANN, BOB, at, game, moves

HOUR = 3600
AUTO_ANN, AUTO_BOB = (replace(person, auto_draw=True) for person in (ANN, BOB))
# Every side shows an Ace. Seat 1 can always play a King, and seat 0 only one that it draws.
NO_MOVE = "2S 3S 4S 5S 6S 7S 8S | KD KC 2H 3H 4H 5H 6H | AS AH AD AC"
STOCK = "2D 3D 4D 5D 6D 7D 8D 9D"


def wait_until(table, now):
    """As the pipeline does, which looks at the alarm after every change."""
    table = auto_draw.schedule(table, table, at())
    while table.alarms and (due := min(table.alarms.values())) <= now:
        table = auto_draw.schedule(table, deadlines.act_on_alarm(table, at(due)), at(due))
    return table


def record(table):
    return " ".join(map(str, table.round.moves))


def test_it_waits_a_moment_and_acts_only_where_there_is_no_choice():
    table = game(AUTO_ANN, AUTO_BOB, deck=f"{NO_MOVE} {STOCK}")
    assert record(wait_until(table, 2.9)) == ""
    assert record(wait_until(table, 100)) == "0:draw"
    assert record(wait_until(game(AUTO_ANN, BOB, deck=NO_MOVE, draw="start"), 6)) == "0:pass"


def test_it_does_nothing_in_speed_kings_or_in_a_pause():
    assert record(wait_until(game(AUTO_ANN, BOB, deck=NO_MOVE, speed=True), 14)) == ""
    table = game(AUTO_ANN, BOB, deck=NO_MOVE)
    for person in (ANN, BOB):
        table = pauses.ask(table, at(), person.user_id)
    assert Alarm.AUTO_DRAW not in wait_until(table, 100).alarms


def test_it_neither_adds_to_the_timeouts_nor_clears_them():
    table = game(AUTO_ANN, BOB, deck=f"{NO_MOVE} {STOCK}").with_seat(0, timeouts_in_a_row=1)
    seat = wait_until(table, 6).seats[0]
    assert (seat.timeouts_in_a_row, seat.timeouts_in_round) == (1, 0)
    assert not (seat.showed_up or seat.ran_out)


def test_a_turn_that_the_person_began_still_clears_them():
    deck = f"{NO_MOVE.replace('8S', 'KS')} {STOCK}"
    table = game(AUTO_ANN, BOB, deck=deck).with_seat(0, timeouts_in_a_row=1)
    table = wait_until(moves(table, ANN, "KS>NE"), 6)
    assert record(table) == "0:KS>NE 0:draw" and table.seats[0].timeouts_in_a_row == 0


def test_a_drawn_card_that_plays_itself_does_not_excuse_the_timeout_that_follows():
    table = wait_until(game(AUTO_ANN, BOB, deck=f"{NO_MOVE.replace('8S', 'QH')} KS {STOCK}"), 120)
    assert record(table) == "0:draw 0:KS>NE 0:draw"
    assert table.seats[0].timeouts_in_a_row == 1


@pytest.mark.parametrize("pace", ["live", "daily"])
def test_a_table_of_absent_people_ends(pace):
    table = game(AUTO_ANN, AUTO_BOB, deck=f"{NO_MOVE} {STOCK}", pace=pace)
    for _ in range(100):
        if not table.closure:
            table = wait_until(table, deadlines.next_due(table) or 0)
        if (seat := deadlines.computer_due(table, float("inf"))) is not None:
            table = substitute_moves(table, seat)
    assert table.closure


def test_at_an_hour_a_turn_it_sleeps_before_anyone_loses_a_seat():
    table = game(AUTO_ANN, BOB, deck=f"{NO_MOVE} {STOCK}", pace="relaxed")
    assert wait_until(table, 1.5 * HOUR).pause is None
    table = wait_until(table, 8 * HOUR)
    assert table.pause.asleep and table.present == (0, 1) and not table.alarms


def substitute_moves(table, seat):
    moment = at(table.seats[seat].moves_at)
    for move in easy.plan(seat_view(table.round, seat)):
        table = apply_entry(table, moment, Entry(seat, move))
    return table
