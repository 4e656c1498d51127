"""The rules of matching, on seeded crowds."""

import random
from dataclasses import replace

import pytest

from bot.features.finder.rules import Ending, Pool, Search, all_ready, next_step
from bot.results.people import Person


def settle(pool, now):
    """Gives the groups that are dealt."""
    dealt = []
    while True:
        for search in pool:
            if all_ready(changes := pool.group_of(search)):
                dealt.append(changes)
                changes = [each.ending(Ending.DEALT) for each in changes]
                break
            if changes := next_step(pool, search, now):
                break
        else:
            return dealt
        for each in changes:
            pool.put(each)


@pytest.mark.parametrize("seed", range(5))
def test_nobody_waits_beside_a_match_or_is_dealt_where_they_did_not_ask(seed):
    rng, pool, now, dealt = random.Random(seed), Pool(), 0, []
    for step in range(1, 1500):
        now += rng.choice((0, 1, 5, 20))
        user = rng.randint(1, 12)
        if (search := pool.get(user)) is None:
            guild_id = rng.choice((None, 1, 1, 2, 3))
            where = {"guild_id": guild_id, "anywhere": not guild_id or rng.random() < 0.3}
            person = Person(user, user, "")
            pool.put(Search(person=person, dm_channel_id=1, id=step, until=now + 1800, **where))
        elif rng.random() < 0.1:
            pool.put(search.ending(Ending.STOPPED))
        elif search.group:
            pool.put(replace(search, ready=True))
        dealt += settle(pool, now)
        wanted = [scope for search in pool if search.is_waiting for scope in search.scopes]
        assert len(wanted) == len(set(wanted))
        assert all(now < search.group.opened_at + 120 for search in pool if search.group)
    assert {len(group) for group in dealt} == {2, 3, 4}
    searches = [search for group in dealt for search in group]
    assert len({search.id for search in searches}) == len(searches)
    assert all(search.group.scope in search.scopes for search in searches)
    settle(pool, now + 10_000)
    assert not (list(pool) or pool._waiting or pool._members or pool._newest_group)
