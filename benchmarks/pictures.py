"""Time drawing a picture against a default Pillow save of it: `python benchmarks/pictures.py`."""

import io
import random
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from PIL import Image

from bot.engine.legality import legal_entries
from bot.engine.rounds import Round, new_round
from bot.engine.rules import Rules
from bot.engine.views import public_view, seat_view
from bot.pictures.seats import SeatLabel
from bot.pictures.table import board_png, hand_png

POSITIONS = 2000
SEATS = [SeatLabel(f"Player {number}", "12 points") for number in range(1, 5)]
MOST_RATIO, MOST_BYTES = 3, 60_000

View = TypeVar("View")


def positions() -> list[Round]:
    """Every position of seeded random rounds, of two to four players, with and without jokers."""
    rng = random.Random(1)
    found: list[Round] = []
    while len(found) < POSITIONS:
        round_ = new_round(Rules(jokers=rng.random() < 0.5), rng.randint(2, 4), rng)
        while not round_.state.result:
            found.append(round_)
            round_ = round_.after(rng.choice(legal_entries(round_.state)))
    rng.shuffle(found)
    return found[:POSITIONS]


def measure(name: str, draw: Callable[[View], bytes], views: Sequence[View]) -> bool:
    """Print one row, and say whether it meets the targets. Filling the caches counts."""
    drawing, saving, sizes = [], [], []
    for view in views:
        start = time.process_time()
        picture = draw(view)
        drawing.append(time.process_time() - start)
        sizes.append(len(picture))
        finished = Image.open(io.BytesIO(picture)).copy()
        start = time.process_time()
        finished.save(io.BytesIO(), "PNG")
        saving.append(time.process_time() - start)
    ratio = sum(drawing) / sum(saving)
    print(
        f"{name}: draw {statistics.mean(drawing) * 1000:.2f} ms (first {drawing[0] * 1000:.0f} ms),"
        f" default save {statistics.mean(saving) * 1000:.2f} ms, ratio {ratio:.2f};"
        f" mean {statistics.mean(sizes) / 1000:.1f} KB, largest {max(sizes) / 1000:.1f} KB"
    )
    return ratio <= MOST_RATIO and max(sizes) < MOST_BYTES


def main() -> None:
    rounds = positions()
    seats = [seat_view(each, index % each.state.players) for index, each in enumerate(rounds)]
    boards_pass = measure(
        "board",
        lambda view: board_png(view, SEATS[: view.players]),
        [public_view(each) for each in rounds],
    )
    hands_pass = measure("hand", lambda view: hand_png(view, SEATS[: view.public.players]), seats)
    if not (boards_pass and hands_pass):
        sys.exit(f"Missed a target: a ratio of {MOST_RATIO}, or {MOST_BYTES} bytes.")


if __name__ == "__main__":
    main()
