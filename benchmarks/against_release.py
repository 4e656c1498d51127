"""Compare the working tree with a release: `python -m benchmarks.against_release --help`."""

import asyncio
import sys
from pathlib import Path

import click

from benchmarks.comparison import cpu as cpu_trials
from benchmarks.comparison import messages as transcripts
from benchmarks.comparison import painting as painting_trials
from benchmarks.comparison import taps as tap_counts
from benchmarks.comparison.scenarios import SCENARIOS
from benchmarks.comparison.trees import release_and_working_tree

RELEASE_1_1_0 = "126f87e"
MOST_CPU = 0.7
MOST_TAPS = 0.6
MOST_PAINTING = 1.3

revision_option = click.option(
    "--revision", default=RELEASE_1_1_0, show_default=True, help="The git revision to compare with."
)


@click.group()
def main():
    """Run the same seeded scripts on a git revision and on the working tree, and compare them.

    Each side runs in processes of its own, with its own bot/, cogs/ and tests/support/.
    """


@main.command(epilog=f"The scenarios are {', '.join(SCENARIOS)}.")
@click.argument("scenarios", nargs=-1, type=click.Choice(SCENARIOS), metavar="[SCENARIO]...")
@revision_option
@click.option("--lines", default=80, help="The most lines to print of each scenario's diff.")
@click.option(
    "--keep",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder in which to leave both sides' whole transcripts.",
)
def messages(scenarios, revision, lines, keep):
    """Compare every request that the bot makes to a simulated Discord, in all scenarios or some.

    That is each field of each request, each file, the second in which it is made, and its order
    within its channel or its interaction. Ids are replaced by names. Left out are the values of
    nonces, the order of the commands and the order of the keys in JSON.

    The exit status is 1 if anything differs, or if either side logs an error or cannot finish.
    """
    with release_and_working_tree(revision) as trees:
        same = asyncio.run(transcripts.compare(trees, scenarios or list(SCENARIOS), lines, keep))
    sys.exit(not same)


@main.command()
@revision_option
@click.option("--tables", default=120, type=click.IntRange(1), show_default=True)
@click.option("--slow", is_flag=True, help="People take 20 seconds to notice their turn.")
def cpu(revision, tables, slow):
    """Compare the real process's CPU time for each finished round, on the wire stand-in.

    The load benchmark's people, all new to the bot, open tables of two to four and play one round
    with the controls that each bot shows. The deals differ. The bots run at the same time
    and on the same core, so whatever else slows the machine slows both alike. It needs Linux.

    The exit status is 1 if the ratio is over 0.7.
    """
    with release_and_working_tree(revision) as trees:
        ratio = asyncio.run(cpu_trials.compare(trees, tables, slow))
    sys.exit(ratio > MOST_CPU)


@main.command()
@revision_option
@click.option("--deals", default=50, type=click.IntRange(1, 150), show_default=True)
def taps(revision, deals):
    """Compare the taps that two people need for a round under the standard rules.

    On the same seeded deals they make `easy`'s moves in `easy`'s order, with the controls that
    each bot shows on a simulated Discord. A button is one tap and a menu two. They use `auto_draw`
    where there is one, and a run's button only if it is just what `easy` plays next. Each stored
    round is checked against `easy`'s.

    The exit status is 1 if the ratio is over 0.6.
    """
    with release_and_working_tree(revision) as trees:
        ratio = asyncio.run(tap_counts.compare(trees, deals))
    sys.exit(ratio > MOST_TAPS)


@main.command()
@revision_option
@click.option("--trials", default=5, type=click.IntRange(1), show_default=True)
def painting(revision, trials):
    """Compare the CPU time that it takes to paint a hand, from its view to its PNG.

    Each trial has new processes, which take turns to paint the same 1,200 positions of 60 tables.
    The tables are in matches, of two to four people, and every name differs. Filling the caches
    counts. Six seats, which 1.1.0 lacks, are compared with its four.

    The exit status is 1 if either median ratio is over 1.3.
    """
    with release_and_working_tree(revision) as trees:
        ratio = asyncio.run(painting_trials.compare(trees, trials))
    sys.exit(ratio > MOST_PAINTING)


if __name__ == "__main__":
    main()
