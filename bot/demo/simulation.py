"""Starts the real bot on simcord, a simulated Discord. The tests build on this too."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

import discord
import simcord
from simcord import GuildHandle, MemberActor, _dpy_internals, _runtime
from simcord._clock import Clock
from simcord.backend.models import Interaction

from bot.app import create_bot
from bot.hosting.settings import Settings

log = logging.getLogger(__name__)
T = TypeVar("T")

# Only a hung bot gets near this, even on a slow machine with a worker to start.
TIMEOUT_SECONDS = 60.0
_BOT_NAME = "Kings Corner"


def real_bot(data_dir: Path) -> discord.Client:
    """The bot with no token, and none of this machine's settings."""
    return create_bot(Settings(data_dir=data_dir))


class Simulation(simcord.Env):
    """A Discord with one server and one channel. Subclasses say how time passes."""

    def __init__(self, bot: discord.Client) -> None:
        shards = 1 if isinstance(bot, discord.AutoShardedClient) else None
        super().__init__(bot, shard_count=shards, settle_timeout=TIMEOUT_SECONDS)
        self.backend.bot_user.name = _BOT_NAME
        self._let_creators_edit_threads()

    def _let_creators_edit_threads(self) -> None:
        """On Discord, whoever made a thread may archive it. simcord asks for Manage Channels."""
        backend, require = self.backend, self.backend.require_permissions

        def require_unless_own(
            guild: int | None, user: int, channel: int | None, *names: str
        ) -> None:
            own = channel is not None and backend.get_channel(channel).owner_id == user
            require(guild, user, channel, *(n for n in names if not own or n != "manage_channels"))

        backend.require_permissions = require_unless_own  # type: ignore[method-assign, assignment]

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self.server = self.add_server("Card Room")
        self.channel = self.server.create_text_channel("kings-corner")
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self.shutdown)
            stack.push_async_callback(self.close_bot)
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self.start()
            yield

    def add_server(self, name: str) -> GuildHandle:
        server = self.create_guild(name)
        # simcord grants the bot nearly everything. Leave it what any member may do.
        self.backend.edit_role(server.id, server.roles[_BOT_NAME].id, {"permissions": 0})
        return server

    def add_member(self, name: str, server: GuildHandle, *, admin: bool = False) -> MemberActor:
        """A new user in `server`. An admin has Manage Server."""
        user = self.create_user(name)
        manage = discord.Permissions(manage_guild=True)
        roles = [server.create_role("Admin", permissions=manage)] if admin else []
        return server.add_member(user, roles=roles)

    async def as_bot(self, work: Coroutine[Any, Any, T]) -> T:
        """Run `work` on the bot's clock and with its connection to Discord."""
        with self._bot_scope():
            task = asyncio.create_task(work)
        return await self._wait_for(task)

    async def close_bot(self) -> None:
        """Close the bot, which simcord never does, and drop whatever it left running."""
        try:
            await self.as_bot(self.bot.close())
        finally:
            await self._detach_bot()

    async def _wait_for(self, task: asyncio.Task[T]) -> T:
        return await task

    def _capture_errors(self) -> None:
        """Keep the bot's own error handlers. simcord's would count a refusal as a failure."""

    def _record_error(self, error: BaseException) -> None:
        # discord.py only logs most failures, so the log is the one place to look for all of them.
        log.error("Nothing caught %r", error, exc_info=error)


class RealTime(Simulation):
    """The bot runs freely on the wall clock, as it does on Discord, and nothing waits for it."""

    def __init__(self, bot: discord.Client) -> None:
        super().__init__(bot)
        self.backend.clock = _WallClock()
        self._just_sent: Interaction | None = None

    def _capture_errors(self) -> None:
        # simcord calls this after it has patched the loop and the clocks, and before it starts
        # the bot. That makes it the one place to undo those patches.
        _runtime._restore_loop(self)
        _dpy_internals.release_clocks(self)

    def _begin_operation(self, label: str) -> None:
        """Let several people act at once."""

    def _notify_dispatch_observers(self, interaction: Interaction) -> None:
        self._just_sent = interaction
        super()._notify_dispatch_observers(interaction)

    async def _settle_internal(self, **_: Any) -> None:
        """Wait, as Discord does, three seconds at most for the bot to acknowledge."""
        interaction, self._just_sent = self._just_sent, None
        loop = asyncio.get_running_loop()
        deadline = loop.time() + 3
        while interaction and not interaction.responded and loop.time() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.005)


class _WallClock(Clock):
    def now(self) -> datetime:
        return datetime.now(UTC)
