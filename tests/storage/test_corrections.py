"""Voiding a match leaves what there would be had it never been played, and undoing it, the rest."""

import asyncio
import random

import pytest

from bot.engine.rules import Rules, Scoring
from bot.league import rerating
from bot.league.corrections import Corrections
from bot.league.rerating import Rerater
from bot.results.people import Person
from bot.storage.people import people_by_key
from bot.storage.retention import sweep
from bot.storage.seasons import end_season
from bot.storage.stats import head_to_head, rating_history
from tests.support.league import GUILD, NOW, OTHER_GUILD, League, seat

ADMIN = Person(99, 9999, "Mod")


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    for name, size in (
        ("MATCHES_AT_ONCE", 7),
        ("MATCHES_WHILE_MOVES_WAIT", 2),
        ("SKILLS_AT_ONCE", 2),
    ):
        monkeypatch.setattr(rerating, f"_{name}", size)


def random_match(rng, keys):
    who = rng.sample([*keys, "easy"], rng.choice((2, 2, 3, 4)))
    seats = []
    for at, key in enumerate(who):
        left = at == len(who) - 1 and rng.random() < 0.3
        seats.append(
            seat(
                key,
                at + 1,
                forfeit=left,
                given_up=rng.choice((None, 17)) if left else None,
                counted=left or rng.random() < 0.9,
                best_turn=rng.randint(1, 12),
            )
        )
    rules = Rules(scoring=rng.choice(list(Scoring)), pairs=len(who) == 4 and rng.random() < 0.5)
    return seats, {"rules": rules, "rounds": rng.randint(0, 3), "listed": rng.random() < 0.9}


async def record(league, match):
    """A match is its seats and details. None ends the season. Returns the table's id."""
    if match is None:
        async with league.database.transaction() as session:
            return await end_season(session, league.guild_id, 1, NOW)
    outcome = await league.outcome(*match[0], **match[1])
    await league.record(outcome)
    return outcome.table_id


async def figures(league, keys):
    """All that is derived from a server's results."""
    async with league.database.snapshot() as session:
        found = [
            [tuple(row)[1:] for row in await session.all(query, (league.guild_id,))]
            for query in (
                "SELECT * FROM standings WHERE guild_id = ? ORDER BY season, opponents, player",
                "SELECT * FROM ratings WHERE guild_id = ? ORDER BY season, player",
                "SELECT 0, player, rating_before, rating_after FROM results"
                " WHERE guild_id = ? AND rating_after IS NOT NULL ORDER BY match_id, seat",
            )
        ]
    for key in keys:
        found += [await league.read(rating_history, 2, key)]
        found += [await league.read(head_to_head, key, keys[0])]
    return found


async def from_scratch(league, matches, keys):
    """The figures of another server, in which only these matches are played."""
    other = League(league.database, OTHER_GUILD + await league.count("tables"))
    for match in matches:
        await record(other, match)
    return await figures(other, keys)


@pytest.mark.parametrize("seed", range(2))
async def test_voids_among_matches_that_go_on_ending_equal_a_fresh_count(league, seed):
    rng, keys = random.Random(seed), await league.people(5)
    matches = [random_match(rng, keys) for _ in range(40)]
    matches[12] = None
    tables = [await record(league, match) for match in matches]
    rerater = Rerater(league.database)
    corrections = Corrections(league.database, rerater)
    chosen = [rng.randrange(12), *rng.sample(range(13, 40), 3)]

    async def set_all(void):
        for at in chosen:
            assert await corrections.set_void(GUILD, tables[at], ADMIN, void=void)
        await rerater.workers.wait()

    for void in (True, False):
        correcting, before = asyncio.create_task(set_all(void)), len(matches)
        while not correcting.done() and len(matches) < before + 30:
            matches.append(random_match(rng, keys))
            await record(league, matches[-1])
        await correcting
        assert len(matches) > before + 3
        standing = [match for at, match in enumerate(matches) if not (void and at in chosen)]
        assert await figures(league, keys) == await from_scratch(league, standing, keys)


@pytest.mark.parametrize("transactions", [0, 3, 6])
async def test_ratings_that_were_cut_off_are_finished_at_the_next_start(league, transactions):
    keys = await league.people(5)
    loner = await league.person(7, "Once")
    matches = [((loner, keys[0]), {})] + [((keys[n % 5], keys[n % 5 - 1]), {}) for n in range(20)]
    first, *_ = [await record(league, match) for match in matches]
    keys.append(loner)
    original = await figures(league, keys)

    killed = Rerater(league.database)
    await Corrections(league.database, killed).set_void(GUILD, first, ADMIN, void=True)
    began, transaction = asyncio.Semaphore(0), league.database.transaction
    league.database.transaction = lambda: began.release() or transaction()
    for _ in range(transactions):
        await began.acquire()
    await killed.workers.close(0)
    assert await league.count("stale_ratings") == 1
    assert await league.read(rating_history, 1, loner) is None

    rerater = Rerater(league.database)
    await rerater.resume()
    await rerater.workers.wait()
    assert await figures(league, keys) == await from_scratch(league, matches[1:], keys)
    await Corrections(league.database, rerater).set_void(GUILD, first, ADMIN, void=False)
    await rerater.workers.wait()
    assert await figures(league, keys) == original
    assert await league.count("stale_ratings") == 0


async def test_only_its_own_server_can_void_a_match(league):
    ann, bob = await league.people(2)
    table = await record(league, ((ann, seat(bob, 2, forfeit=True)), {"rated": False}))
    corrections = Corrections(league.database, Rerater(league.database))
    assert not await corrections.set_void(OTHER_GUILD, table, ADMIN, void=True)
    assert await corrections.set_void(GUILD, table, ADMIN, void=True)


async def test_an_admin_stays_named_while_their_act_stands(league):
    ann, bob = await league.people(2)
    await league.play(ann, bob)
    corrections = Corrections(league.database, Rerater(league.database))
    for excluded, name in ((True, "Mod"), (False, "")):
        assert await corrections.set_excluded(GUILD, ann, ADMIN, excluded=excluded)
        for days in (0, 31):
            await sweep(league.database, NOW + days * 86400)
        async with league.database.snapshot() as session:
            assert (await people_by_key(session, [ADMIN.key]))[ADMIN.key].name == name
