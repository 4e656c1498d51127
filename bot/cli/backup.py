"""`kings-corner backup` and `kings-corner restore`."""

import os
import time
from pathlib import Path

import click

from bot.cli.failures import SetupFailure, explain_local_failures
from bot.hosting.settings import load_settings
from bot.storage.backups import BackupKind, backup_name, backups_folder, make_backup
from bot.storage.database import FILE_NAME
from bot.storage.files import copy_database, size_of
from bot.storage.opening import check_database
from bot.storage.restoring import restore_backup


@click.command()
@click.argument("target", required=False, type=click.Path())
def backup(target: str | None) -> None:
    """Copy the database, even while games run.

    The copy goes to the data folder's backups, where it expires like the daily ones, or to TARGET,
    a new file or a folder, where it is yours to keep. Prints the copy's path.
    """
    with explain_local_failures():
        folder = load_settings().data_dir
        source = folder / FILE_NAME
        # A database that is there is copied whatever its schema, even one from a newer release.
        if not size_of(source) and not check_database(folder):
            raise SetupFailure(f"there is no database at {source.absolute()}; check KINGS_DATA_DIR")
        backups = backups_folder(folder).resolve()
        if target is None or Path(target).resolve() == backups:
            click.echo(make_backup(folder, BackupKind.MANUAL, time.time()))
            return
        copy = _new_file(target)
        if copy.resolve().is_relative_to(backups):
            raise SetupFailure("the backups folder names its own copies; leave TARGET out")
        copy_database(source, copy)
        click.echo(copy)


@click.command()
@click.argument("backup", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(backup: Path) -> None:
    """Put a backup in the database's place.

    Stop the bot first. BACKUP is checked, and the database that it replaces goes to the backups
    folder.
    """
    with explain_local_failures():
        replaced = restore_backup(load_settings().data_dir, backup, time.time())
    click.echo(f"Restored {backup}.")
    if replaced:
        click.echo(f"The database that it replaced is now {replaced}.")


def _new_file(target: str) -> Path:
    path = Path(target)
    if path.is_dir():
        path /= backup_name(BackupKind.MANUAL, time.time())
    elif target.endswith(("/", os.sep)):  # `Path` drops the slash, and would make it a file.
        raise SetupFailure(f"there is no folder {target}; make it first")
    if path.exists():
        raise SetupFailure(f"{path} exists already; choose another name")
    return path
