"""`kings-corner puzzle`: show a day's puzzle, for people or as a record."""

import json
import time
from datetime import date

import click

from bot.engine.moves import PLACES
from bot.engine.records import record_to_json
from bot.features.puzzles.rules.attempts import day_at
from bot.features.puzzles.rules.generator import Puzzle, generate
from bot.features.puzzles.sentences import read_day
from bot.features.puzzles.sql import read_puzzle_from_file
from bot.features.puzzles.supply import decode
from bot.hosting.settings import load_settings
from bot.storage.database import FILE_NAME
from bot.text.cards import card_list


@click.command()
@click.argument("written", metavar="[DATE]", default="today")
@click.option("--json", "as_json", is_flag=True, help="Print a record that ends at the puzzle.")
def puzzle(written: str, as_json: bool) -> None:
    """Show a daily puzzle: go out in one turn.

    DATE is a UTC day such as 2026-01-31, and today if it is left out. A puzzle that the bot has
    stored in the data folder is shown as it was served.
    """
    day = read_day(written, day_at(time.time()))
    if day is None:
        raise click.BadParameter(f"{written!r} is not a day such as 2026-01-31", param_hint="DATE")
    found = _stored(day) or generate(day)
    if as_json:
        click.echo(json.dumps(record_to_json(found.start.record)))
        return
    view = found.view_after(())
    click.secho(f"The puzzle for {day}: play every card in this one turn.", bold=True)
    for place in PLACES:
        click.echo(f"  {place:<4}  {card_list(view.public.piles[place]) or 'empty'}")
    click.echo(f"  Hand  {card_list(view.hand)}")


COMMAND = puzzle


def _stored(day: date) -> Puzzle | None:
    path = load_settings().data_dir / FILE_NAME
    stored = read_puzzle_from_file(path, day) if path.is_file() else None
    return decode(stored) if stored else None
