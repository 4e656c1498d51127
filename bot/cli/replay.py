"""`kings-corner replay`: show recorded rounds, for people or as JSON."""

import io
import json
import textwrap
from typing import Any

import click

from bot.cli.record_files import read_records
from bot.cli.transcript import transcript
from bot.engine.legality import IllegalMove, legal_entries
from bot.engine.moves import PLACES
from bot.engine.records import Record
from bot.engine.rounds import Round, replay_steps
from bot.engine.scoring import Result
from bot.engine.state import State
from bot.text.illegal import why_illegal
from bot.textfiles import LineError


class _Unreadable(click.ClickException):
    exit_code = 2  # 1 means an illegal move.


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print each last position as a JSON line.")
def replay(file: io.BufferedIOBase, as_json: bool) -> None:
    """Show recorded rounds move by move.

    FILE holds the records, one to a line or pretty-printed; - is standard input. The exit status
    is 1 if a record holds an illegal move, and 2 if the file cannot be read.
    """
    name, count, all_legal = getattr(file, "name", "<stdin>"), 0, True
    try:
        for count, record in enumerate(read_records(file.read()), 1):
            steps, refusal = _follow(record)
            all_legal &= refusal is None
            if as_json:
                click.echo(json.dumps(_verdict(steps[-1], refusal)))
            else:
                click.echo("\n".join(transcript(count, record, steps, refusal)) + "\n")
    except LineError as error:
        raise _Unreadable(f"{name}, {textwrap.shorten(str(error), 200)}") from None
    if not count:
        raise _Unreadable(f"{name} holds no record")
    raise SystemExit(0 if all_legal else 1)


def _follow(record: Record) -> tuple[list[Round], IllegalMove | None]:
    """The round as dealt and after each legal move, and the refusal that cut it short."""
    steps: list[Round] = []
    try:
        for step in replay_steps(record):
            steps.append(step)
    except IllegalMove as refusal:
        return steps, refusal
    return steps, None


def _verdict(last: Round, refusal: IllegalMove | None) -> dict[str, Any]:
    if refusal:
        return {"illegal": len(last.moves), "reason": why_illegal(refusal)}
    return _position(last.state)


def _position(state: State) -> dict[str, Any]:
    return {
        "turn": state.turn,
        "hands": [sorted(map(str, hand)) for hand in state.hands],
        "piles": {str(place): list(map(str, state.piles[place])) for place in PLACES},
        "stock": len(state.stock),
        "legal": list(map(str, legal_entries(state))),
        "result": state.result and _result(state.result),
    }


def _result(result: Result) -> dict[str, Any]:
    told = {"ending": result.ending, "winners": result.winners, "penalties": result.penalties}
    return told if result.won is None else told | {"won": result.won}
