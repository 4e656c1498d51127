"""`kings-corner restore`: go back to a backup."""

import time
from pathlib import Path

import click

from bot.cli.failures import plain_failures
from bot.settings import load_settings
from bot.storage.restoring import restore_backup


@click.command()
@click.argument("backup", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(backup: Path) -> None:
    """Put a backup in the database's place.

    Stop the bot first. BACKUP is checked, and the database that it replaces goes to the backups
    folder.
    """
    with plain_failures():
        replaced = restore_backup(load_settings().data_dir, backup, time.time())
    click.echo(f"Restored {backup}.")
    if replaced:
        click.echo(f"The database that it replaced is now {replaced}.")
