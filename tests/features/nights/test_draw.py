"""Who sits with whom, for every size of night."""

import random
from collections import Counter
from itertools import combinations

import pytest

from bot.features.nights.rules.draw import draw_tables, table_sizes
from bot.features.nights.rules.model import FEWEST_PEOPLE, MOST_PEOPLE


def meetings(tables):
    return [pair for table in tables for pair in combinations(sorted(table), 2)]


def repeats(tables, earlier):
    met = Counter(meetings(earlier))
    return sum(met[pair] for pair in meetings(tables))


@pytest.mark.parametrize("count", range(FEWEST_PEOPLE, MOST_PEOPLE + 1))
def test_everyone_is_seated_near_their_rank_and_away_from_old_opponents(count):
    rng, earlier, points = random.Random(count), [], Counter()
    for number in range(3):
        ranked = sorted(rng.sample(range(count), count), key=lambda player: -points[player])
        tables, by_rank = draw_tables(ranked, earlier), draw_tables(ranked, [])
        assert [player for table in by_rank for player in table] == ranked
        assert sorted(player for table in tables for player in table) == list(range(count))
        sizes = [len(table) for table in tables]
        assert (sizes == [3, 2]) if count == 5 else (set(sizes) <= {3, 4} and sizes.count(3) < 4)
        home = {player: at for at, table in enumerate(by_rank) for player in table}
        moved = [abs(at - home[player]) for at, table in enumerate(tables) for player in table]
        assert max(moved) <= 4 and sum(moved) <= count
        # Among five, passing the table of two on comes first.
        assert count == 5 or repeats(tables, earlier) <= repeats(by_rank, earlier)
        if count >= (16 if number < 2 else 28):
            assert not repeats(tables, earlier)
        for table in tables:
            for beaten, player in enumerate(rng.sample(table, len(table))):
                points[player] += beaten / (len(table) - 1)
        earlier += tables


def test_the_same_standings_twice_are_not_seated_the_same_way():
    first = draw_tables(range(16), [])
    assert repeats(draw_tables(range(16), first), first) <= 2


def test_those_who_are_left_of_a_night_still_get_a_table():
    assert [table_sizes(people) for people in (2, 3, 6, 9)] == [[2], [3], [3, 3], [3, 3, 3]]


@pytest.mark.parametrize(("count", "most"), [(5, 2), (7, 3)])
def test_the_short_table_goes_round(count, most):
    for seed in range(50):
        rng, earlier = random.Random(seed), []
        for _ in range(4):
            earlier += draw_tables([*rng.sample(range(count - 1), count - 1), count - 1], earlier)
        short = Counter(player for table in earlier[1::2] for player in table)
        assert max(short.values()) <= most
