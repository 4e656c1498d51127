"""`kings-corner backup`: copy the database."""

import time
from pathlib import Path

import click

from bot.cli.failures import NeedsOwner, plain_failures
from bot.settings import load_settings
from bot.storage.backups import Kind, backup_name, backups_folder, make_backup
from bot.storage.database import FILE_NAME
from bot.storage.files import copy_database


@click.command()
@click.argument("target", required=False, type=click.Path(path_type=Path))
def backup(target: Path | None) -> None:
    """Copy the database, even while games run.

    The copy goes to the data folder's backups, where it expires like the daily ones, or to TARGET,
    a new file or a folder, where it is yours to keep. Prints the copy's path.
    """
    with plain_failures():
        folder = load_settings().data_dir
        if not (source := folder / FILE_NAME).is_file():
            raise NeedsOwner(f"there is no database at {source.absolute()}; check KINGS_DATA_DIR")
        if target is None or target.resolve() == backups_folder(folder).resolve():
            click.echo(make_backup(folder, Kind.MANUAL, time.time()))
            return
        if target.is_dir():
            target /= backup_name(Kind.MANUAL, time.time())
        if target.exists():
            raise NeedsOwner(f"{target} exists already; choose another name")
        if target.resolve().is_relative_to(backups_folder(folder).resolve()):
            raise NeedsOwner("the backups folder names its own copies; leave TARGET out")
        copy_database(source, target)
        click.echo(target)
