"""`kings-corner arena`: computer players against each other, with the figures."""

import json
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path

import click
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from bot.arena.contestants import ContestantError, contestant
from bot.arena.figures import player_figures
from bot.arena.games import ArenaGame, GameResult, all_cores, every_rotation, play_all
from bot.engine.presets import PRESETS, Preset
from bot.engine.records import Record, record_to_json, rules_to_json
from bot.engine.rules import DrawRule, Scoring

_AS_PRESET = "as in the preset"


@click.command(context_settings={"show_default": True})
@click.argument("players", nargs=-1, metavar="A B [C D E F]")
@click.option(
    "--deals",
    type=click.IntRange(1, 100_000),
    default=100,
    help="Deals, each played once in every rotation of the seats.",
)
@click.option("--seed", default=0, help="The same seed gives the same games.")
@click.option(
    "--preset",
    type=click.Choice([*map(str, Preset)]),
    default="standard",
    help="Sets the rules and the target. The options below change it.",
)
@click.option("--draw", type=click.Choice([*map(str, DrawRule)]), show_default=_AS_PRESET)
@click.option("--scoring", type=click.Choice([*map(str, Scoring)]), show_default=_AS_PRESET)
@click.option(
    "--target",
    type=click.IntRange(0, 1000),
    show_default=_AS_PRESET,
    help="Play matches to this total; 0 is single rounds.",
)
@click.option("--pairs", is_flag=True, help="Teams of two who sit opposite, of 4 or 6 players.")
@click.option("--queens", is_flag=True, help="Queens in Middles.")
@click.option("--jokers", is_flag=True, help="Joker Wild.")
@click.option("--speed", is_flag=True, help="Speed Kings, with everyone equally quick.")
@click.option("--must-play", "--must_play", is_flag=True, help="No holding back.")
@click.option("--must-play-kings/--no-must-play-kings", default=None, help="Kings must be played.")
@click.option("--gaps/--no-gaps", default=None, help="Dealt Kings leave a gap.")
@click.option("--full-lap/--no-full-lap", default=None, help="Everyone gets a turn.")
@click.option(
    "--records",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write every round to this file, one a line.",
)
@click.option(
    "--jobs", type=click.IntRange(1, 61), show_default="all cores", help="Processes to play in."
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one JSON object.")
def arena(
    players: tuple[str, ...],
    deals: int,
    seed: int,
    preset: str,
    draw: str | None,
    scoring: str | None,
    target: int | None,
    records: Path | None,
    jobs: int | None,
    as_json: bool,
    **variants: bool | None,
) -> None:
    """Play computer players against each other.

    A player is easy, medium, hard, hoarder, or your own module:function.
    """
    terms = PRESETS[Preset(preset)]
    rules = replace(
        terms.rules,
        draw=DrawRule(draw or terms.rules.draw),
        scoring=Scoring(scoring or terms.rules.scoring),
        **{flag: on for flag, on in variants.items() if on is not None},
    )
    target = terms.target if target is None else target
    if not rules.allows(len(players)):
        needed = "Pairs needs 4 or 6 players" if rules.pairs else "Name 2 to 6 players"
        raise click.UsageError(f"{needed}, not {len(players)}.")
    try:
        for name in players:
            contestant(name)
        results = _play(every_rotation(players, rules, target, seed, deals), jobs, records)
    except ContestantError as error:
        raise click.ClickException(str(error)) from None
    if as_json:
        click.echo(json.dumps(_as_json(results, deals)))
    else:
        Console().print(_as_table(results, deals))


def _play(games: list[ArenaGame], jobs: int | None, records: Path | None) -> list[GameResult]:
    """Records are written as games end, so an interrupted run keeps them."""
    results: list[GameResult] = []
    stderr = Console(stderr=True)
    progress = Progress(
        console=stderr, transient=True, redirect_stdout=False, disable=not stderr.is_terminal
    )
    with progress, closing(play_all(games, jobs or all_cores())) as played:
        for result in progress.track(played, len(games), description="Playing"):
            if records:
                _write(records, result.records, append=bool(results))
            results.append(replace(result, records=[]))
    return results


def _write(path: Path, records: list[Record], *, append: bool) -> None:
    try:
        with path.open("a" if append else "w", encoding="utf-8") as file:
            file.writelines(json.dumps(record_to_json(record)) + "\n" for record in records)
    except OSError as error:
        raise click.ClickException(f"Cannot write {path}: {error.strerror}.") from None


def _as_json(results: list[GameResult], deals: int) -> dict[str, object]:
    game = results[0].game
    return {
        "rules": rules_to_json(game.rules),
        "target": game.target,
        "seed": game.seed,
        "deals": deals,
        "games": len(results),
        "rounds": sum(result.rounds for result in results),
        "players": [asdict(row) for row in player_figures(results)],
    }


def _as_table(results: list[GameResult], deals: int) -> Table:
    game = results[0].game
    unit = f"matches to {game.target}" if game.target else "rounds"
    dealt = "1 deal" if deals == 1 else f"{deals} deals"
    table = Table(
        "Player",
        title=f"{len(results)} {unit}: {dealt} in {len(game.names)} rotations",
        box=box.SIMPLE_HEAD,
    )
    cost = "Paid" if game.rules.scoring == Scoring.CHIPS else "Penalty"
    for heading in ("Wins", "Share", "95% interval", f"{cost}\na round", "CPU a turn\nmean / max"):
        table.add_column(heading, justify="right", no_wrap=True)
    for row in player_figures(results):
        table.add_row(
            Text(row.name, overflow="fold"),
            str(row.wins),
            f"{row.win_rate:.1%}",
            "{:.1%} to {:.1%}".format(*row.interval),
            f"{row.mean_penalty:.1f}",
            f"{row.mean_cpu_seconds * 1000:.1f} / {row.max_cpu_seconds * 1000:.0f} ms",
        )
    return table
