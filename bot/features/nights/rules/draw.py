"""Who sits with whom in a game."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, permutations, product

LARGEST_TABLE = 4

_FURTHEST_SWAP = 3
"""In tables."""
_REPEAT_COST = 10
"""Against the square of the number of tables by which someone is moved."""
_SHORT_TABLE_COST = {2: 1000, 3: 5}
"""By its size, for each time that someone has sat at one already. Two make the poorest game."""


def table_sizes(people: int) -> list[int]:
    """As few tables as can be, and as even. Only two or five people need a table of two."""
    tables = math.ceil(people / LARGEST_TABLE)
    return [people // tables + (number < people % tables) for number in range(tables)]


def draw_tables(ranked: Sequence[int], earlier: Sequence[Sequence[int]]) -> list[tuple[int, ...]]:
    """Fill the tables in order of rank, then swap people for as long as that parts old opponents
    or passes a short table on.

    `earlier` has the players of each table so far.
    """
    queue = iter(ranked)
    tables = [[next(queue) for _ in range(size)] for size in table_sizes(len(ranked))]
    home = {player: number for number, table in enumerate(tables) for player in table}
    met = Counter(pair for table in earlier for pair in permutations(table, 2))
    sat_at = Counter((player, len(table)) for table in earlier for player in table)

    def cost(player: int, number: int, in_place_of: int) -> int:
        repeats = sum(met[player, other] for other in tables[number] if other != in_place_of)
        size = len(tables[number])
        short = sat_at[player, size] * _SHORT_TABLE_COST.get(size, 0)
        return repeats * _REPEAT_COST + short + (number - home[player]) ** 2

    def best_swap(upper: int, lower: int) -> tuple[int, int, int]:
        return max(
            (cost(a, upper, a) + cost(b, lower, b) - cost(a, lower, b) - cost(b, upper, a), a, b)
            for a, b in product(tables[upper], tables[lower])
        )

    pairs = combinations(range(len(tables)), 2)
    nearest_first = sorted((b - a, a, b) for a, b in pairs if b - a <= _FURTHEST_SWAP)
    improved = bool(met)
    while improved:
        improved = False
        for _, upper, lower in nearest_first:
            gain, a, b = best_swap(upper, lower)
            if gain > 0:
                tables[upper][tables[upper].index(a)] = b
                tables[lower][tables[lower].index(b)] = a
                improved = True
    return [tuple(table) for table in tables]
