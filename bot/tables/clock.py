"""The table clock, which stands still while the bot is down."""

from collections.abc import Callable


class TableClock:
    """Deadlines are readings of this clock, so downtime extends them all and rewrites none."""

    def __init__(self, wall: Callable[[], float]) -> None:
        self.wall = wall
        self._stopped_at: float | None = None
        self._behind = 0.0

    @property
    def behind(self) -> float:
        """Seconds by which Unix time is ahead of this clock: all the downtime there has been."""
        return self._behind if self._stopped_at is None else self.wall() - self._stopped_at

    def now(self) -> float:
        return self.wall() - self._behind if self._stopped_at is None else self._stopped_at

    def stop_at(self, reading: float) -> None:
        self._stopped_at = reading

    def resume(self) -> None:
        self._behind, self._stopped_at = self.behind, None
