"""The order and the pages of a leaderboard."""

import pytest

from bot.engine.rules import Rules, Scoring
from bot.results.standings import ESTABLISHED, Measure
from bot.storage.leaderboards import usual_scoring
from tests.support.league import seat


@pytest.mark.parametrize("by", Measure)
@pytest.mark.parametrize("losses", [1, ESTABLISHED])
async def test_one_lucky_game_does_not_top_the_leaderboard(league, by, losses):
    lucky, regular, rival = await league.people(3)
    await league.play(regular, rival)
    await league.play(rival, regular, times=losses)
    await league.play(regular, rival)
    await league.play(lucky, rival, regular)
    rows = (await league.board(by)).rows
    (row,) = (row for row in rows if row.player == lucky)
    assert (row.penalty, row.wins) == (0, row.games)
    assert row.rank == (2 if (by, losses) == (Measure.WINS, 1) else 3)
    assert row.provisional


async def test_equal_wins_rank_the_established_first_and_then_the_fewest_games(league):
    people = await league.people(4)
    for key, games in zip(people, (3, 1, 6, 5), strict=True):
        await league.play(key, "easy")
        for _ in range(games - 1):
            await league.play("easy", key)
    assert [row.games for row in (await league.board(against="easy")).rows] == [5, 6, 1, 3]


async def test_a_player_is_provisional_until_their_fifth_game(league):
    ann, bob = await league.people(2)
    await league.play(ann, bob, times=4)
    assert (await league.board()).rows[0].provisional
    await league.play(ann, bob, rated=False)
    assert not (await league.board()).rows[0].provisional
    assert (await league.board(Measure.RATING)).rows[0].provisional


async def test_players_who_are_level_share_a_rank(league):
    ann, bob, cat = await league.people(3)
    await league.play(seat(ann, 1), seat(bob, 1), seat(cat, 3))
    assert [row.rank for row in (await league.board()).rows] == [1, 1, 3]


async def test_the_average_penalty_is_for_a_round_and_for_one_scoring(league):
    ann, bob, cat = await league.people(3)
    await league.play(seat(ann, 1, penalty=30), seat(bob, 2, penalty=100), rounds=5, target=100)
    await league.play(seat(bob, 1), seat(ann, 2, penalty=12))
    await league.play(seat(bob, 1), seat(ann, 2, forfeit=True, penalty=0), rounds=0)
    kings = Rules(scoring=Scoring.KINGS)
    await league.play(seat(cat, 1), seat(ann, 2, penalty=3), rules=kings)
    for scoring, averages in (("face", {ann: 7, bob: 100 / 6}), ("kings", {cat: 0, ann: 3})):
        rows = (await league.board(Measure.PENALTY, scoring=scoring)).rows
        assert [(row.player, row.penalty) for row in rows] == list(averages.items())
    assert await league.read(usual_scoring, 1, "people") == Scoring.FACE
    await league.play(cat, ann, rules=kings, times=2)
    assert await league.read(usual_scoring, 1, "people") == Scoring.KINGS


async def test_pages_hold_everyone_once_and_always_the_viewers_row(league):
    people = await league.people(23)
    for key in people:
        await league.play(key, "easy")
    pages = [await league.board(against="easy", page=n, viewer=people[-1]) for n in range(4)]
    assert [row.player for page in pages[:3] for row in page.rows] == people
    assert {(page.own.player, page.pages, page.players) for page in pages} == {(people[-1], 3, 23)}
    assert pages[3] == pages[2]
