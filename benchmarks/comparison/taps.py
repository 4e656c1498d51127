"""Has both trees play the same rounds, and prints the ratio of the taps that they took."""

import json
import random
import statistics
from collections import Counter
from contextlib import AsyncExitStack

from bot.engine.moves import Entry
from bot.engine.rounds import new_round
from bot.engine.rules import Rules
from bot.engine.views import seat_view
from bot.players import easy

TAPS = {"move": 1, "run": 1, "draw or pass": 1, "menu": 2}


async def compare(trees, deals):
    """The second tree's taps over the first's."""
    rounds = [_played_by_easy(seed) for seed in range(1, deals + 1)]
    async with AsyncExitStack() as stack:
        starting = (tree.running("benchmarks.comparison.tapping", rounds) for tree in trees)
        sides = zip(trees, [await stack.enter_async_context(s) for s in starting], strict=True)
        used = [json.loads(await tree.read_line(process)) for tree, process in sides]
    print(f"Taps for a round of two players, both counted, over {deals} deals")
    taps = [[sum(TAPS[kind] for kind in round_) for round_ in side] for side in used]
    for tree, side, counts in zip(trees, used, taps, strict=True):
        kinds = Counter(kind for round_ in side for kind in round_)
        parts = ", ".join(f"{kind} {kinds[kind] / deals:.1f}" for kind in TAPS)
        print(f"  {tree.name}: {statistics.mean(counts):.1f} ({parts})")
    ratio, each = sum(taps[1]) / sum(taps[0]), [new / old for old, new in zip(*taps, strict=True)]
    print(f"Ratio {ratio:.3f}; single deals from {min(each):.2f} to {max(each):.2f}")
    return ratio


def _played_by_easy(seed):
    """A deck and its entries, in notation."""
    round_ = new_round(Rules(), 2, random.Random(seed))
    while (seat := round_.state.turn) is not None:
        for move in easy.plan(seat_view(round_, seat)):
            round_ = round_.after(Entry(seat, move))
    return " ".join(map(str, round_.opening.deck)), " ".join(map(str, round_.moves))
