"""The CPU that painting a hand takes. `main` runs on either side's code, `compare` on both."""

import json
import random
import statistics
import string
import sys
import time
from contextlib import AsyncExitStack

TABLES, HANDS_EACH, BATCHES = 60, 20, 12
_SIZES = {"two to four seats": ((2, 3, 4), (2, 3, 4)), "six seats": ((4,), (6,))}


async def compare(trees, trials):
    """Print each median ratio, and give the worse."""
    medians = []
    for title, sizes in _SIZES.items():
        ratios = []
        for seed in range(trials):
            old, new = await _trial(trees, sizes, seed)
            ratios.append(new / old)
            each = [seconds * 1000 / (TABLES * HANDS_EACH) for seconds in (old, new)]
            print(f"{title}: {each[0]:.2f} ms, then {each[1]:.2f} ms; ratio {new / old:.2f}")
        medians.append(statistics.median(ratios))
        print(f"{title}: median ratio {medians[-1]:.2f}")
    return max(medians)


async def _trial(trees, sizes, seed):
    async with AsyncExitStack() as stack:
        processes = [
            await stack.enter_async_context(tree.running(__name__, seats, seed))
            for tree, seats in zip(trees, sizes, strict=True)
        ]
        spent = [0.0, 0.0]
        for _ in range(BATCHES):
            for side, (tree, process) in enumerate(zip(trees, processes, strict=True)):
                process.stdin.write(b"\n")
                spent[side] += json.loads(await tree.read_line(process))
        return spent


def main(sizes, seed):
    """Paint one batch for each line of input, and print the time that it took."""
    from bot.pictures.table import hand_png

    rng = random.Random(seed)
    hands = [hand for table in range(TABLES) for hand in _hands(sizes[table % len(sizes)], rng)]
    rng.shuffle(hands)
    for batch, _line in enumerate(sys.stdin):
        start = time.process_time()
        for arguments in hands[batch::BATCHES]:
            hand_png(*arguments)
        print(time.process_time() - start, flush=True)


def _hands(players, rng):
    """The arguments of `hand_png` for the seat to move, at moments of one round."""
    from bot.engine.moves import Entry
    from bot.engine.rounds import new_round
    from bot.engine.rules import Rules
    from bot.engine.views import seat_view
    from bot.players import easy

    names = [
        "".join(rng.choices(string.ascii_letters, k=rng.randint(3, 16))) for _ in range(players)
    ]
    notes = [f"{rng.randrange(100)} points" for _ in range(players)]
    round_, views = new_round(Rules(), players, rng), []
    while not round_.state.result:
        views.append(seat_view(round_, round_.state.turn))
        round_ = round_.after(Entry(round_.state.turn, easy.plan(views[-1])[0]))
    chosen = rng.choices(views, k=HANDS_EACH)
    try:
        from bot.pictures.seats import SeatLabel
    except ImportError:  # Up to 1.1.0, no seat is drawn.
        return [(view,) for view in chosen]
    return [(view, list(map(SeatLabel, names, notes))) for view in chosen]
