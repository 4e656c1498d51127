"""`kings-corner backup`: copy the database."""

import os
import time
from pathlib import Path

import click

from bot.cli.failures import NeedsOwner, plain_failures
from bot.settings import load_settings
from bot.storage.backups import Kind, backup_name, backups_folder, make_backup
from bot.storage.database import FILE_NAME
from bot.storage.files import copy_database


@click.command()
@click.argument("target", required=False, type=click.Path())
def backup(target: str | None) -> None:
    """Copy the database, even while games run.

    The copy goes to the data folder's backups, where it expires like the daily ones, or to TARGET,
    a new file or a folder, where it is yours to keep. Prints the copy's path.
    """
    with plain_failures():
        folder = load_settings().data_dir
        if not (source := folder / FILE_NAME).is_file():
            raise NeedsOwner(f"there is no database at {source.absolute()}; check KINGS_DATA_DIR")
        backups = backups_folder(folder).resolve()
        if target is None or Path(target).resolve() == backups:
            click.echo(make_backup(folder, Kind.MANUAL, time.time()))
            return
        copy = _new_file(target)
        if copy.resolve().is_relative_to(backups):
            raise NeedsOwner("the backups folder names its own copies; leave TARGET out")
        copy_database(source, copy)
        click.echo(copy)


def _new_file(target: str) -> Path:
    path = Path(target)
    if path.is_dir():
        path /= backup_name(Kind.MANUAL, time.time())
    elif target.endswith(("/", os.sep)):  # `Path` drops the slash, and would make it a file.
        raise NeedsOwner(f"there is no folder {target}; make it first")
    if path.exists():
        raise NeedsOwner(f"{path} exists already; choose another name")
    return path
