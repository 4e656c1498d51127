"""Each server's default rules, time zone and seasons, and how long its data is kept."""

import logging
from collections.abc import Awaitable, Callable, Collection, Sequence
from zoneinfo import ZoneInfo

from bot.results.local_time import day_in
from bot.results.standings import SeasonDays
from bot.storage import guilds, retention, seasons, tallies
from bot.storage.database import Database, Session
from bot.storage.dates import check_database_date
from bot.storage.kept import KeptData
from bot.tables.options import Options, options_from_json, options_to_json
from bot.tables.registry import Tables
from bot.watchers import Watchers

log = logging.getLogger(__name__)


class Servers:
    def __init__(self, database: Database, tables: Tables, kept: Sequence[KeptData] = ()) -> None:
        self.season_ended = Watchers[int]()
        self.planned_ends: list[Callable[[int], float | None]] = []
        """Each may give, by server, the Unix time at which its season will end by itself."""
        self._zones: dict[int, str] = {}
        self._database = database
        self._kept = kept
        self._now = tables.clock.wall

    async def load(self) -> None:
        async with self._database.transaction() as session:  # No change can come in between.
            self._zones = await guilds.read_zones(session)

    def zone(self, guild_id: int) -> ZoneInfo:
        return ZoneInfo(self._zones.get(guild_id, "UTC"))

    def has_zone(self, guild_id: int) -> bool:
        return guild_id in self._zones

    async def set_zone(self, guild_id: int, name: str) -> None:
        await self._database.write(guilds.write_zone, guild_id, name)
        self._zones[guild_id] = name

    async def default_options(self, guild_id: int | None) -> Options:
        stored = await self._database.read(guilds.read_defaults, guild_id) if guild_id else None
        return options_from_json(stored)

    async def set_default_options(self, guild_id: int, options: Options) -> None:
        await self._database.write(guilds.write_defaults, guild_id, options_to_json(options))

    async def season(self, guild_id: int) -> int:
        return len(await self.past_seasons(guild_id)) + 1

    async def past_seasons(self, guild_id: int) -> dict[int, float]:
        """When each of them ended."""
        return await self._database.read(seasons.season_ends, guild_id)

    async def season_days(self, session: Session, guild_id: int) -> dict[int, SeasonDays]:
        """Of each season that has them, by its number."""
        days = await seasons.past_days(session, guild_id)
        if ends_at := self._planned_end(guild_id):
            season, running = await self._running_until(session, guild_id, ends_at)
            days[season] = running
        return days

    async def end_season(
        self,
        guild_id: int,
        season: int,
        at: float | None = None,
        also: Callable[[Session], Awaitable[None]] | None = None,
    ) -> bool:
        """Start the next season, unless `season` is over already: a double press ends one.
        If it does end, `also` runs in the same transaction."""
        at, days = at or self._now(), None
        async with self._database.transaction() as session:
            if self._planned_end(guild_id):
                _season, days = await self._running_until(session, guild_id, at)
            ended = await seasons.end_season(session, guild_id, season, at, days)
            if ended and also:
                await also(session)
        if ended:
            log.info("guild=%d ended season %d", guild_id, season)
            self.season_ended.tell(guild_id)
        return ended

    async def mark_joined(self, guild_id: int) -> None:
        await self._database.write(guilds.mark_joined, guild_id)

    async def mark_removed(self, guild_id: int) -> None:
        async with self._database.transaction() as session:
            await guilds.mark_removed(session, guild_id, await self._retention_time(session))

    async def mark_present(self, guild_ids: Collection[int]) -> None:
        """The bot is in exactly these servers, so any other removed it while it was down."""
        async with self._database.transaction() as session:
            await guilds.mark_present(session, guild_ids, await self._retention_time(session))

    async def sweep(self) -> None:
        """Delete whatever has been kept for as long as it may be."""
        async with self._database.transaction() as session:
            now = await self._retention_time(session)
            await tallies.drop_expired(session, self._now())
        await retention.sweep(self._database, now, self._kept)

    def _planned_end(self, guild_id: int) -> float | None:
        return next(filter(None, (planned(guild_id) for planned in self.planned_ends)), None)

    async def _running_until(
        self, session: Session, guild_id: int, end: float
    ) -> tuple[int, SeasonDays]:
        """The current season and its days. The first begins with the month of its first game."""
        ends, zone = await seasons.season_ends(session, guild_id), self.zone(guild_id)
        last = day_in(zone, end - 1)
        if ends:
            first = day_in(zone, ends[len(ends)])
        else:
            began = await seasons.first_game_at(session, guild_id) or self._now()
            first = min(day_in(zone, began), last).replace(day=1)
        return len(ends) + 1, SeasonDays(min(first, last), last, end)

    async def _retention_time(self, session: Session) -> float:
        """Unix time less its jumps, so that a wrong date makes nothing expire early."""
        return (await check_database_date(session, self._now())).elapsed
