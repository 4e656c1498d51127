"""The bot: starts the core and the features, and takes them down in order."""

import asyncio
import contextvars
import logging
from contextlib import AsyncExitStack
from functools import partial
from pkgutil import resolve_name

import discord
from discord import app_commands
from discord.ext import commands

from bot.hosting.health import HealthResponder
from bot.hosting.proxy import use_proxies
from bot.hosting.settings import Settings, load_settings
from bot.players.thinker import Thinker
from bot.refusals import Refusal, Refused
from bot.storage.opening import open_database
from bot.tables.model import Table
from bot.tables.timekeeper import Timekeeper
from bot.ui.barring import barred_at
from bot.ui.calls import Call
from bot.ui.errors import soften_lost_suggestions
from bot.ui.permissions import guild_of
from bot.ui.publishing.rate_limiter import REQUESTS_PER_SECOND
from bot.ui.router import Router
from bot.ui.services import Services
from bot.ui.translator import sync_if_changed
from cogs.admin import Admin
from cogs.base import UNDER
from cogs.game import Game
from cogs.settings import PlayerSettings
from cogs.standings import League
from cogs.upkeep import Upkeep

__all__ = ["create_bot"]

log = logging.getLogger(__name__)
_DRAIN_SECONDS = 5.0
_CORE = (Game, Admin, Upkeep)
_FEATURES = (
    "cogs.solo:Solo",
    "cogs.ladder:Ladder",
    "cogs.finder:Finding",
    "cogs.nights:GameNight",
    "cogs.puzzles:Puzzles",
    "cogs.announcements:Announcing",
    "cogs.calendar:LeagueCalendar",
    "cogs.menu:MainMenu",
    "cogs.replays:Replaying",
    "cogs.check:Checking",
)


def create_bot(settings: Settings | None = None) -> "KingsBot":
    """An unstarted bot. It needs no token until it logs in."""
    settings = settings or load_settings()
    if settings.api_base:
        discord.http.Route.BASE = settings.api_base
    return KingsBot(settings)


class KingsBot(commands.AutoShardedBot):
    services: Services

    def __init__(self, settings: Settings) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
        )
        use_proxies(self.http, settings)
        self.settings = settings
        self._resources = AsyncExitStack()
        self._start_context: contextvars.Context | None = None
        self._releasing: asyncio.Task[None] | None = None
        self._shards_up: set[int] = set()

    async def setup_hook(self) -> None:
        self._start_context = contextvars.copy_context()
        database = await open_database(self.settings.data_dir)
        self._resources.push_async_callback(database.close)
        thinker = Thinker()
        self._resources.push_async_callback(thinker.close)

        rate = self.settings.requests_per_second or REQUESTS_PER_SECOND
        self.services = services = Services(self, database, thinker, rate)
        services.privacy_url = self.settings.privacy_url
        tables = services.tables
        self._timekeeper = Timekeeper(
            tables, thinker, services.deliveries, self._is_connected, partial(barred_at, services)
        )
        await self._timekeeper.restore_clock()
        await services.load()
        self._router = Router(self.services)
        self._resources.push_async_callback(self._drain)
        health = HealthResponder(database, lambda: len(self._shards_up) == self.shard_count)
        health.start()
        self._resources.push_async_callback(health.stop)

        self.add_listener(self._router.on_interaction)
        self.tree.error(self._on_command_error)
        logging.getLogger(app_commands.CommandTree.__module__).addFilter(soften_lost_suggestions)
        for cog in (*_CORE, *map(resolve_name, _FEATURES), League, PlayerSettings):
            await self.add_cog(cog(self._router))
        self._nest_commands()
        await sync_if_changed(self.tree, database)
        log.info("%d tables are open", len(tables))

    async def close(self) -> None:
        # discord.py cannot close a sharded client that was never set up.
        if self._start_context is None:
            await self.http.close()
            return
        # In a task, so that every caller waits for the one shutdown and none can cut it short;
        # and in the context of the start, which holds the clock and transport that the bot runs on.
        if self._releasing is None:
            self._releasing = self._start_context.run(asyncio.create_task, self._resources.aclose())
        await asyncio.shield(self._releasing)
        await super().close()

    async def on_shard_connect(self, shard_id: int) -> None:
        self._shards_up.add(shard_id)
        self._start_clocks()

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._shards_up.add(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_up.discard(shard_id)

    async def on_ready(self) -> None:
        publisher = self.services.publisher
        publisher.catch_up()
        if publisher.restoration.under_way:
            await publisher.restoration.finish()
            self._start_clocks()
            publisher.catch_up()  # The wait has moved every deadline.

    def _start_clocks(self) -> None:
        if self._releasing is None and not self.services.publisher.restoration.under_way:
            self._timekeeper.start()

    def _nest_commands(self) -> None:
        """A cog can declare a command only at the top, or in a group of its own."""
        for command in self.tree.get_commands(type=discord.AppCommandType.chat_input):
            group = self.tree.get_command(command.extras.get(UNDER, ""))
            if isinstance(group, app_commands.Group):
                self.tree.remove_command(command.name)
                group.add_command(command)

    def _is_connected(self, table: Table) -> bool:
        """Presses come by the server's shard and, from DMs, by shard 0."""
        guild_id = None if table.in_dms else table.guild_id
        guild = guild_of(self, guild_id)
        shards = {0, (guild_id >> 22) % (self.shard_count or 1) if guild_id else 0}
        return shards <= self._shards_up and not (guild and guild.unavailable)

    async def _drain(self) -> None:
        self.services.tables.refuse_changes()
        await self.remove_cog(Upkeep.__cog_name__)
        await self._timekeeper.stop()
        await self._router.drain(_DRAIN_SECONDS)
        await self.services.on_stop.aclose()
        await self.services.publisher.close(_DRAIN_SECONDS)

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Handlers present their own errors, so this is a command that never reached one."""

        async def explain(_: Call) -> None:
            outdated = app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
            raise Refused(Refusal.RETIRED_CONTROL) if isinstance(error, outdated) else error

        await self._router.serve(interaction, explain)
