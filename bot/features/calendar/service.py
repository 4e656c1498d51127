"""Each server's calendar, kept in memory so that waiting for it costs no query."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from bot.features.calendar import sql
from bot.features.calendar.rules import Calendar
from bot.storage.database import Database, Session

Change = Callable[[Calendar], Calendar]


class Calendars:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._by_guild: dict[int, Calendar] = {}

    def __iter__(self) -> Iterator[Calendar]:
        return iter(list(self._by_guild.values()))

    def __contains__(self, guild_id: int) -> bool:
        return guild_id in self._by_guild

    async def load(self) -> None:
        self._by_guild = await self._database.read(sql.load)

    async def drop_swept(self) -> None:
        async with self._database.transaction() as session:  # No change can come in between.
            for guild_id in self._by_guild.keys() - await sql.servers(session):
                del self._by_guild[guild_id]

    def get(self, guild_id: int) -> Calendar:
        return self._by_guild.get(guild_id) or Calendar(guild_id=guild_id)

    async def change(self, guild_id: int, change: Change) -> Calendar:
        return self.remember(await self._database.write(self.write, guild_id, change))

    async def write(self, session: Session, guild_id: int, change: Change) -> Calendar:
        """In the transaction that does what it records. `remember` it once that is committed."""
        old = (await sql.load(session, guild_id)).get(guild_id) or self.get(guild_id)
        new = replace(change(old), version=old.version + 1)
        sql.save(session, new)
        return new

    def remember(self, calendar: Calendar) -> Calendar:
        if calendar.version > self.get(calendar.guild_id).version:
            self._by_guild[calendar.guild_id] = calendar
        return self.get(calendar.guild_id)
