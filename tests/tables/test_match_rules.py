"""From round to round, people who leave or time out, and who has won."""

from bot.engine.moves import parse_entry
from bot.players.levels import Level
from bot.refusals import Refusal
from bot.tables import absence, match, play, verdict
from bot.tables.model import Closure, Phase
from tests.support.decks import QUICK_MOVES, STUCK
from tests.support.tables import ANN, BOB, CAT, at, game, moves, refused, wait_until

THREE_SEATS = "8S 7H 6S 5H 4S 3H 2S | KD QC 9C 9S TD JD JH | 2C 2D 2H 3C 3D 3S 4C | 9H AS 6D 5C"
FOUR_SEATS = (
    "8S 7H 6S 5H 4S 3H 2S | KD QC 9C 9S TD JD JH | 2C 2D 2H 3C 3D 3S 4C | 4D 4H 5D 5S 6C 6H 7C"
    "| 9H AS 6D 5C"
)


def leave(table, person):
    return absence.leave(table, at(), person.user_id)


def claim(table, person):
    return absence.claim(table, at(), person.user_id)


def after_two_turns_each(*players):
    table = game(*players, deck=STUCK, draw="end")
    return moves(moves(moves(table, ANN, "draw"), BOB, "draw"), ANN, "draw")


def results(table):
    return [(seat.place, seat.won, seat.counted) for seat in verdict.outcome(table, 0).seats]


def test_one_round_ends_the_table_with_the_losers_hand_as_their_penalty():
    table = moves(game(), ANN, QUICK_MOVES)
    assert (table.closure, table.totals, table.alarms) == (Closure.PLAYED_OUT, (0, 68), {})
    assert results(table) == [(1, True, True), (2, False, True)]
    assert table.seats[0].best_turn == 7


def test_a_match_deals_again_when_all_are_ready_or_the_pause_runs_out():
    paused = moves(game(target=100), ANN, QUICK_MOVES)
    table = play.ready(paused, at(), ANN.user_id, 1)
    assert table.phase == Phase.BETWEEN_ROUNDS
    table = play.ready(table, at(), BOB.user_id, 1)
    assert (table.phase, table.round_number, table.round.state.first) == (Phase.PLAYING, 2, 1)
    with refused(Refusal.EARLIER_TURN):
        play.ready(table, at(), ANN.user_id, 1)
    assert [wait_until(paused, now).round_number for now in (59, 60)] == [1, 2]
    assert moves(game(target=50), ANN, QUICK_MOVES).closure == Closure.PLAYED_OUT


def test_a_timeout_makes_only_compulsory_moves_after_one_reminder():
    table = game(deck=STUCK)
    reminded = wait_until(table, 90)
    assert reminded.seats[0].notify_count == table.seats[0].notify_count + 1
    assert list(map(str, wait_until(table, 120).round.moves)) == ["0:draw"]


def test_two_timeouts_in_a_row_lose_the_seat_and_it_can_be_taken_back():
    table = moves(wait_until(game(deck=STUCK), 120), BOB, "draw", now=120)
    assert table.present == (0, 1)
    table = wait_until(table, 240)
    assert table.present == (1,)
    with refused(Refusal.AWAY):
        moves(table, ANN, "draw")
    with refused(Refusal.ALREADY_STARTED):
        absence.sit_down(table, at(), CAT)
    assert absence.sit_down(table, at(), ANN).present == (0, 1)


def test_a_win_can_be_claimed_only_while_every_rival_is_away():
    table = after_two_turns_each()
    with refused(Refusal.NOT_LEFT_ALONE):
        claim(table, ANN)
    assert results(claim(leave(table, BOB), ANN)) == [(1, True, True), (2, False, True)]
    assert not absence.may_claim(game(ANN, Level.EASY), 0)


def test_a_forfeit_before_everyones_second_turn_is_a_loss_and_nobodys_win():
    table = leave(game(), BOB)
    assert results(claim(table, ANN)) == [(1, False, False), (2, False, True)]
    assert results(moves(table, ANN, QUICK_MOVES)) == [(1, True, True), (2, False, True)]


def test_a_table_that_everyone_leaves_is_a_loss_for_all():
    table = leave(leave(after_two_turns_each(), ANN), BOB)
    assert table.closure == Closure.ABANDONED
    assert [(won, counted) for _, won, counted in results(table)] == [(False, True)] * 2


def test_only_people_who_all_had_a_turn_are_rated():
    assert verdict.is_rated(after_two_turns_each())
    assert not verdict.is_rated(moves(game(), ANN, QUICK_MOVES))
    assert not verdict.is_rated(game(ANN, Level.EASY)) and verdict.is_listed(game(ANN, Level.EASY))
    assert not verdict.is_listed(game(rated=False))


def hint(table, person):
    return play.count_hint(table, at(), person.user_id)


def test_a_hint_costs_only_the_askers_win_and_the_losses_to_it():
    table = game(ANN, BOB, Level.EASY, deck=THREE_SEATS)
    counted = [
        [c for *_, c in results(moves(hint(table, p), ANN, QUICK_MOVES))] for p in (ANN, BOB)
    ]
    assert counted == [[False] * 3, [True] * 3]
    assert results(leave(hint(game(ANN, Level.EASY), ANN), ANN))[0] == (2, False, True)
    pairs = hint(game(ANN, BOB, CAT, Level.EASY, pairs=True, deck=FOUR_SEATS), ANN)
    assert results(moves(pairs, ANN, QUICK_MOVES))[2] == (1, True, True)


def test_a_timeout_after_a_move_that_stands_does_not_cost_the_seat():
    table = game(deck=STUCK, draw="end")
    for now, move in ((0, "KS>NE"), (120, "KH>SE")):
        table = wait_until(moves(table, ANN, move, now), now + 120)
        table = moves(table, BOB, "draw", now + 120)
    assert table.present == (0, 1) and not absence.timeout_costs_seat(table, 0)


def test_after_a_scored_round_a_forfeit_counts_and_is_rated():
    table = claim(leave(moves(game(target=100), ANN, QUICK_MOVES), BOB), ANN)
    assert results(table) == [(1, True, True), (2, False, True)] and verdict.is_rated(table)


def test_a_leavers_penalty_is_the_hand_that_they_left():
    table = leave(game(), ANN)
    for move in QUICK_MOVES.split():
        table = match.apply_entry(table, at(), parse_entry(f"0:{move}"))
    assert table.totals[0] == 0 and verdict.outcome(table, 0).seats[0].penalty == 35
    assert table.was_away(0, 1, 6) and not table.was_away(1, 1, 6)


def test_taking_a_win_is_no_way_out_of_losing_to_a_computer():
    table = leave(game(ANN, BOB, Level.EASY, deck=THREE_SEATS, draw="end"), BOB)
    assert absence.may_claim(table, 0)
    with refused(Refusal.BEHIND_A_COMPUTER):
        claim(moves(table, ANN, "draw"), ANN)


def test_waiting_in_speed_kings_with_no_move_is_no_idling_and_draws_put_off_no_deal():
    no_kings = "QS QH 2S 3S 4S 5S 6S | QD QC 2H 3H 4H 5H 6H | AS AH AD AC"
    no_kings += "".join(f" {rank}{suit}" for rank in "789TJ" for suit in "SHDC")
    table = wait_until(game(deck=no_kings, speed=True), 5)
    table = wait_until(moves(table, BOB, "draw", now=14), 15)
    assert list(map(str, table.round.moves)) == ["1:draw", "deal"]
    table = wait_until(table, 100)
    assert table.present == (0, 1) and not table.seats[0].idle.warned
