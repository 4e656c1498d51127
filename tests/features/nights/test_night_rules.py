"""A night's rules as plain values: points, ties, no-shows and the time limit."""

import random
from dataclasses import replace

import pytest

from bot.engine.scoring import Ending, Result
from bot.features.nights.rules import entries, progress, scoring
from bot.features.nights.rules.model import NIGHT, NightTable, Score, Stage
from bot.features.nights.rules.refusals import NightRefusal
from bot.refusals import Refused
from bot.results.people import Person
from bot.results.ratings import rate
from bot.tables import absence, verdict
from bot.tables.model import Closure, Moment, Phase, RoundScore
from bot.tables.options import Options
from tests.support.decks import QUICK_MOVES
from tests.support.nights import play_deal
from tests.support.tables import ANN, BOB, CAT, DAN, PEOPLE, at, game, moves, wait_until


def signed_up(people=PEOPLE, starts_in=0):
    night = entries.scheduled(entries.new_night(1, 2, ANN, Options(), 3), starts_in, 0, 0)
    for person in people:
        night = entries.join(night, person)
    return night


def ended(*penalties, away=(), no_shows=(), closure=Closure.PLAYED_OUT):
    table = game(*PEOPLE[: len(penalties)]).with_all_seats(turns=3, showed_up=True)
    for seat in (*away, *no_shows):
        table = table.with_seat(seat, away=True, showed_up=seat in away)
    result = Result(ending=Ending.OUT, winners=(0,), penalties=penalties)
    return replace(table, format=NIGHT, sheet=(RoundScore(result, ()),)).closed(closure)


@pytest.mark.parametrize(
    ("table", "twelfths"),
    [
        (ended(0, 5, 9, 20), [12, 8, 4, 0]),
        (ended(9, 0, 5), [0, 12, 6]),
        (ended(0, 7, 7, 20), [12, 6, 6, 0]),
        (ended(0, 5, 9, 20, away=[0]), [0, 12, 8, 4]),
        (ended(0, 5, 9, 20, away=[0], no_shows=[1]), [0, 0, 12, 8]),
        (ended(0, 5, 9, closure=Closure.BY_ADMIN), [6, 6, 6]),
        (ended(0, 5, 9, away=[0], closure=Closure.BY_ADMIN), [0, 9, 9]),
    ],
)
def test_a_seat_earns_the_share_of_its_opponents_that_it_beat(table, twelfths):
    assert [score.share for score in scoring.scores_of(table)] == twelfths


def test_ties_go_to_the_lower_penalty_for_each_deal_and_level_players_share_a_place():
    scores = (Score(1, 6, 30, 2), Score(2, 6, 40, 4), Score(3, 8, 90, 1), Score(4, 6, 15, 1))
    night = replace(signed_up(), games=((NightTable((1, 2, 3, 4), 1, scores),),))
    places = [(total.player, total.place) for total in scoring.standings(night)]
    assert places == [(3, 1), (2, 2), (1, 3), (4, 3), (5, 5), (6, 5), (7, 5)]


def over(*tables):
    games = (tuple(NightTable((), 1, scores, True) for scores in tables),)
    return replace(signed_up(), stage=Stage.OVER, games=games)


def test_a_walkover_shares_the_place_but_takes_no_title():
    night = over([Score(1, 12, for_title=False)], [Score(2, 12, 9, 3), Score(3, 12, 12, 3)])
    assert [total.place for total in scoring.standings(night)[:3]] == [1, 1, 3]
    assert scoring.champions(night) == [2]


@pytest.mark.parametrize(
    ("table", "for_title"),
    [
        (ended(0, 5, 9, 20), True),
        (ended(0, 5, 9, 20, away=[2], no_shows=[3]), True),
        (ended(0, 5, 9, 20, away=[1, 2, 3]), False),
        (ended(0, 5, 9, 20, away=[1, 2, 3], closure=Closure.CLAIMED), False),
        (ended(0, 5, 9, 20, closure=Closure.BY_ADMIN), False),
        (ended(0, 5, 9, 20).with_seat(0, for_fun=True), False),
    ],
)
def test_a_title_needs_a_game_that_counted_and_that_the_cards_decided(table, for_title):
    assert scoring.scores_of(table)[0].for_title == for_title


def test_a_no_show_hands_out_no_rating_and_spoils_nobody_s_game():
    def rated(table):
        return rate(verdict.outcome(table, 0).seats, {})

    assert rated(ended(5, 9, 20, 0, no_shows=[3])) == rated(ended(5, 9, 20))
    assert rated(ended(5, 9, 20, 0, away=[3])).keys() == {1, 2, 3, 4}
    alone = ended(0, 5, 9, no_shows=[1, 2])
    assert not rated(alone) and not verdict.winners(alone)


def test_one_missed_turn_costs_the_seat_of_someone_who_has_never_moved():
    table = wait_until(replace(game(ANN, BOB), format=NIGHT), 120)
    assert verdict.is_no_show(table, table.seats[0])
    assert not wait_until(game(ANN, BOB), 120).seats[0].away
    left = absence.leave(replace(game(ANN, BOB), format=NIGHT), at(), ANN.user_id)
    assert not verdict.is_no_show(left, left.seats[0])


def test_once_time_is_called_no_deal_follows_the_one_in_play():
    table = replace(game(ANN, BOB, target=100), format=replace(NIGHT, last_deal_at=100))
    assert moves(table, ANN, QUICK_MOVES, now=100).closure == Closure.PLAYED_OUT
    between = moves(table, ANN, QUICK_MOVES, now=99)
    assert between.phase == Phase.BETWEEN_ROUNDS
    closed = wait_until(between, 200)
    assert (closed.closure, closed.round_number, verdict.winners(closed)) == ("played out", 1, (0,))


def test_whoever_is_away_at_the_end_is_dropped_until_they_join_again():
    night = progress.start(signed_up([ANN, BOB, CAT, DAN]), at(), ANN.user_id, admin=False)
    table = absence.leave(game(ANN, BOB, CAT, DAN), at(), BOB.user_id)
    table = play_deal(replace(table, id=7), at())
    night = progress.record_table(night.with_table(0, table_id=7), 0, table)
    assert night.stage == Stage.BREAK and night.to_seat == [1, 3, 4]
    assert scoring.standings(night)[-1].player == BOB.key
    assert entries.join(night, BOB).to_seat == [1, 2, 3, 4]


def test_the_first_game_is_drawn_by_lot():
    moments = (Moment(0, random.Random(seed)) for seed in range(20))
    assert len({progress.start(signed_up(), m, 0, admin=True).tables for m in moments}) > 10


def test_the_sixty_fifth_person_is_refused():
    night = signed_up([Person(key, key, "") for key in range(10, 74)])
    with pytest.raises(Refused) as refusal:
        entries.join(night, BOB)
    assert refusal.value.why == NightRefusal.FULL


@pytest.mark.parametrize(
    ("people", "late", "stage"),
    [(4, 0, Stage.PLAYING), (4, 900, Stage.PLAYING), (3, 0, "cancelled"), (4, 3600, "cancelled")],
)
def test_a_start_time_needs_four_people_who_may_still_be_waiting(people, late, stage):
    night = signed_up(PEOPLE[:people], starts_in=600)
    assert progress.act_on_time(night, at(0), clock_behind=600 + late).stage == stage
