"""Stores which messages show each table, a batch at a time."""

from collections.abc import Callable

from bot.storage.database import Database, StorageError
from bot.storage.tables import drop_displays, write_displays
from bot.ui.publishing.display import Display
from bot.workers import Workers

_LAZY_SECONDS = 10.0


class MessageStore:
    """Losing the record of an edit costs one needless edit. A new message is saved at once."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now
        self._unsaved: dict[int, Display | None] = {}
        self._saving = Workers[None]("storing the posted messages", now, self._flush, describe=str)

    def save(self, display: Display, *, at_once: bool = False) -> None:
        self._unsaved[display.table.id] = display
        self._saving.run_by(None, self._now() + (0 if at_once else _LAZY_SECONDS))

    def drop(self, display: Display) -> None:
        self._unsaved[display.table.id] = None
        self._saving.run_by(None, self._now())

    async def close(self) -> None:
        self._saving.run(None)
        await self._saving.wait()
        await self._saving.close()

    async def _flush(self, _: None) -> None:
        batch, self._unsaved = self._unsaved, {}
        if not batch:
            return
        try:
            async with self._database.shared_transaction() as session:
                states = [(id_, d.shown.to_json()) for id_, d in batch.items() if d]
                await write_displays(session, states)
                if finished := [id_ for id_, display in batch.items() if display is None]:
                    await drop_displays(session, finished)
        except StorageError:
            self._unsaved = batch | self._unsaved
            raise
