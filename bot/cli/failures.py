"""How a command fails: with one plain line, and a status that says whether to try again."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from bot.settings import SettingsError
from bot.storage.database import StorageError
from bot.storage.opening import FolderInUse


class MayPass(click.ClickException):
    """A failure that may pass by itself, such as an outage."""


class NeedsOwner(click.ClickException):
    """A failure that no restart will mend."""

    exit_code = 78  # EX_CONFIG. The systemd unit does not restart on it.


@contextmanager
def plain_failures() -> Iterator[None]:
    """Turn trouble with the settings or the data folder into one of the two failures."""
    try:
        yield
    except FolderInUse as error:
        raise MayPass(str(error)) from error
    except (SettingsError, StorageError) as error:
        raise NeedsOwner(str(error)) from error
    except PermissionError as error:
        raise NeedsOwner(
            f"this user may not use {error.filename}; run as the bot's user"
        ) from error
