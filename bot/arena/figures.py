"""The arena's figures: each player's wins with their interval, penalties and CPU time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean

from bot.arena.games import GameResult

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class PlayerFigures:
    name: str
    wins: int
    win_rate: float
    interval: tuple[float, float]
    mean_penalty: float
    """For a round. Under chips, the chips paid."""
    turns: int
    mean_cpu_seconds: float
    max_cpu_seconds: float


def player_figures(results: Sequence[GameResult]) -> list[PlayerFigures]:
    """One for each player, in the order in which they were named."""
    rounds = sum(result.rounds for result in results)
    rows = []
    for player, name in enumerate(results[0].game.names):
        seated = [(result, result.game.seat_of(player)) for result in results]
        wins = sum(seat in result.winners for result, seat in seated)
        seconds = [spent for result, seat in seated for spent in result.turn_seconds[seat]]
        rows.append(
            PlayerFigures(
                name=name,
                wins=wins,
                win_rate=wins / len(results),
                interval=wilson_interval(wins, len(results)),
                mean_penalty=sum(result.penalties[seat] for result, seat in seated) / rounds,
                turns=len(seconds),
                mean_cpu_seconds=fmean(seconds or [0]),
                max_cpu_seconds=max(seconds, default=0),
            )
        )
    return rows


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of a share. Unlike the normal one, it holds near 0 and 1."""
    middle = wins + _Z**2 / 2
    spread = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4)
    total = games + _Z**2
    return max(0.0, (middle - spread) / total), min(1.0, (middle + spread) / total)
