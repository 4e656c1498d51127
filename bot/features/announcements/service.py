"""Each server's announcement settings, kept in memory so that looking at them costs no query."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot.features.announcements.rules import Announcements
from bot.features.announcements.sql import read_announcements, write_announcements
from bot.storage.database import Database
from bot.watchers import Watchers


class AnnouncementSettings:
    def __init__(self, database: Database) -> None:
        self.changed = Watchers[int]()
        self._database = database
        self._by_guild: dict[int, Announcements] = {}

    def __iter__(self) -> Iterator[Announcements]:
        return iter(list(self._by_guild.values()))

    async def load(self) -> None:
        async with self._database.transaction() as session:  # No change can come in between.
            self._by_guild = await read_announcements(session)

    def get(self, guild_id: int) -> Announcements:
        return self._by_guild.get(guild_id) or Announcements(guild_id)

    async def change(self, guild_id: int, **changes: Any) -> Announcements:
        async with self._database.transaction() as session:
            new = replace(self.get(guild_id), **changes)
            await write_announcements(session, new)
        self._by_guild[guild_id] = new
        self.changed.tell(guild_id)
        return new
