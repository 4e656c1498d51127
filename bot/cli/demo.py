"""`kings-corner demo`: play in a browser, with no Discord and no token."""

import asyncio
import errno
import logging
import socket
import webbrowser
from importlib.util import find_spec
from threading import Thread

import click

from bot.cli.signals import StopRequest

# simcord, and what its preview needs beyond the bot's own dependencies.
_EXTRA = ("simcord", "linkify_it", "regex")


@click.command()
@click.option("--no-browser", is_flag=True, help="Print the address, but do not open it.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="PORT",
    help="Listen on this port of 127.0.0.1, instead of any free one.",
)
def demo(no_browser: bool, port: int) -> None:
    """Play in a browser, on a simulated Discord.

    This is the real bot. It needs no token, and nothing is kept when it stops.
    """
    if not all(map(find_spec, _EXTRA)):
        raise click.ClickException(
            'The demo extra is not installed. In the project\'s folder, run: pip install ".[demo]"'
        )
    stop = StopRequest()
    logging.basicConfig(level=logging.ERROR)
    with _listen(port) as listener:
        asyncio.run(_serve(stop, listener, browse=not no_browser))


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        why = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        raise click.ClickException(f"Port {port} {why}. Name another with --port.") from None


async def _serve(stop: StopRequest, listener: socket.socket, *, browse: bool) -> None:
    from bot.demo.site import open_demo

    async with open_demo(listener) as site:
        click.echo(f"Kings Corner is at {site.url}\nPress Ctrl-C to stop.")
        if browse:
            # A browser that runs in the terminal does not return until it is closed.
            Thread(target=webbrowser.open, args=[site.url], daemon=True).start()
        await stop.wait()
