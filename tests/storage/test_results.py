"""Recording a match."""

import pytest

from bot.engine.rules import Rules, Scoring
from bot.league.recording import record_match
from bot.results.standings import ALL_TIME, Measure
from bot.storage.seasons import current_season, end_season, season_ends
from tests.support.league import GUILD, NOW, OTHER_GUILD, League, seat


async def test_a_match_recorded_twice_counts_once(league):
    ann, bob = await league.people(2)
    outcome = await league.outcome(ann, bob)
    first, second = await league.record(outcome), await league.record(outcome)
    assert first == second != ()
    rows = (await league.board()).rows
    assert [(row.games, row.wins) for row in rows] == [(1, 1), (1, 0)]
    assert [row.rating for row in rows] == [change.after for change in first]


async def test_a_failed_commit_leaves_no_part_of_the_result(league):
    outcome = await league.outcome(*await league.people(2))
    with pytest.raises(InterruptedError):
        async with league.database.transaction() as session:
            await record_match(session, outcome)
            raise InterruptedError
    for table in ("matches", "results", "standings", "penalties", "ratings"):
        assert await league.count(table) == 0


async def test_a_match_is_read_back_as_it_was_reported(league):
    ann, bob, cat = await league.people(3)
    outcome = await league.outcome(
        ann,
        seat("hard", 2),
        seat(bob, 4, forfeit=True, best_turn=6),
        seat(cat, 2, counted=False),
        rules=Rules(pairs=True, jokers=True, scoring=Scoring.KINGS),
        target=50,
        rounds=7,
    )
    await league.record(outcome)
    (match,) = (await league.history(bob, 0)).matches
    assert match.outcome == outcome


async def test_an_unlisted_match_is_in_the_history_and_nowhere_else(league):
    ann, bob = await league.people(2)
    assert await league.play(ann, bob, listed=False) == {}
    assert await league.order() == await league.order(season=ALL_TIME) == []
    assert len((await league.history(ann, 0)).matches) == 1


async def test_an_unrated_match_counts_as_a_win_but_moves_no_rating(league):
    ann, bob = await league.people(2)
    assert await league.play(ann, bob, rated=False) == {}
    assert await league.order() == [ann, bob]
    assert await league.order(Measure.RATING) == []


async def test_a_forfeit_that_credits_nobody_costs_only_the_leaver(league):
    ann, bob = await league.people(2)
    stayed, left = seat(ann, 1, won=False, counted=False), seat(bob, 2, forfeit=True)
    gains = await league.play(stayed, left, rounds=0)
    assert list(gains) == [bob]
    assert gains[bob] < 0
    assert await league.order() == [bob]


@pytest.mark.parametrize(
    ("levels", "board"),
    [(["hard"], "hard"), (["hard", "medium"], "medium"), (["hard", "easy", "medium"], "easy")],
)
async def test_computers_have_a_board_for_the_easiest_at_the_table(league, levels, board):
    (ann,) = await league.people(1)
    assert await league.play(ann, *levels) == {}
    for against in ("people", "easy", "medium", "hard"):
        assert await league.order(against=against) == ([ann] if against == board else [])


async def test_servers_never_mix(league):
    ann, bob = await league.people(2)
    elsewhere = League(league.database, OTHER_GUILD)
    here = await league.play(ann, bob)
    there = await elsewhere.play(bob, ann)
    assert here[ann] == there[bob]
    assert (await league.order(), await elsewhere.order()) == ([ann, bob], [bob, ann])
    assert len((await elsewhere.history(ann, 0)).matches) == 1


async def test_a_new_season_starts_afresh_and_keeps_the_old(league):
    ann, bob = await league.people(2)
    first_win = (await league.play(ann, bob))[ann]
    old = await league.board(Measure.RATING)
    async with league.database.transaction() as session:
        assert await end_season(session, GUILD, 1, NOW)
        assert not await end_season(session, GUILD, 1, NOW + 1)
        assert await current_season(session, OTHER_GUILD) == 1
    assert await league.read(season_ends) == {1: NOW}
    assert await league.order(season=2) == []
    assert (await league.play(bob, ann))[bob] == first_win
    assert await league.board(Measure.RATING) == old
    assert [row.games for row in (await league.board(season=ALL_TIME)).rows] == [2, 2]
