"""Runs both trees' bots side by side, and prints the ratio of their CPU time."""

import json
import math
import statistics
from contextlib import AsyncExitStack

import click


async def compare(trees, trials, laps):
    """The mean ratio of the second tree's CPU for each press to the first's."""
    print(f"CPU for each press, in {trees[1].name} against {trees[0].name}")
    ratios = []
    for seed in range(1, trials + 1):
        figures = await _trial(trees if seed % 2 else trees[::-1], seed, laps)
        old, new = (figures[tree] for tree in trees)
        if old["moves"] != new["moves"]:
            raise click.ClickException(f"The two sides made different moves with seed {seed}.")
        ratios.append(new["cpu"] / old["cpu"])
        presses = len(old["moves"])
        print(
            f"  seed {seed}: {ratios[-1]:.3f}"
            f" ({new['cpu'] / presses * 1000:.2f} ms against {old['cpu'] / presses * 1000:.2f} ms;"
            f" {presses} presses; {new['requests']} requests against {old['requests']})",
            flush=True,
        )
    mean, error = statistics.mean(ratios), statistics.stdev(ratios) / math.sqrt(trials)
    print(f"Mean {mean:.3f}, standard error {error:.3f}, {min(ratios):.3f} to {max(ratios):.3f}")
    return mean


async def _trial(trees, seed, laps):
    async with AsyncExitStack() as stack:
        processes = {
            tree: await stack.enter_async_context(
                tree.running("benchmarks.comparison.presses", seed, laps)
            )
            for tree in trees
        }
        for tree, process in processes.items():
            await tree.read_line(process)
        for process in processes.values():
            process.stdin.write(b"go\n")
        return {tree: json.loads(await tree.read_line(each)) for tree, each in processes.items()}
