"""Tables with no clock: in memory only while in use, and closed if left for too long."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from bot.refusals import Refused
from bot.storage.tables import open_unclocked
from bot.tables import absence, deadlines, store
from bot.tables.model import Closure, Moment, Table
from bot.tables.registry import Tables

IN_MEMORY_SECONDS = 3600
KEPT_SECONDS = 30 * 24 * 3600


class UnclockedTables:
    """A person has at most one table with no clock, and any interaction of theirs recalls it."""

    def __init__(
        self,
        tables: Tables,
        on_load: Callable[[list[Table]], Awaitable[None]],
        on_release: Callable[[int], None],
    ) -> None:
        """The callbacks are told of each table that comes into memory, and that leaves it."""
        self._tables = tables
        self._now = tables.clock.now
        self._on_load = on_load
        self._on_release = on_release
        self._stored: dict[int, int] = {}
        """By user: their open table that is only in the database."""
        self._used_at: dict[int, float] = {}
        self._loading = asyncio.Lock()

    async def load(self) -> None:
        """Bring into memory every table but the unused ones with no clock."""
        await self._on_load(
            await self._tables.load(unclocked_since=self._now() - IN_MEMORY_SECONDS)
        )
        stored = await self._tables.database.read(open_unclocked, self._now())
        self._stored = {user: id_ for user, id_ in stored.items() if not self._tables.get(id_)}

    async def recall(self, user_id: int) -> Table | None:
        """The person's table, brought into memory. For most people this costs no query."""
        if user_id in self._stored:
            async with self._loading:
                await self._fetch(user_id, show=True)
        table = next((t for t in self._tables.of_user(user_id) if not t.format.clocked), None)
        if table:
            self._used_at[table.id] = self._now()
        return table

    async def tidy(self) -> None:
        """Drop unused tables from memory, and close as losses those untouched for 30 days."""
        used_at, self._used_at = self._used_at, {}
        for table in (table for table in self._tables if not table.format.clocked):
            used = used_at.get(table.id, self._now())
            unused = self._now() - used >= IN_MEMORY_SECONDS and not deadlines.next_due(table)
            if unused and self._tables.release(table):
                self._stored |= dict.fromkeys(table.user_ids, table.id)
                self._on_release(table.id)
            else:
                self._used_at[table.id] = used
        overdue = await self._tables.database.read(open_unclocked, self._now() - KEPT_SECONDS)
        for user_id, table_id in overdue.items():
            async with self._loading:
                await self._fetch(user_id, show=False)
                with suppress(Refused):
                    await self._tables.change(table_id, _close_untouched)

    async def _fetch(self, user_id: int, *, show: bool) -> None:
        if (table_id := self._stored.get(user_id)) is None:
            return
        if table := await store.load_open(self._tables.database, table_id):
            if show:
                await self._on_load([table])
            self._tables.adopt(table)
        del self._stored[user_id]


def _close_untouched(table: Table, moment: Moment) -> Table:
    return replace(absence.leave(table, moment, table.user_ids[0]), closure=Closure.UNTOUCHED)
