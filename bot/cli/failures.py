"""A command's errors: one line, and an exit status that says whether a restart may help."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from bot.hosting.settings import SettingsError
from bot.storage.database import StorageError
from bot.storage.opening import FolderInUse


class TemporaryFailure(click.ClickException):
    """A failure that may pass by itself, such as an outage."""


class SetupFailure(click.ClickException):
    """A failure that no restart will mend."""

    exit_code = 78  # EX_CONFIG. The systemd unit does not restart on it.


@contextmanager
def explain_local_failures() -> Iterator[None]:
    """Turn trouble with the settings or the data folder into a one-line error."""
    try:
        yield
    except FolderInUse as error:
        raise TemporaryFailure(str(error)) from error
    except (SettingsError, StorageError) as error:
        raise SetupFailure(str(error)) from error
    except PermissionError as error:
        raise SetupFailure(
            f"this user may not use {error.filename}; run as the bot's user"
        ) from error
