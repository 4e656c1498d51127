"""When a control stands, what follows a move by itself, and taking a move back."""

import pytest

from bot.engine.legality import IllegalMove
from bot.engine.moves import Place
from bot.players.levels import Level
from bot.refusals import Refusal
from bot.tables import play
from bot.tables.guards import LostRace
from bot.tables.model import Alarm, Phase
from tests.support.decks import QUICK, STUCK
from tests.support.tables import ANN, BOB, CAT, DAN, at, game, moves, refused, stamp, wait_until


def entries(table):
    return " ".join(map(str, table.round.moves))


def undo(table):
    return play.undo(table, at(), ANN.user_id, None)


def test_a_play_offered_earlier_in_the_turn_stands_only_on_the_same_card():
    start = game()
    table = moves(start, ANN, "W>S")
    table = moves(table, ANN, "8S>N", made_for=stamp(start, "9H"))
    assert entries(table) == "0:W>S 0:8S>N"
    with refused(Refusal.OVERTAKEN):
        moves(table, ANN, "8S>N", made_for=stamp(start, "9H"))
    with refused(Refusal.OVERTAKEN):
        moves(table, ANN, "7H>N", made_for=stamp(start, "8C"))


def test_draw_needs_the_current_revision_and_nothing_outlives_its_turn():
    start = game(draw="end")
    table = moves(start, ANN, "8S>N")
    with refused(Refusal.OVERTAKEN):
        moves(table, ANN, "draw", made_for=stamp(start))
    table = moves(moves(table, ANN, "draw"), BOB, "draw")
    with refused(Refusal.EARLIER_TURN):
        moves(table, ANN, "7H>N", made_for=stamp(start, "8S"))


def test_a_control_for_an_empty_corner_takes_any_that_is_empty():
    start = game(deck=STUCK)
    table = moves(moves(start, ANN, "KS>NE"), ANN, "KH>NE", made_for=stamp(start))
    assert entries(table) == "0:KS>NE 0:KH>SE"


def test_only_the_seat_to_move_may_move():
    with pytest.raises(IllegalMove):
        moves(game(), BOB, "KD>NE")
    with refused(Refusal.NOT_SEATED):
        moves(game(), CAT, "draw")


def test_a_drawn_card_with_one_place_plays_itself_and_cannot_be_undone():
    table = moves(game(deck=f"{QUICK} | 8C"), ANN, "draw")
    assert entries(table) == "0:draw 0:8C>N"
    with refused(Refusal.NO_UNDO_OF_DRAWN_CARD):
        undo(table)


def test_undo_works_three_times_a_turn_and_voids_older_controls():
    table = game()
    with refused(Refusal.NOTHING_TO_UNDO):
        undo(table)
    old = stamp(table, "9H")
    for _ in range(play.UNDOS_PER_TURN):
        table = undo(moves(table, ANN, "8S>N"))
    assert entries(table) == ""
    with refused(Refusal.EARLIER_TURN):
        moves(table, ANN, "8S>N", made_for=old)
    with refused(Refusal.NO_UNDOS_LEFT):
        undo(moves(table, ANN, "8S>N"))


def test_pairs_and_speed_kings_have_no_undo():
    assert play.undo_objection(game(speed=True), 0) == Refusal.NO_UNDO_IN_SPEED
    assert play.undo_objection(game(ANN, BOB, CAT, DAN, pairs=True), 0) == Refusal.NO_UNDO_IN_PAIRS


def test_hints_need_a_computer_or_a_friendly_game_and_ones_own_turn():
    with refused(Refusal.NO_HINTS):
        play.hinted_seat(game(), ANN.user_id)
    with refused(Refusal.NOT_YOUR_TURN):
        play.hinted_seat(game(rated=False), BOB.user_id)
    assert play.hinted_seat(game(ANN, Level.EASY), ANN.user_id) == 0


def test_a_turn_has_one_clock_which_moves_do_not_extend():
    table = moves(game(draw="end"), ANN, "8S>N", now=50)
    assert table.alarms == {Alarm.REMIND: 90, Alarm.TIMEOUT: 120}
    assert moves(table, ANN, "draw", now=60).alarms[Alarm.TIMEOUT] == 180


def test_speed_kings_counts_down_and_names_the_winner_of_a_race():
    with refused(Refusal.COUNTING_DOWN):
        moves(game(speed=True), ANN, "8S>N")
    start = wait_until(game(speed=True), 5)
    assert start.phase == Phase.PLAYING and start.awaited == (0, 1)
    table = moves(start, ANN, "W>S", now=6)
    with pytest.raises(LostRace) as race:
        moves(table, BOB, "W>S", made_for=stamp(start, "6D"))
    assert (race.value.seat, race.value.place) == (0, Place.S)
    assert entries(moves(table, BOB, "KD>NE", made_for=stamp(start))) == "0:W>S 1:KD>NE"
    assert entries(wait_until(table, 15.9)) == "0:W>S"
    assert entries(wait_until(table, 16)) == "0:W>S deal"
