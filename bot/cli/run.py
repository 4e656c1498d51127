"""`kings-corner run`: start the bot."""

import sys

import click

from bot.cli.signals import StopRequest


@click.command()
@click.option(
    "--pace-restarts",
    is_flag=True,
    help="After five logins in ten minutes, wait two minutes before the next. "
    "For Docker, panels and anything else that restarts the bot at once.",
)
def run(pace_restarts: bool) -> None:
    """Connect to Discord and serve games until stopped.

    Reads DISCORD_TOKEN and the KINGS_ settings from the environment or from .env.
    With no token, at a terminal, it begins with `setup`.
    """
    if all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        _set_up_if_new()  # Before the signals are taken over, so that Ctrl-C ends a question.
    # Loading the bot takes a moment, and a stop in that moment should be as clean as any other.
    stop = StopRequest()
    from bot.cli.serving import serve

    serve(stop, paced=pace_restarts)


def _set_up_if_new() -> None:
    from bot.cli.failures import explain_local_failures
    from bot.hosting.settings import load_settings

    with explain_local_failures():
        if load_settings().token:
            return
    from bot.cli.setup import setup

    click.get_current_context().invoke(setup)
    click.echo("\nThe bot is starting. It plays while this stays open; Ctrl-C stops it.\n")
