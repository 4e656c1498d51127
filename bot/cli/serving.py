"""Run the bot: the checks before it connects, and a clean shutdown."""

import asyncio
import gc
import logging
from collections.abc import Coroutine
from importlib.metadata import version
from typing import Any

import aiohttp
import click
import discord
from discord.gateway import DiscordWebSocket
from yarl import URL

from bot.app import create_bot
from bot.cli.application import (
    explain_discord_failures,
    fetch_application,
    require_logins,
    require_token,
)
from bot.cli.failures import TemporaryFailure, explain_local_failures
from bot.cli.logs import start_logging
from bot.cli.pacing import pace_login
from bot.cli.signals import StopRequest
from bot.hosting.proxy import proxy_for
from bot.hosting.settings import Settings, SettingsError, load_settings
from bot.storage.database import FILE_NAME, StorageError
from bot.storage.files import check_integrity
from bot.storage.opening import check_database, claim_folder
from bot.storage.schema import check_sqlite

try:
    from uvloop import run
except ImportError:  # It has no wheel for Windows, or for a 32-bit Pi.
    from asyncio import run  # type: ignore[assignment]

log = logging.getLogger(__name__)
_REQUEST_TIMEOUT = aiohttp.ClientTimeout(total=300, connect=20, sock_read=20)
"""The wait for an answer begins once a request has been sent, so an upload has time."""
_COLLECTION_THRESHOLDS = (10_000, 1, 1)
"""At Python's first threshold of 700, the objects of requests in flight are walked again and again.
The other two are low, so that old garbage is collected no later than it would have been."""


def serve(stop: StopRequest, *, paced: bool) -> None:
    """Whatever is wrong on this machine is found before the network is touched."""
    with explain_local_failures():
        settings = load_settings()
        token = require_token(settings)
        check_sqlite()
        with claim_folder(settings.data_dir):
            if check_database(settings.data_dir):
                check_integrity(settings.data_dir / FILE_NAME)
            start_logging(token)
            gc.freeze()  # The modules are here to stay, so no collection need stop to walk them.
            gc.set_threshold(*_COLLECTION_THRESHOLDS)
            try:
                run(_serve_until_stopped(settings, token, stop, paced=paced))
            except (click.ClickException, SettingsError, StorageError):
                raise
            except Exception:
                # Through the log, since Python's own traceback would not blank out tokens.
                log.exception("The bot failed")
                raise TemporaryFailure("the bot stopped on the unexpected error above") from None
    log.info("Stopped")


async def _serve_until_stopped(
    settings: Settings, token: str, stop: StopRequest, *, paced: bool
) -> None:
    await _unless_stopped(_prepare(settings, token, paced=paced), stop)
    if stop.received:
        return
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # Voice is not used.
    with explain_discord_failures(token, settings):
        async with create_bot(settings) as bot:
            await _unless_stopped(bot.login(token), stop)
            if stop.received:
                return
            # Close first and cancel after, so that moves in progress are still answered.
            connection = asyncio.create_task(bot.connect())
            try:
                await _done_or_stopped(connection, stop)
                log.info("Stopping")
                await bot.close()
            finally:
                await _cancel_and_wait(connection)


async def _prepare(settings: Settings, token: str, *, paced: bool) -> None:
    application = await fetch_application(token, settings)
    require_logins(application)
    # discord.py goes to this constant whenever it cannot resume, whatever the API base says.
    DiscordWebSocket.DEFAULT_GATEWAY = URL(application.gateway)
    # discord.py takes aiohttp's default, under which a hung request outlasts a whole turn.
    aiohttp.client.DEFAULT_TIMEOUT = _REQUEST_TIMEOUT  # type: ignore[misc]
    log.info(
        "Kings Corner %s is starting as %s, with its data in %s",
        version("kings-corner"),
        application.bot_name,
        settings.data_dir.absolute(),
    )
    log.info("Invite link: %s", application.invite_link)
    if proxy := proxy_for(discord.http.Route.BASE, settings):
        log.info("Discord is reached through the proxy %s", proxy.origin())
    for problem in (*application.problems, *application.warnings):
        log.warning("Check the application: %s", problem)
    if paced:
        await pace_login(settings.data_dir, application.shards)


async def _unless_stopped(work: Coroutine[Any, Any, None], stop: StopRequest) -> None:
    task = asyncio.create_task(work)
    await _done_or_stopped(task, stop)
    await _cancel_and_wait(task)


async def _done_or_stopped(task: asyncio.Task[None], stop: StopRequest) -> None:
    stopping = asyncio.create_task(stop.wait())
    await asyncio.wait((task, stopping), return_when=asyncio.FIRST_COMPLETED)
    await _cancel_and_wait(stopping)


async def _cancel_and_wait(task: asyncio.Task[None]) -> None:
    """Cancel the task if it is still running, and raise its error if it had one."""
    task.cancel()
    await asyncio.wait((task,))
    if not task.cancelled():
        task.result()
