"""Each server's default rules and seasons, and how long its data is kept."""

import logging
from collections.abc import Collection, Sequence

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
        self._database = database
        self._kept = kept
        self._now = tables.clock.wall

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

    async def end_season(self, guild_id: int, season: int) -> bool:
        """Start the next season, unless `season` is over already: a double press ends one."""
        ended = await self._database.write(seasons.end_season, guild_id, season, self._now())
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

    async def _retention_time(self, session: Session) -> float:
        """Unix time less its jumps, so that a wrong date makes nothing expire early."""
        return (await check_database_date(session, self._now())).elapsed
