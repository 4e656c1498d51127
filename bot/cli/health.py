"""`kings-corner health`: is the bot on this data folder well?"""

import click

from bot.hosting.health import HEALTHY, ask
from bot.hosting.settings import SettingsError, load_settings

_LONGEST_WAIT = 3600


@click.command()
@click.option(
    "--timeout",
    type=click.IntRange(1, _LONGEST_WAIT),
    default=10,
    show_default=True,
    metavar="SECONDS",
    help="How long to wait for the bot's answer.",
)
def health(timeout: int) -> None:
    """Exit with 0 if the running bot is well, or else with 1.

    Well means connected to Discord, with its event loop and its database answering. The question
    goes through a file in the data folder: no port is opened, and no token is needed.
    """
    try:
        answer = ask(load_settings().data_dir, timeout)
    except SettingsError as error:
        answer = str(error)
    except PermissionError as error:
        answer = f"this user may not use {error.filename}; run as the bot's user"
    except OSError as error:
        answer = f"cannot write to the data folder ({error.strerror})"
    if answer != HEALTHY:
        raise click.ClickException(answer)
    click.echo(f"Healthy: {answer}.")
