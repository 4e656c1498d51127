"""Each server's default rules and seasons, and how long its data is kept."""

import json
import logging
from collections.abc import Collection

from bot.storage import guilds, retention, seasons
from bot.storage.database import Database, Session
from bot.storage.forfeits import drop_forfeit_wins
from bot.storage.notes import read_note, write_note
from bot.tables.options import Options, options_from_json, options_to_json
from bot.tables.registry import Tables
from bot.tables.verdict import REPEAT_SECONDS

log = logging.getLogger(__name__)
_CLOCK_NOTE = "retention clock"
_LONGEST_BELIEVED_STEP = 24 * 3600


class Servers:
    def __init__(self, database: Database, tables: Tables) -> None:
        self._database = database
        self._now = tables.clock.wall

    async def default_options(self, guild_id: int | None) -> Options:
        async with self._database.snapshot() as session:
            return options_from_json(await guilds.read_defaults(session, guild_id or 0))

    async def set_default_options(self, guild_id: int, options: Options) -> None:
        async with self._database.transaction() as session:
            await guilds.write_defaults(session, guild_id, options_to_json(options))

    async def season(self, guild_id: int) -> int:
        return len(await self.past_seasons(guild_id)) + 1

    async def past_seasons(self, guild_id: int) -> dict[int, float]:
        """When each of them ended."""
        async with self._database.snapshot() as session:
            return await seasons.season_ends(session, guild_id)

    async def end_season(self, guild_id: int, season: int) -> bool:
        """Start the next season, unless `season` is over already: a double press ends one."""
        async with self._database.transaction() as session:
            ended = await seasons.end_season(session, guild_id, season, self._now())
        if ended:
            log.info("guild=%d ended season %d", guild_id, season)
        return ended

    async def mark_joined(self, guild_id: int) -> None:
        async with self._database.transaction() as session:
            await guilds.mark_joined(session, guild_id)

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
            await drop_forfeit_wins(session, self._now() - REPEAT_SECONDS)
        await retention.sweep(self._database, now)

    async def _retention_time(self, session: Session) -> float:
        """Unix time less its jumps, so that a wrong date makes nothing expire early.

        It is read every hour. Long downtime looks the same as a jump, so it is left out too.
        """
        now, note = self._now(), await read_note(session, _CLOCK_NOTE)
        last, skipped = json.loads(note) if note else (now, 0)
        if abs(now - last) > _LONGEST_BELIEVED_STEP:
            skipped += now - last
        await write_note(session, _CLOCK_NOTE, json.dumps([now, skipped]))
        return float(now - skipped)
