"""What Discord's side has shown about each table, so that no player pays for an outage."""

from enum import Enum, auto

from bot.tables.model import Table
from bot.tables.registry import Tables
from bot.workers import Workers


class Delivery(Enum):
    """The one kind of event that comes back to the tables from their messages."""

    WORKING = auto()
    FAILING = auto()
    """Discord is failing to call a player to their turn, or to answer them."""
    NO_WAY_TO_CALL = auto()
    """The player to move takes no DMs, and there is no channel in which to call them."""
    CHANNEL_GONE = auto()
    PRESS_UNANSWERED = auto()
    PRESS_ANSWERED = auto()


class Deliveries:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._hindered: dict[int, Delivery] = {}
        self._unanswered: set[int] = set()
        self._recovered_at: dict[int, float] = {}
        self._losing = Workers[int]("moving table={}", tables.clock.now, tables.lose_channel)
        tables.saved.add(self._on_change)

    def report(self, table_id: int, delivery: Delivery) -> None:
        if self._tables.get(table_id) is None:
            return
        was_troubled = self._is_troubled(table_id)
        match delivery:
            case Delivery.CHANNEL_GONE:
                self._losing.run(table_id)
            case Delivery.WORKING:
                self._hindered.pop(table_id, None)
            case Delivery.PRESS_UNANSWERED:
                self._unanswered.add(table_id)
            case Delivery.PRESS_ANSWERED:
                self._unanswered.discard(table_id)
            case _:
                self._hindered[table_id] = delivery
        if was_troubled and not self._is_troubled(table_id):
            self._recovered_at[table_id] = self._tables.clock.now()

    def state(self, table_id: int) -> Delivery:
        return self._hindered.get(table_id, Delivery.WORKING)

    def take_excuse(self, table_id: int, since: float) -> bool:
        """Whether there has been trouble since that time. The same trouble excuses only once."""
        recovered_at, unanswered = self._recovered_at.pop(table_id, None), self._unanswered
        excused = table_id in unanswered or (recovered_at is not None and recovered_at > since)
        unanswered.discard(table_id)
        return excused

    def _is_troubled(self, table_id: int) -> bool:
        return table_id in self._unanswered or self.state(table_id) == Delivery.FAILING

    def _on_change(self, table: Table) -> None:
        if table.closure:
            self._hindered.pop(table.id, None)
            self.take_excuse(table.id, 0)
