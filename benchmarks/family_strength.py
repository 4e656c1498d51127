"""Measure `hard` against `easy` under chips and at six seats, and its time for a turn there.

python benchmarks/family_strength.py [--jobs N] [--scale FRACTION]

A turn's time is given as a ratio to that under the standard rules. The rows' games are played
mixed together, so that a machine whose speed drifts slows them all alike.
"""

import argparse
import random
import sys
from dataclasses import dataclass

from bot.arena.figures import player_figures
from bot.arena.games import ArenaGame, all_cores, every_rotation, play_all
from bot.engine.presets import PRESETS, Preset, PresetRules
from bot.engine.rules import Rules

SEED = 60606
"""Never tune on this seed."""


@dataclass(frozen=True)
class Row:
    name: str
    terms: PresetRules
    seats: int
    games: int
    at_least: float = 0.0

    def schedule(self, scale: float) -> list[ArenaGame]:
        players = ("hard", *["easy"] * (self.seats - 1))
        deals = max(1, round(self.games * scale / self.seats))
        return every_rotation(players, self.terms.rules, self.terms.target, SEED, deals)


ROWS = [
    Row("`standard` rounds", PRESETS[Preset.STANDARD], 2, 50),
    Row("`chips` matches", PRESETS[Preset.CHIPS], 2, 26, 0.80),
    Row("`standard` rounds", PRESETS[Preset.STANDARD], 6, 900, 0.25),
    Row("`standard` rounds with `full_lap`", PresetRules(Rules(full_lap=True), 0), 6, 600, 0.25),
]
"""The first is the yardstick for time."""


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure hard under chips and at six seats.")
    parser.add_argument("--jobs", type=int, default=all_cores())
    parser.add_argument("--scale", type=float, default=1.0, help="play this share of the games")
    options = parser.parse_args()
    schedules = [row.schedule(options.scale) for row in ROWS]
    games = [game for schedule in schedules for game in schedule]
    random.Random(SEED).shuffle(games)
    results = {result.game: result for result in play_all(games, options.jobs)}
    figures = [player_figures([results[game] for game in schedule]) for schedule in schedules]

    print("| Game | Seats | Games | Won | 95% interval | Each easy | Mean turn | Longest turn |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    standard, all_met = figures[0][0], True
    for row, schedule, (hard, *others) in zip(ROWS, schedules, figures, strict=True):
        time = hard.mean_cpu_seconds / standard.mean_cpu_seconds
        met = hard.win_rate >= row.at_least and time <= 1
        all_met &= met
        print(
            f"| {row.name} | {row.seats} | {len(schedule)} | {hard.win_rate:.1%} "
            f"| {hard.interval[0] * 100:.1f}–{hard.interval[1] * 100:.1f} "
            f"| {sum(easy.win_rate for easy in others) / len(others):.1%} "
            f"| {time:.2f}× | {hard.max_cpu_seconds / standard.max_cpu_seconds:.2f}× |"
            + ("" if met else f" MISSED: the target is {row.at_least:.0%} in no more time a turn")
        )
    print(
        f"\nA standard turn took {standard.mean_cpu_seconds * 1000:.0f} ms of CPU on average, "
        f"and {standard.max_cpu_seconds * 1000:.0f} ms at most."
    )
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
