"""Finds the round to replay, and paints replays without slowing the tables."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from bot.engine.rounds import replay
from bot.refusals import OneAtATime, Refusal, Refused
from bot.storage.rounds import read_round
from bot.tables.model import Table
from bot.tables.registry import Tables
from bot.text.language import Phrase

_MOST_WAITING = 12
_GONE = Phrase("That round is no longer kept, so it cannot be replayed.")


class Replays:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._each_person = OneAtATime(Phrase("Your last replay is still on its way."))
        self._painting = asyncio.Lock()
        self._waiting = 0

    async def table_in_round(self, table_id: int, number: int) -> Table:
        """With that round as its current one, and the score as it stood during it."""
        table = await self._tables.recall(table_id)
        if table is None:
            raise Refused(_GONE)
        round_ = table.current
        if number != table.round_number:
            record = await self._tables.database.read(read_round, table_id, number)
            round_ = replay(record) if record else None
        if round_ is None:
            raise Refused(_GONE)
        return replace(table, current=round_, round_number=number, sheet=table.sheet[: number - 1])

    async def paint(self, user_id: int, draw: Callable[[], bytes]) -> bytes:
        """In a thread, and one at a time."""
        if self._waiting >= _MOST_WAITING:
            raise Refused(Refusal.BUSY)
        self._waiting += 1
        try:
            with self._each_person.of(user_id):
                async with self._painting:
                    return await asyncio.to_thread(draw)
        finally:
            self._waiting -= 1
