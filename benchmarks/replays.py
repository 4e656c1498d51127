"""The CPU and the size of a ten-move turn's replay: `python benchmarks/replays.py`."""

import random
import statistics
import sys
import time
from collections.abc import Iterator
from itertools import count, islice

from bot.engine.legality import legal_entries
from bot.engine.moves import PileMove, Play
from bot.engine.rounds import Round, new_round
from bot.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from bot.features.replays.frames import replay_gif
from bot.features.replays.rules import latest_steps
from bot.pictures.seats import SeatLabel

TURNS, MOVES = 30, 10
MOST_SECONDS, MOST_BYTES = 1, 1_000_000
SEATS = [SeatLabel(f"Player {number + 1}", "12 points") for number in range(MAX_PLAYERS)]


def long_turns() -> Iterator[Round]:
    """Seeded rounds at every size of table, stopped at the tenth play or pile move of a turn."""
    for seed in count():
        rng = random.Random(seed)
        round_, made = new_round(Rules(), rng.randint(MIN_PLAYERS, MAX_PLAYERS), rng), 0
        while not round_.state.result and made < MOVES:
            entries, turn = legal_entries(round_.state), round_.state.turn_number
            moves = [entry for entry in entries if isinstance(entry.move, Play | PileMove)]
            round_ = round_.after(rng.choice(moves or entries))
            made = made + bool(moves) if round_.state.turn_number == turn else 0
        if made == MOVES:
            yield round_


def main() -> None:
    seconds, sizes = [], []
    for round_ in islice(long_turns(), TURNS):
        start = time.process_time()
        steps = latest_steps(round_, None)
        turn = [step for step in steps if step.before.turn_number == round_.state.turn_number]
        sizes.append(len(replay_gif(turn, SEATS[: round_.state.players])))
        seconds.append(time.process_time() - start)
    print(
        f"{TURNS} turns of {MOVES} moves and their draws, with the caches empty at first:"
        f" CPU mean {statistics.mean(seconds):.2f} s, most {max(seconds):.2f} s;"
        f" size mean {statistics.mean(sizes) / 1000:.0f} KB, most {max(sizes) / 1000:.0f} KB"
    )
    if max(seconds) >= MOST_SECONDS or max(sizes) >= MOST_BYTES:
        sys.exit(f"Missed a target: {MOST_SECONDS} s, or {MOST_BYTES} bytes.")


if __name__ == "__main__":
    main()
