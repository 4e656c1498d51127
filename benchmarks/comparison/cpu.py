"""Has both trees' bots serve the same people side by side, and compares their CPU time."""

import asyncio
import gc
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks import traffic, trials
from benchmarks.comparison.trees import ROOT
from tests.support.wire.club import Club
from tests.support.wire.stand_in import StandIn

_LATENCY = 0.1
_SECONDS_A_TABLE = 1.5
"""Between openings. It keeps both bots well within their core and Discord's limits."""


@dataclass(frozen=True)
class Cost:
    cpu: float
    rounds: int
    presses: int
    requests: int


async def compare(trees, tables, slow):
    """The ratio of the second tree's CPU for each finished round to the first's."""
    gc.disable()  # A collection would stop the stand-ins, and bunch up the bots' work.
    together = asyncio.Barrier(len(trees))
    old, new = await asyncio.gather(*(_play(tree, tables, slow, together) for tree in trees))
    for tree, cost in zip(trees, (old, new), strict=True):
        print(
            f"{tree.name}: {cost.cpu / cost.rounds * 1000:.0f} ms for each of {cost.rounds} rounds,"
            f" with {cost.presses / cost.rounds:.1f} presses"
            f" and {cost.requests / cost.rounds:.0f} requests of any kind"
        )
    ratio = (new.cpu / new.rounds) / (old.cpu / old.rounds)
    print(f"CPU for each finished round: {ratio:.2f} times")
    return ratio


async def _play(tree, tables, slow, together):
    env = {"PYTHONPATH": os.pathsep.join(map(str, (tree.folder, ROOT)))}
    one_core = ("taskset", "--cpu-list", str(max(os.sched_getaffinity(0))))
    with tempfile.TemporaryDirectory(prefix="kings-cpu-") as folder:
        async with StandIn(latency=_LATENCY) as discord:
            club = Club(discord, Path(folder))
            club.gather(tables)
            async with club.bot(env=env, under=one_core) as bot:
                await trials.started(bot)
                await together.wait()
                process = psutil.Process(bot.pid)
                cpu, requests = trials.cpu_seconds(process), len(discord.requests)
                within = tables * _SECONDS_A_TABLE
                await traffic.whole_games(club, within, slow)
                await traffic.quiet(discord)
                assert "Traceback" not in bot.output, f"{tree.name} logged an error"
                cpu, requests = trials.cpu_seconds(process) - cpu, len(discord.requests) - requests
    return Cost(cpu, tables, len(club.presses), requests)
