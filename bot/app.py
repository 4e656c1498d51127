"""The bot: builds every collaborator as it starts, and releases them as it closes."""

import asyncio
import contextvars
import logging
from contextlib import AsyncExitStack
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.hosting.health import HealthResponder
from bot.hosting.proxy import use_proxies
from bot.hosting.settings import Settings, load_settings
from bot.league.corrections import Corrections
from bot.league.exports import Exports
from bot.league.history import History
from bot.league.languages import Languages
from bot.league.people import People
from bot.league.recording import record_result
from bot.league.rerating import Rerater
from bot.league.servers import Servers
from bot.league.standings import Standings
from bot.nights.service import Nights
from bot.players.thinker import Thinker
from bot.puzzles.daily import DailyPuzzles
from bot.storage.opening import open_database
from bot.tables.clock import TableClock
from bot.tables.coaching import Coaching
from bot.tables.deliveries import Deliveries
from bot.tables.invitations import Invitations
from bot.tables.model import Table
from bot.tables.refusals import Refusal, Refused
from bot.tables.registry import Tables
from bot.tables.reviews import Reviews
from bot.tables.seating import Seating
from bot.tables.solo import SoloGames
from bot.tables.timekeeper import Timekeeper
from bot.ui.announcer import Announcer
from bot.ui.calls import Call
from bot.ui.publishing.publisher import Publisher
from bot.ui.router import Router
from bot.ui.services import Services
from bot.ui.syncing import sync_if_changed
from cogs.admin import Admin
from cogs.game import Game
from cogs.night import GameNight
from cogs.settings import PlayerSettings
from cogs.standings import League
from cogs.upkeep import Upkeep

__all__ = ["create_bot"]

log = logging.getLogger(__name__)
_DRAIN_SECONDS = 5.0
_COMMAND_COGS = (Game, League, PlayerSettings, Admin)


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

        clock = TableClock(lambda: discord.utils.utcnow().timestamp())
        tables = Tables(database, clock)
        tables.on_close(partial(record_result, clock.wall))
        deliveries = Deliveries(tables)
        people = People(database, tables)
        languages = Languages(database, people)
        await languages.load()
        publisher = Publisher(self, tables, deliveries, languages)
        self._timekeeper = Timekeeper(tables, thinker, deliveries, self._is_connected)
        await self._timekeeper.restore_clock()
        await publisher.load(await tables.load())
        await publisher.bulletins.load()
        solo = SoloGames(tables, publisher.load, publisher.drop)
        await solo.load()
        announcer = Announcer(self, tables, publisher)
        await announcer.settings.load()
        people.watch(announcer.on_person)
        rerater = Rerater(database)
        rerater.watch(announcer.update)
        self._resources.push_async_callback(rerater.close)
        await rerater.resume()
        puzzles = DailyPuzzles(database, people, clock.wall)
        self._resources.push_async_callback(puzzles.close)
        seating = Seating(tables)
        nights = Nights(tables, seating)
        await nights.load()
        people.on_forgotten(nights.on_forgotten)
        self.services = Services(
            database=database,
            tables=tables,
            people=people,
            servers=Servers(database, tables),
            standings=Standings(database),
            history=History(database, tables),
            corrections=Corrections(database, rerater),
            exports=Exports(database),
            announcer=announcer,
            languages=languages,
            deliveries=deliveries,
            publisher=publisher,
            seating=seating,
            solo=solo,
            invitations=Invitations(tables),
            coaching=Coaching(tables, thinker),
            reviews=Reviews(tables, thinker),
            puzzles=puzzles,
            nights=nights,
            started_at=clock.steady(),
        )
        self._router = Router(self.services)
        self._resources.push_async_callback(self._drain)
        health = HealthResponder(database, lambda: len(self._shards_up) == self.shard_count)
        health.start()
        self._resources.push_async_callback(health.stop)

        self.add_listener(self._router.on_interaction)
        self.tree.error(self._on_command_error)
        for cog in _COMMAND_COGS:
            await self.add_cog(cog(self._router))
        await self.add_cog(GameNight(self, self._router))
        await self.add_cog(Upkeep(self, self.services))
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
        if self._releasing is None:
            self._timekeeper.start()

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._shards_up.add(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_up.discard(shard_id)

    async def on_ready(self) -> None:
        self.services.publisher.catch_up()
        self.services.announcer.catch_up()

    def _is_connected(self, table: Table) -> bool:
        """Presses come by the server's shard and, from DMs, by shard 0."""
        guild = self.get_guild(table.guild_id)
        shards = {0, (table.guild_id >> 22) % (self.shard_count or 1)}
        return shards <= self._shards_up and not (guild and guild.unavailable)

    async def _drain(self) -> None:
        self.services.tables.refuse_changes()
        await self.remove_cog(Upkeep.__cog_name__)
        await self.remove_cog(GameNight.__cog_name__)
        await self._timekeeper.stop()
        await self._router.drain(_DRAIN_SECONDS)
        await self.services.announcer.close(_DRAIN_SECONDS)
        await self.services.publisher.close(_DRAIN_SECONDS)

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Handlers present their own errors, so this is a command that never reached one."""

        async def explain(_: Call) -> None:
            outdated = app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
            raise Refused(Refusal.RETIRED_CONTROL) if isinstance(error, outdated) else error

        await self._router.serve(interaction, explain)
