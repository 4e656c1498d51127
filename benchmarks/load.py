"""Drive the real process under load, and judge it by its targets: `python -m benchmarks.load`."""

import asyncio
import gc
import math
import statistics
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import click

from benchmarks import traffic, trials
from benchmarks.spending import Kind, requests_spent

TABLES, MANY_TABLES, RATE = 500, 5000, 30
LIVE_RATE, LIVE_LATENCY, BOARD_PAUSE = 120, 0.1, 1.75
RAMP = (40, 60, 80, 120, 160)
KINDS = (
    Kind("one round, by the newest Start", 30, most=1),
    Kind("one round, by the lobby's Start", 15, most=1, habits={"starts_on_lobby": True}),
    Kind("a match to 25", 36, most=1.5, habits={"options": traffic.MATCH}),
    Kind(
        "a match, with Ready pressed only in DMs",
        36,
        most=1.5,
        habits={"options": traffic.MATCH, "readies_in_dm": True},
    ),
    Kind("one round, by typed moves", 9, most=4, habits={"types": True}),
)
OVERLOAD, SOLO_GAMES = 240, 50_000
DEADLINE, PACE = 3.0, 45
LIVE = ("turns", "rate", "cpu", "solo", "memory")
PARTS = ("steady", "scale", "saturation", *LIVE)


@dataclass(frozen=True)
class Setup:
    seconds: float
    latency: float
    seed: int
    folder: Path
    warm_up: float
    rate: int
    slow: bool


def p99(times):
    return sorted(times)[math.ceil(len(times) * 0.99) - 1]


def spread(times):
    return f"median {span(statistics.median(times))}, p99 {span(p99(times))}"


def span(seconds):
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.1f} s"


class Report:
    def __init__(self):
        self.misses = 0

    def heading(self, text):
        print(f"\n{text}", flush=True)

    def figure(self, name, value):
        print(f"        {name}: {value}", flush=True)

    def target(self, name, value, met):
        self.misses += not met
        print(f"  {'ok  ' if met else 'MISS'}  {name}: {value}", flush=True)

    def soundness(self, trial):
        late = sum(wait > DEADLINE for wait in trial.acknowledgements)
        self.target("presses not acknowledged within 3 s", f"{late} of {trial.presses}", not late)
        self.target("moves lost", f"{len(trial.lost)} of {trial.moves}", not trial.lost)
        self.target("moves refused", trial.refused, not trial.refused)
        self.target("global 429s", trial.global_429s, not trial.global_429s)
        busiest = trial.busiest_second
        self.target(f"most bot-token requests in a second, under {PACE}", busiest, busiest < PACE)
        self.target("tables shown wrongly at the end", len(trial.wrong), not trial.wrong)
        for fault in (trial.lost + trial.wrong)[:5]:
            self.figure("for example", fault)
        self.figure("board lag", spread(trial.boards))
        self.figure("turn alert lag", spread(trial.alerts))
        self.figure("tables", f"{trial.finished} finished, {trial.open_tables} open at the end")


async def steady(setup, report):
    report.heading(f"{TABLES} open tables, {RATE} presses a second for {setup.seconds:.0f} s")
    trial = await trials.crowded(setup, TABLES, RATE, setup.seconds)
    report.soundness(trial)
    report.figure("CPU for each press", span(trial.cpu_a_press))
    bare, _ = await trials.bare(setup, TABLES, RATE, setup.seconds / 2)
    report.heading("Time to acknowledge there")
    ratio = statistics.median(trial.acknowledgements) / statistics.median(bare)
    report.target("median against a bare bot's, at most 3 times", f"{ratio:.2f}", ratio <= 3)
    report.figure("this bot", spread(trial.acknowledgements))
    report.figure("bare bot", spread(bare))
    report.figure("until the hand is redrawn", spread(trial.hands))
    return trial


async def turns(setup, report):
    report.heading("Bot-token requests in whole live games")
    spendings = await requests_spent(setup, KINDS)
    for kind, spent in zip(KINDS, spendings, strict=True):
        mean = spent.playing / spent.turns
        value = f"{mean:.2f} over {spent.turns} turns"
        report.target(f"a turn in {kind.name}, at most {kind.most}", value, mean <= kind.most)
        each = ", ".join(f"{n / spent.games:.1f}" for n in (spent.opening, spent.ending, spent.dms))
        report.figure(f"an opening, an ending and the new DMs, over {spent.games} games", each)
    opening = spendings[0].opening / spendings[0].games
    report.target("an opening by the newest Start, at most 10", f"{opening:.1f}", opening <= 10)


async def rate(setup, report):
    report.heading(f"Live tables, {setup.rate} presses a second for {setup.seconds:.0f} s")
    trial = await trials.live(setup, setup.rate, setup.seconds)
    asked = round(setup.rate * setup.seconds)
    report.target("presses made", f"{trial.presses} of {asked}", trial.presses >= asked)
    report.soundness(trial)
    lag = p99(trial.boards) - BOARD_PAUSE
    report.target("p99 board lag beyond the deliberate pause, under 3 s", span(lag), lag < 3)
    _live_figures(report, trial)


def _live_figures(report, trial):
    report.figure("time to acknowledge", spread(trial.acknowledgements))
    report.figure("until the hand is redrawn", spread(trial.hands))
    report.figure("between presses at a table", spread(trial.pauses))
    report.figure("bot-token requests a second", f"{trial.requests_a_second:.1f}")
    report.figure("edits through tokens for each press", f"{trial.edits_a_press:.2f}")
    report.figure("CPU and memory", f"{trial.cores:.2f} cores, {trial.resident / 1e6:.0f} MB")


async def cpu(setup, report):
    report.heading(f"CPU for each press at live tables, {RATE} presses a second")
    trial = await trials.live(setup, RATE, setup.seconds)
    report.soundness(trial)
    _live_figures(report, trial)
    ours = trial.cpu_a_press
    _, bare = await trials.bare(setup, TABLES, RATE, setup.seconds / 2, "uploading")
    both = f"{ours / bare:.2f} ({span(ours)} against {span(bare)})"
    report.target("against a bare bot that uploads, at most 3 times", both, ours <= 3 * bare)


async def solo(setup, report):
    report.heading(f"Starting with {SOLO_GAMES} solo games untouched for a day, against none")
    (wait, resident), (their_wait, their_resident) = (
        map(statistics.median, zip(*runs, strict=True))
        for runs in await trials.starts(setup, SOLO_GAMES, 5)
    )
    both = f"{their_wait / wait:.2f} ({their_wait:.2f} s against {wait:.2f} s)"
    report.target("time to the first move, at most 1.5 times", both, their_wait <= 1.5 * wait)
    ratio = their_resident / resident
    both = f"{ratio:.2f} ({their_resident / 1e6:.0f} MB against {resident / 1e6:.0f} MB)"
    report.target("resident memory, at most 1.5 times", both, ratio <= 1.5)


async def memory(setup, report):
    seconds = setup.seconds * 10
    report.heading(f"Live tables past saturation: {OVERLOAD} presses a second for {seconds:.0f} s")
    trial = await trials.live(setup, OVERLOAD, seconds)
    readings, count = trial.resident_by_second, len(trial.resident_by_second)
    peaks = [max(readings[count * n // 10 : count * (n + 1) // 10]) / 1e6 for n in range(10)]
    report.figure("MB in each tenth of the time", ", ".join(f"{peak:.0f}" for peak in peaks))
    growth = max(peaks[7:]) / max(peaks[:7]) - 1
    report.target("growth in the last three tenths, under 2%", f"{growth:.1%}", growth < 0.02)
    report.target("most memory, under 300 MB", f"{max(peaks):.0f} MB", max(peaks) < 300)
    report.target("moves lost", f"{len(trial.lost)} of {trial.moves}", not trial.lost)
    for fault in trial.lost[:5]:
        report.figure("for example", fault)
    report.target("global 429s", trial.global_429s, not trial.global_429s)
    late = sum(wait > DEADLINE for wait in trial.acknowledgements)
    report.figure("presses not acknowledged within 3 s", f"{late} of {trial.presses}")
    report.figure("board lag", spread(trial.boards))
    report.figure("turn alert lag", spread(trial.alerts))
    _live_figures(report, trial)


async def scale(setup, report, few):
    report.heading(f"{MANY_TABLES} open tables against {TABLES}")
    many = await trials.crowded(setup, MANY_TABLES, RATE, setup.seconds)
    ratio = many.cpu_a_press / few.cpu_a_press
    both = f"{ratio:.2f} ({span(many.cpu_a_press)} against {span(few.cpu_a_press)})"
    report.target("CPU for each press, at most 1.3 times", both, ratio <= 1.3)
    both = f"{many.resident / 1e6:.0f} MB against {few.resident / 1e6:.0f} MB"
    report.target("resident memory, under 300 MB", both, many.resident < 300e6)
    report.soundness(many)


async def saturation(setup, report):
    seconds = setup.seconds / 3
    report.heading(f"Towards saturation and past it: {TABLES} tables, {seconds:.0f} s at each rate")
    print(
        "  presses/s  moves/s  refused  requests/s  cores   p99 ack  slowest  p99 hand"
        "  p99 alert  p99 board  catch-up    MB"
    )
    ramp = {}
    for rate in RAMP:
        trial = ramp[rate] = await trials.crowded(setup, TABLES, rate, seconds)
        waits = (p99(trial.acknowledgements), max(trial.acknowledgements), p99(trial.hands))
        lags = (p99(trial.alerts), p99(trial.boards), trial.catching_up)
        print(
            f"  {rate:9} {trial.moves / seconds:8.0f} {trial.refused:8}"
            f" {trial.requests_a_second:11.1f} {trial.cores:6.2f}",
            *(f"{span(each):>9}" for each in waits + lags),
            f"{trial.resident / 1e6:6.0f}",
            flush=True,
        )
    _judge_saturation(report, ramp)


def _judge_saturation(report, ramp):
    behind = {rate: trial for rate, trial in ramp.items() if p99(trial.boards) > DEADLINE * 2}
    if not behind:
        report.target("saturation", f"not reached at {max(ramp)} presses a second", False)
        return
    first = behind[min(behind)]
    if first.requests_a_second > 0.8 * PACE:
        cause = "the bot token's rate limit"
    else:
        cause = "CPU" if first.cores > 0.9 else "neither requests nor CPU: commits, or a busy host"
    report.figure("boards fall behind", f"by {min(behind)} presses a second, on {cause}")
    past = behind.values()
    slowest = max(max(trial.acknowledgements) for trial in past)
    report.target("slowest acknowledgement, within 3 s", span(slowest), slowest <= DEADLINE)
    ahead = all(statistics.median(each.alerts) < statistics.median(each.boards) for each in past)
    report.target("turn alerts go before board redraws", "by their medians at each rate", ahead)
    # A queue that grew with the presses, rather than with the tables, would take longer.
    longest, bound = max(each.catching_up for each in past), TABLES * 5 / (PACE - 5)
    report.target(f"queues empty within {span(bound)}", span(longest), longest <= bound)
    faults = [fault for each in ramp.values() for fault in each.lost + each.wrong]
    report.target("moves lost and tables shown wrongly", faults[:3] or 0, not faults)
    refused = sum(each.global_429s for each in ramp.values())
    report.target("global 429s", refused, not refused)


async def run(setup, parts):
    report = Report()
    if {"steady", "scale"} & parts:
        few = await steady(setup, report)
    if "scale" in parts:
        await scale(setup, report, few)
    if "saturation" in parts:
        await saturation(setup, report)
    for part in (turns, rate, cpu, solo, memory):
        if part.__name__ in parts or "live" in parts:
            await part(replace(setup, latency=max(setup.latency, LIVE_LATENCY)), report)
    return report.misses


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice((*PARTS, "live")))
@click.option("--seconds", default=60.0, help="How long presses come for.")
@click.option("--latency", default=0.0, help="Seconds that the stand-in holds each response.")
@click.option("--warm-up", default=120.0, help="Seconds over which live tables are opened.")
@click.option("--rate", default=LIVE_RATE, help="Presses a second in the part `rate`.")
@click.option("--slow", is_flag=True, help="At live tables, people take 20 s to notice their turn.")
@click.option("--seed", default=1)
@click.option(
    "--folder",
    default=".",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Where the databases go for a while. It should be on a real disk.",
)
def main(parts, seconds, latency, warm_up, rate, slow, seed, folder):
    """Run the given parts, or all of them. The exit status is 1 if a target is missed.

    `live` stands for turns, rate, cpu, solo and memory, which all have 100 ms of latency.
    """
    # A collection here would stop the stand-in, and be timed as if the bot had been slow.
    gc.disable()
    setup = Setup(seconds, latency, seed, folder.resolve(), warm_up, rate, slow)
    sys.exit(bool(asyncio.run(run(setup, set(parts or PARTS)))))


if __name__ == "__main__":
    main()
