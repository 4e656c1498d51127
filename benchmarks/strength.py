"""Measure the computer players against their targets.

python benchmarks/strength.py [--quick] [--jobs N] [--only TEXT] [--scale FRACTION]

The whole takes hours of CPU. `--quick` gives the table in docs/developers/computers.md.
"""

import argparse
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from bot.arena.figures import player_figures
from bot.arena.games import all_cores, every_rotation, play_all
from bot.engine.rules import DrawRule, Rules

SEED = 90210
"""Never tune on this seed."""
MEAN_CPU_SECONDS, MAX_CPU_SECONDS = 0.3, 2.0


@dataclass(frozen=True)
class Row:
    players: tuple[str, ...]
    draw: DrawRule
    at_least: float
    games: int
    quick_games: int = 0
    """How many `--quick` plays."""
    target: int = 0
    jokers: bool = False

    def __str__(self) -> str:
        first, *rest = (name.rpartition(":")[2] for name in self.players)
        matches = f", matches to {self.target}" if self.target else ""
        jokers = ", with jokers" if self.jokers else ""
        return f"{first} against {', '.join(rest)}{matches}{jokers} | `{self.draw}`"


FULL_TABLE = ("hard", "easy", "easy", "easy")
ROWS = [
    *(
        Row(players, draw, at_least, games, quick_games if draw is DrawRule.CHAIN else 0)
        for players, at_least, games, quick_games in [
            (("hard", "easy"), 0.90, 800, 140),
            (("hard", "hoarder"), 0.70, 400, 0),
            (("hard", "medium"), 0.60, 400, 60),
            (FULL_TABLE, 0.40, 800, 120),
            (("hard", "benchmarks.rivals:low_shedder"), 0.75, 400, 0),
            (("hard", "benchmarks.rivals:coin_flipper"), 0.75, 400, 0),
            (("medium", "easy"), 0.60, 2000, 2000),
        ]
        for draw in (DrawRule.CHAIN, DrawRule.END)
    ),
    Row(("hard", "easy"), DrawRule.CHAIN, 0.80, 400, jokers=True),
    Row(("hard", "easy"), DrawRule.CHAIN, 0.85, 60, target=100),
    Row(FULL_TABLE, DrawRule.CHAIN, 0.40, 400, target=100),
]


def measure(row: Row, scale: float, jobs: int) -> bool:
    """Print the row, and say whether it meets its targets."""
    deals = max(1, round(row.games * scale / len(row.players)))
    rules = Rules(row.draw, jokers=row.jokers)
    games = every_rotation(row.players, rules, row.target, SEED, deals)
    first, *others = player_figures(list(play_all(games, jobs)))
    met = (
        first.win_rate >= row.at_least
        and first.mean_cpu_seconds <= MEAN_CPU_SECONDS
        and first.max_cpu_seconds <= MAX_CPU_SECONDS
    )
    theirs = sum(other.mean_penalty for other in others) / len(others)
    print(
        f"| {row} | {len(games)} | {first.win_rate:.1%} "
        f"| {first.interval[0] * 100:.1f}–{first.interval[1] * 100:.1f} "
        f"| {first.mean_penalty:.1f} / {theirs:.1f} "
        f"| {first.mean_cpu_seconds * 1000:.1f} / {first.max_cpu_seconds * 1000:.0f} |"
        + ("" if met else f" MISSED: the target is {row.at_least:.0%} within the CPU limits"),
        flush=True,
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure the computer players.")
    parser.add_argument("--quick", action="store_true", help="fewer rows, with fewer games")
    parser.add_argument("--jobs", type=int, default=all_cores())
    parser.add_argument("--only", default="", help="only the rows with this text in their name")
    parser.add_argument("--scale", type=float, default=1.0, help="play this share of the games")
    options = parser.parse_args()
    rows = [row for row in ROWS if options.only in str(row)]
    if options.quick:
        rows = [replace(row, games=row.quick_games) for row in rows if row.quick_games]
    if not rows:
        parser.error(f"no row has {options.only!r} in its name")
    sys.path.append(str(Path(__file__).parent.parent))  # For benchmarks.rivals.
    print("| Players | Draw | Games | Won | 95% interval | Penalty | CPU, ms |")
    print("|---|---|--:|--:|--:|--:|--:|")
    met = [measure(row, options.scale, options.jobs) for row in rows]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
