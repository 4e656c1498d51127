"""The table clock, which stands still while the bot is down, and ignores changes of the date."""

import time
from collections.abc import Callable

from bot.tables.steady_date import SteadyDate

_NOTICED_JUMP = 2.0


class TableClock:
    """Deadlines are readings of this clock, so downtime extends them all and rewrites none."""

    def __init__(self, wall: Callable[[], float]) -> None:
        self.wall = wall
        """Unix time, for dates. It can jump, so no duration is taken from it."""
        self._origin = wall() - time.monotonic()
        self._stopped_at: float | None = None
        self._downtime = self._behind = 0.0
        self.date = SteadyDate(wall, self.steady)

    def steady(self) -> float:
        """Unix time as it was at the start, plus the time that has really passed."""
        return self._origin + time.monotonic()

    def now(self) -> float:
        return self.steady() - self._downtime if self._stopped_at is None else self._stopped_at

    @property
    def behind(self) -> float:
        """Seconds by which Unix time is ahead of this clock. It does not jitter, as a deadline
        that is shown would then be redrawn."""
        if abs((measured := self.wall() - self.now()) - self._behind) > _NOTICED_JUMP:
            self._behind = measured
        return self._behind

    def stop_at(self, reading: float) -> None:
        self._stopped_at = reading

    def resume(self) -> None:
        self._downtime, self._stopped_at = self.steady() - self.now(), None
        self._behind = self.wall() - self.now()
