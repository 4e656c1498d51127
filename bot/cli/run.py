"""`kings-corner run`: start the bot."""

import click

from bot.cli.signals import StopRequest


@click.command()
def run() -> None:
    """Connect to Discord and serve games until stopped.

    Reads DISCORD_TOKEN, KINGS_DATA_DIR and KINGS_API_BASE from the environment or from .env.
    """
    # Loading the bot takes a moment, and a stop in that moment should be as clean as any other.
    stop = StopRequest()
    from bot.cli.serving import serve

    serve(stop)
