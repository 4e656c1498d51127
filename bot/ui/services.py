"""The collaborators that commands and presses work with, and where features add their own."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from typing import Any, TypeVar, cast

import discord

from bot.league.corrections import Corrections
from bot.league.exports import Exports
from bot.league.history import History
from bot.league.languages import Languages
from bot.league.people import People
from bot.league.preferences import Preferences
from bot.league.recording import record_result
from bot.league.rerating import Rerater
from bot.league.servers import Servers
from bot.league.standings import Standings
from bot.players.thinker import Thinker
from bot.storage import preferences
from bot.storage.database import Database
from bot.storage.kept import KeptData
from bot.tables.clock import TableClock
from bot.tables.coaching import Coaching
from bot.tables.deliveries import Deliveries
from bot.tables.invitations import Invitations
from bot.tables.registry import Tables
from bot.tables.seating import Seating
from bot.tables.unclocked import UnclockedTables
from bot.ui.membership import Membership
from bot.ui.pages import Page
from bot.ui.publishing.publisher import Publisher
from bot.ui.screens.additions import AddedBoard, MenuPart
from bot.watchers import Watchers

Service = TypeVar("Service")
StatsSection = Callable[[int, int, int | None], Awaitable[tuple[str, str]]]
"""A heading and its text, given whose `/stats` they are, who is looking, and in which server."""


class Services:
    def __init__(
        self, client: discord.Client, database: Database, thinker: Thinker, requests_per_second: int
    ) -> None:
        # What features add to. The services below have watchers of their own.
        self.kept: list[KeptData] = [preferences.KEPT]
        self.stats_sections: list[StatsSection] = []
        self.menu_parts: list[MenuPart] = []
        self.boards: dict[str, AddedBoard] = {}
        """By their value of `/leaderboard by`, which is in posted controls."""
        self.notice_channels: list[Callable[[int], int | None]] = []
        """Each may give, by server, the channel in which its admins' acts are made known."""
        self.players_wanted = Watchers[int, int, Callable[..., str], bool]()
        """Told a server, a channel where people can now join an event, a sentence about
        `{channel}`, and whether the event is an admin's."""
        self.nothing_to_join: Callable[[discord.Interaction], Awaitable[Page]] | None = None
        """May give the answer to `/kings join` where there is no table."""
        self.after_sweep: list[Callable[[], Awaitable[None]]] = []
        """For whoever keeps in memory what the sweep may have erased."""
        self.on_stop = AsyncExitStack()
        """Unwound after the last press, and before the last message is sent."""
        self._features: dict[type, Any] = {}
        self.privacy_url: str | None = None

        self.client, self.database = client, database
        self.digest = database.digest
        clock = TableClock(lambda: discord.utils.utcnow().timestamp())
        self.started_at = clock.steady()
        self.tables = tables = Tables(database, clock)
        tables.on_close(partial(record_result, database.digest, clock.wall))
        self.deliveries = Deliveries(tables)
        self.seating = Seating(tables)
        self.invitations = Invitations(tables)
        self.coaching = Coaching(tables, thinker)
        self.people = People(database, tables, self.kept)
        self.preferences = Preferences(database, self.people)
        self.servers = Servers(database, tables, self.kept)
        self.languages = Languages(database, self.people)
        self.standings = Standings(database, self.servers.season_days)
        self.history = History(database, tables)
        self.exports = Exports(database)
        self._rerater = Rerater(database)
        self.corrections = Corrections(database, self._rerater)
        self.publisher = Publisher(
            client, tables, self.deliveries, self.languages, requests_per_second
        )
        self.membership = Membership(client, self.publisher.limiter, clock.steady)
        self.unclocked = UnclockedTables(tables, self.publisher.load, self.publisher.drop)
        self.after_sweep += (self.languages.load, self.servers.load)
        self.on_stop.push_async_callback(self._rerater.workers.close, 0)

    async def load(self) -> None:
        """Call this once the table clock has been restored."""
        await self.languages.load()
        await self.servers.load()
        await self.unclocked.load()
        await self.publisher.load_the_rest()
        await self._rerater.resume()

    def add(self, service: Service) -> Service:
        """A feature's own, which its handlers then find as `call.services[ItsClass]`."""
        self._features[type(service)] = service
        return service

    def __getitem__(self, kind: type[Service]) -> Service:
        return cast(Service, self._features[kind])
