"""Who sits down, who decides, and the first deal."""

from itertools import permutations

import pytest

from bot.players.levels import Level
from bot.refusals import Refusal
from bot.tables import absence, consent, deadlines, lobby
from bot.tables.model import Closure, Phase
from bot.tables.options import Options, Pace
from bot.tables.seat import Consent
from tests.support.tables import (
    ANN,
    BOB,
    CAT,
    DAN,
    EVE,
    FAY,
    GUS,
    at,
    game,
    lobby_of,
    refused,
    wait_until,
)


def players(table):
    return [seat.player or seat.level for seat in table.seats]


def test_a_lobby_takes_six_people_once_each():
    table = lobby_of(ANN, BOB, CAT, DAN, EVE, FAY)
    with refused(Refusal.ALREADY_SEATED):
        lobby.join(table, at(), BOB)
    with refused(Refusal.TABLE_FULL):
        lobby.join(table, at(), GUS)


def test_only_the_host_decides_and_hosting_passes_to_the_next_person():
    table = lobby.join(lobby.add_computer(lobby_of(ANN), at(), ANN.user_id), at(), BOB)
    for act in (lobby.start, lobby.add_computer):
        with refused(Refusal.HOST_ONLY):
            act(table, at(), BOB.user_id)
        with refused(Refusal.NOT_SEATED):
            act(table, at(), CAT.user_id)
    table = absence.leave(table, at(), ANN.user_id)
    assert table.person_at(table.host) == BOB
    assert absence.leave(table, at(), BOB.user_id).closure == Closure.EMPTIED


def test_a_new_computer_takes_the_level_of_the_last():
    table = lobby.add_computer(lobby_of(ANN), at(), ANN.user_id)
    table = lobby.set_level(table, at(), ANN.user_id, 1, Level.HARD)
    assert players(lobby.add_computer(table, at(), ANN.user_id)) == [1, Level.HARD, Level.HARD]


def test_a_seat_is_removed_only_while_it_holds_whom_the_host_saw():
    table = lobby_of(ANN, BOB, CAT)
    with refused(Refusal.SEAT_GONE):
        lobby.remove(table, at(), ANN.user_id, 1, CAT.key)
    assert players(lobby.remove(table, at(), ANN.user_id, 1, BOB.key)) == [ANN.key, CAT.key]


def test_too_few_seats_are_refused_or_filled():
    with refused(Refusal.TOO_FEW_PLAYERS):
        lobby.start(lobby_of(ANN), at(), ANN.user_id)
    with refused(Refusal.PAIRS_NEEDS_TEAMS):
        lobby.start(lobby_of(ANN, BOB, pairs=True), at(), ANN.user_id)
    with refused(Refusal.PAIRS_NEEDS_TEAMS):
        game(ANN, BOB, pairs=True)
    table = lobby.start(lobby_of(ANN, pairs=True), at(), ANN.user_id, fill=True)
    assert (table.phase, len(table.seats)) == (Phase.PLAYING, 4)


def test_partners_sit_opposite_and_no_team_starts_with_three():
    table = lobby.pick_team(lobby_of(ANN, BOB, CAT, DAN, pairs=True), at(), BOB.user_id, 0)
    with refused(Refusal.TEAM_TOO_BIG):
        lobby.start(table, at(), ANN.user_id)
    table = lobby.start(lobby.pick_team(table, at(), CAT.user_id, 1), at(), ANN.user_id)
    assert players(table) == [ANN.key, CAT.key, BOB.key, DAN.key]


def test_a_lobby_expires_at_its_pace_from_the_hosts_last_change():
    table = lobby.set_options(lobby_of(ANN), at(600), ANN.user_id, Options(pace=Pace.RELAXED))
    assert wait_until(table, 600 + 7199).phase == Phase.LOBBY
    assert wait_until(table, 600 + 7200).closure == Closure.EXPIRED


def start(table, now=0):
    return lobby.start(table, at(now), table.person_at(table.host).user_id)


@pytest.mark.parametrize("harder", [{"pace": Pace.RELAXED}, {"speed": True}, {"rated": True}])
def test_a_faster_pace_or_a_rating_needs_each_guests_consent(harder):
    easy = lobby_of(ANN, BOB, pace=Pace.DAILY, rated=False)
    table = easy
    for options in (easy.options.amended(**harder), easy.options) * 3:
        table = lobby.set_options(table, at(), ANN.user_id, options)
        assert start(table).under_way == (options == easy.options)
    assert table.seats[1].notify_count == 1
    table = lobby.set_options(table, at(), ANN.user_id, easy.options.amended(**harder))
    with refused(Refusal.RULES_CHANGED):
        lobby.agree(table, at(), BOB.user_id, consent.Terms.of(easy.options))
    assert start(lobby.agree(table, at(), BOB.user_id, consent.Terms.of(table.options))).under_way


def test_other_changes_need_no_consent():
    options = Options(pace=Pace.DAILY, rated=False, target=50).amended(jokers=True)
    assert start(lobby.set_options(lobby_of(ANN, BOB), at(), ANN.user_id, options)).under_way


def test_a_guest_who_joined_long_ago_is_asked_again():
    table = start(lobby.add_computer(lobby_of(ANN, BOB), at(800), ANN.user_id), now=1000)
    assert consent.unconsenting(table) == [1]
    assert start(lobby.join(table, at(1001), BOB), now=1002).under_way


def test_coming_and_going_keeps_no_lobby_open_and_an_absent_host_is_passed_over():
    table = lobby.join(lobby_of(ANN), at(800), BOB)
    assert wait_until(absence.leave(table, at(801), BOB.user_id), 900).closure == Closure.EXPIRED
    table = wait_until(table, 900)
    assert table.person_at(table.host) == BOB
    assert consent.unconsenting(start(table, now=901)) == [1]
    assert wait_until(table, 1700).closure == Closure.EXPIRED


def test_a_lobby_whose_alarms_all_ring_late_expires():
    table, late = lobby.join(lobby_of(ANN), at(1), BOB), at(86400)
    table = deadlines.act_on_alarm(deadlines.act_on_alarm(table, late), late)
    assert table.closure == Closure.EXPIRED


def test_the_host_is_told_once_of_enough_players_and_once_of_a_full_table():
    table, told = lobby_of(ANN), []
    for guest in (BOB, CAT, DAN, EVE, FAY):
        for _ in range(3):
            table = absence.leave(lobby.join(table, at(), guest), at(), guest.user_id)
        table = lobby.join(table, at(), guest)
        told.append(table.seats[0].notify_count)
    assert told == [1, 1, 1, 1, 2]


@pytest.mark.parametrize("order", list(permutations([ANN, BOB, CAT, DAN]))[::5])
def test_a_rematch_keeps_the_teams_and_holds_the_seats_for_a_while(order):
    host, *guests = order
    played = game(ANN, BOB, CAT, DAN, pairs=True)
    table = lobby.new_rematch(at(), played, host, hold_seats=True)
    waiting = lobby.join(lobby.join(table, at(), FAY), at(), GUS)
    with refused(Refusal.SEATS_HELD):
        lobby.join(waiting, at(), EVE)
    for guest in guests:
        table = lobby.join(table, at(), guest)
    assert set(players(start(table))[::2]) == {ANN.key, CAT.key}
    assert EVE.key in players(lobby.join(wait_until(waiting, 300), at(300), EVE))


def test_a_lobby_stored_with_no_consents_keeps_its_deadline():
    old = lobby_of(ANN, BOB).with_all_seats(consent=Consent())
    table = absence.leave(
        lobby.join(consent.with_consents(old), at(800), CAT), at(801), CAT.user_id
    )
    assert table.alarms == old.alarms
