"""Presets, large tables, chips and sleep, on tables as plain values."""

import random
from dataclasses import replace

import pytest

from bot.engine.moves import Entry
from bot.engine.presets import PRESETS, Preset
from bot.engine.scoring import Ending, Result
from bot.engine.views import seat_view
from bot.players import easy
from bot.players.levels import Level
from bot.refusals import Refusal
from bot.tables import absence, lobby, match, pauses, play, verdict
from bot.tables.model import Alarm, Closure, Moment, Phase, RoundScore
from bot.tables.options import Options
from tests.support.tables import (
    ANN,
    BOB,
    CAT,
    CHANNEL,
    PEOPLE,
    SERVER,
    at,
    game,
    lobby_of,
    moves,
    refused,
    wait_until,
)

HOUR, DAY = 3600, 24 * 3600


def dealt(table, seed=1):
    return lobby.start(table, Moment(0, random.Random(seed)), ANN.user_id)


@pytest.mark.parametrize("preset", Preset)
def test_a_preset_sets_the_rules_and_the_target_and_any_can_then_be_changed(preset):
    usual = Options().amended(jokers=True, target=50, pace="daily", rated=False)
    chosen, rules = usual.amended(preset), PRESETS[preset].rules
    assert chosen == replace(usual, rules=rules, target=PRESETS[preset].target)
    assert usual.amended(preset, gaps=False, queens=True).rules == replace(
        rules, gaps=False, queens=True
    )


@pytest.mark.parametrize("seats", range(2, 7))
@pytest.mark.parametrize("asked", [None, True, False])
def test_everyone_gets_a_turn_at_five_and_six_seats_unless_the_host_says_no(seats, asked):
    table = dealt(lobby_of(*PEOPLE[:seats], full_lap=asked))
    assert table.round.state.rules.full_lap == (seats > 4 if asked is None else asked)
    smaller = lobby.new_rematch(at(), table, ANN, hold_seats=False)
    assert smaller.rules.full_lap == bool(asked)


def test_pairs_takes_four_or_six_and_partners_sit_opposite():
    five = lobby_of(*PEOPLE[:5], pairs=True)
    with refused(Refusal.PAIRS_NEEDS_TEAMS):
        dealt(five)
    with refused(Refusal.NO_THIRD_TEAM):
        lobby.pick_team(lobby_of(*PEOPLE[:4], pairs=True), at(), ANN.user_id, 2)
    table = lobby.start(five, Moment(0, random.Random(1)), ANN.user_id, fill=True)
    assert [seat.player for seat in table.seats] == [1, 2, 5, 3, 4, None]
    assert table.teams == (0, 1, 2, 0, 1, 2)


def test_whoever_had_the_third_team_gets_another_when_the_table_shrinks():
    table = absence.leave(lobby_of(*PEOPLE[:5], pairs=True), at(), BOB.user_id)
    assert [seat.player for seat in dealt(table).seats] == [1, 4, 3, 5]


def with_pots(table, *rounds):
    """Each round is what every seat won, what it paid, and the seats that substitutes had."""
    sheet = (
        RoundScore(Result(Ending.OUT, (won.index(max(won)),), paid, won), (), away)
        for won, paid, away in rounds
    )
    return replace(table, sheet=tuple(sheet))


def test_the_most_chips_win():
    table = with_pots(
        game(ANN, BOB, CAT, scoring="chips", target=25),
        ((0, 20, 0), (9, 1, 10), ()),
        ((0, 0, 26), (20, 5, 1), ()),
    ).closed(Closure.PLAYED_OUT)
    assert verdict.places(table) == (3, 2, 1)
    seats = verdict.outcome(table, 0).seats
    assert [(seat.chips, seat.penalty) for seat in seats] == [(0, 29), (20, 6), (26, 11)]


def test_a_leaver_pays_as_the_substitute_does_and_wins_nothing_that_it_wins():
    table = absence.leave(game(ANN, BOB, CAT, scoring="chips"), at(), ANN.user_id)
    table = table.with_seat(0, left_early=False)
    ended = with_pots(table, ((12, 0, 0), (2, 7, 3), (0,))).closed(Closure.PLAYED_OUT)
    leaver = verdict.outcome(ended, 0).seats[0]
    assert (leaver.chips, leaver.penalty, verdict.places(ended)) == (0, 2, (3, 2, 1))
    back = absence.sit_down(with_pots(table, ((12, 0, 0), (2, 7, 3), (0,))), at(), ANN)
    assert back.totals == (0, 0, 0)


@pytest.mark.parametrize(("won", "may"), [((0, 0, 9), False), ((9, 0, 0), True)])
def test_nobody_takes_the_win_while_a_computer_has_more_chips(won, may):
    table = game(ANN, BOB, Level.EASY, scoring="chips", target=100)
    table = with_pots(absence.leave(table, at(), BOB.user_id), (won, (3, 3, 3), ()))
    assert absence.may_claim(table, 0) == may


@pytest.mark.parametrize("seats", range(2, 7))
@pytest.mark.parametrize("preset", Preset)
def test_each_preset_plays_to_a_result_at_each_size(preset, seats):
    moment = Moment(0, random.Random(seats))
    table = lobby.new_table(CHANNEL, SERVER, Options().amended(preset), PEOPLE[:seats])
    table = lobby.as_dealt(table, moment)
    while not table.closure:
        if table.phase == Phase.BETWEEN_ROUNDS:
            table = match.deal_round(table, moment)
        seat = table.round.state.turn
        table = match.apply_entry(
            table, moment, Entry(seat, easy.plan(seat_view(table.round, seat))[0])
        )
    best = (max if preset == Preset.CHIPS else min)(table.totals)
    assert {table.totals[seat] for seat in verdict.winners(table)} == {best}
    assert (preset == Preset.STANDARD and seats < 5) or verdict.everyone_played(table)


def relaxed(*people):
    return game(*people, pace="relaxed", draw="end")


def test_eight_idle_hours_cost_nobody_a_seat():
    table = wait_until(relaxed(ANN, BOB), 8 * HOUR)
    assert table.pause.asleep and table.present == (0, 1) and not table.alarms
    woken = moves(table, ANN, "draw", now=8 * HOUR)
    assert woken.pause is None and woken.alarms[Alarm.TIMEOUT] == 9 * HOUR
    again = wait_until(woken, 20 * HOUR)
    assert again.pause.asleep and again.present == (0, 1)


def test_a_seat_that_the_first_sleeper_lost_is_given_back():
    table = moves(wait_until(relaxed(ANN, BOB), HOUR), BOB, "draw", now=HOUR)
    assert wait_until(table, 2 * HOUR).present == (1,)
    table = wait_until(table, 3 * HOUR)
    assert table.pause.asleep and table.present == (0, 1) and table.seats[0].moves_at is None


def test_a_table_sleeps_for_a_day_at_most_and_once_in_a_row():
    table = wait_until(relaxed(ANN, BOB), 3 * HOUR)
    assert table.pause.until == 2 * HOUR + DAY
    looked_at = play.count_activity(table, at(5 * HOUR), BOB.user_id)
    for awake in (looked_at, pauses.run_out(table, at(5 * HOUR))):
        assert awake.pause is None
        assert wait_until(awake, 12 * HOUR).closure == Closure.ABANDONED


@pytest.mark.parametrize("pace", ["live", "daily"])
def test_no_other_pace_sleeps(pace):
    assert wait_until(game(pace=pace, draw="end"), 9 * DAY).closure == Closure.ABANDONED


def test_one_absent_player_still_loses_the_seat():
    table = relaxed(ANN, BOB)
    for hour in (1, 2):
        table = moves(wait_until(table, hour * HOUR), BOB, "draw", now=hour * HOUR)
    assert table.present == (1,) and table.pause is None
