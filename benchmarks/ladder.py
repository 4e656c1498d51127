"""Measure how often `medium` wins each rung of the ladder, in the player's seat.

python benchmarks/ladder.py [--jobs N] [--scale FRACTION] [RUNG ...]

It exits with 1 if a rung was won more often than the one before it.
"""

import argparse
import sys
from itertools import pairwise

from bot.arena.figures import player_figures
from bot.arena.games import ArenaGame, all_cores, play_all
from bot.features.ladder.rules import RUNGS, Rung
from bot.players.levels import Level

SEED = 121212
ROUNDS, MATCHES = 3000, 1000
ROUNDS_AGAINST_HARD, MATCHES_AGAINST_HARD = 160, 40


def schedule(rung: Rung, scale: float) -> list[ArenaGame]:
    """The seats are not rotated, since the player always begins a solo game."""
    choice = rung.choice
    names = ("medium", *[str(choice.level)] * choice.opponents)
    options = choice.options.for_seats(len(names))
    if choice.level == Level.HARD:
        games = MATCHES_AGAINST_HARD if options.target else ROUNDS_AGAINST_HARD
    else:
        games = MATCHES if options.target else ROUNDS
    deals = range(max(1, round(games * scale)))
    return [ArenaGame(names, options.rules, options.target, SEED, deal, 0) for deal in deals]


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure how hard each rung of the ladder is.")
    parser.add_argument("rungs", type=int, nargs="*", help="only these")
    parser.add_argument("--jobs", type=int, default=all_cores())
    parser.add_argument("--scale", type=float, default=1.0, help="play this share of the games")
    options = parser.parse_args()
    print("| Rung | Against | Games | Won | 95% interval |\n|--:|---|--:|--:|--:|")
    won = {}
    for rung in (rung for rung in RUNGS if rung.number in options.rungs or not options.rungs):
        games = schedule(rung, options.scale)
        player = player_figures(list(play_all(games, options.jobs)))[0]
        won[rung.number] = player.win_rate
        print(
            f"| {rung.number} | {rung.choice.opponents} `{rung.choice.level}` | {len(games):,} "
            f"| {player.win_rate:.1%} "
            f"| {player.interval[0] * 100:.1f}–{player.interval[1] * 100:.1f} |",
            flush=True,
        )
    easier = [upper for lower, upper in pairwise(won) if won[upper] > won[lower]]
    for number in easier:
        print(f"MISSED: rung {number} was won more often than the one before it.")
    return 1 if easier else 0


if __name__ == "__main__":
    sys.exit(main())
