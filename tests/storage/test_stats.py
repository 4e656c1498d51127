"""One player's figures, and their history."""

from bot.engine.rules import Rules
from bot.results.standings import ALL_TIME, HeadToHead
from bot.storage.seasons import end_season
from bot.storage.stats import head_to_head, rating_history, read_tallies
from tests.support.league import GUILD, NOW, seat


async def test_a_loss_ends_a_streak_and_the_best_is_kept(league):
    ann, bob = await league.people(2)
    await league.play(seat(ann, 1, best_turn=7), bob, times=3)
    await league.play(bob, seat(ann, 2, forfeit=True))
    await league.play(ann, bob, times=2)
    await league.play("hard", ann)
    tallies = await league.read(read_tallies, ALL_TIME, ann)
    people = tallies["people"]
    assert (people.games, people.wins, people.forfeits) == (6, 5, 1)
    assert (people.streak, people.best_streak, people.best_turn) == (2, 3, 7)
    assert (tallies["hard"].games, tallies["hard"].wins) == (1, 0)


async def test_head_to_head_counts_who_finished_ahead_and_keeps_partners_apart(league):
    ann, bob, cat, dan = await league.people(4)
    await league.play(cat, ann, bob, times=2)
    await league.play(bob, ann)
    await league.play(seat(ann, 1), seat(bob, 1))
    await league.play(ann, cat)
    await league.play(ann, bob, listed=False)
    await league.play(seat(ann, 1, counted=False), seat(bob, 2, forfeit=True))
    await league.play(ann, seat(cat, 3), seat(bob, 1), seat(dan, 3), rules=Rules(pairs=True))
    assert await league.read(head_to_head, ann, bob) == HeadToHead(2, 1, 1, 1, 1)


async def test_the_rating_history_keeps_to_the_last_season_played(league):
    ann, bob, cat = await league.people(3)
    await league.play(ann, cat, times=2)
    async with league.database.transaction() as session:
        await end_season(session, GUILD, 1, NOW)
    gain = (await league.play(ann, bob, ended_at=NOW + 5))[ann]
    await league.play(ann, "easy")
    course = await league.read(rating_history, 2, ann)
    assert (course.season, course.points) == (2, ((NOW + 5, 1000), (NOW + 5, 1000 + gain)))
    assert (await league.read(rating_history, 2, cat)).season == 1


async def test_history_pages_through_every_match_that_has_anything_to_show(league):
    ann, bob, cat = await league.people(3)
    expected = [await league.unscored(ann, bob) for _ in range(6)]
    await league.unscored(ann, bob, rounds=0)
    await league.unscored(bob, cat)
    ended = []
    for at in range(11):
        if at % 3:
            ended.append(await league.outcome(ann, bob, ended_at=NOW + at))
            await league.record(ended[-1])
        else:
            ended.append(await league.unscored(ann, bob, closed_at=NOW + at))
    pages = [await league.history(ann, number) for number in range(5)]
    assert pages[4] == pages[3]
    listed = [match for page in pages[:4] for match in page.matches]
    assert [(match.status, match.outcome.table_id) for match in listed[:6]] == [
        ("going on", table_id) for table_id in reversed(expected)
    ]
    assert [m.outcome if m.status == "scored" else m.outcome.table_id for m in listed[6:]] == ended[
        ::-1
    ]
