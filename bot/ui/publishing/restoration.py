"""After a restore, Discord still shows a later state, so every open table is shown again."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from bot.storage.database import Database, StorageError
from bot.storage.ids import RESTORED
from bot.storage.notes import delete_note, read_note
from bot.ui.publishing.display import Display

_LONGEST_WAIT = 300


class Restoration:
    def __init__(self, database: Database) -> None:
        self.under_way = False
        """No clock may run while it is."""
        self._database = database
        self._unshown: set[Display] = set()
        self._all_shown = asyncio.Event()

    async def load(self, displays: Iterable[Display]) -> None:
        self.under_way = await self._database.read(read_note, RESTORED) is not None
        self._unshown = {each for each in displays if self.under_way and not each.table.closure}
        for display in self._unshown:
            display.on_restore()

    def __contains__(self, display: Display) -> bool:
        return display in self._unshown

    def mark_shown(self, display: Display) -> None:
        self._unshown.discard(display)
        if not self._unshown:
            self._all_shown.set()

    async def finish(self) -> None:
        """Wait for the messages, though not for ever: while Discord fails, nobody times out."""
        if self._unshown:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_WAIT):
                    await self._all_shown.wait()
        self.under_way = False
        self._unshown.clear()
        with suppress(StorageError):  # Then the next start shows them once more.
            await self._database.write(delete_note, RESTORED)
