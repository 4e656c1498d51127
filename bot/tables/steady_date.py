"""The date for what is arranged for a day and an hour. A briefly wrong clock does not move it."""

from collections.abc import Callable

SETTLE_SECONDS = 15 * 60
"""How long the system clock must keep to a new date before it is believed."""
_SMALL_STEP = 60
_LONGEST_WAIT = 5 * 60


class SteadyDate:
    """While the bot runs, the steady clock shows up a jump of the system's. Across a stop nothing
    can, and `DateCheck` only says that the date may be wrong: see `doubt`."""

    def __init__(self, wall: Callable[[], float], steady: Callable[[], float]) -> None:
        self._wall, self._steady = wall, steady
        self._believed = self._latest = 0.0
        """How far the system clock is ahead of the steady one: as believed, and as last seen."""
        self._latest_since = steady()
        self._doubted_at: float | None = None

    def doubt(self) -> None:
        """The date has jumped since the bot last ran. What now seems overdue is held back until
        the date has settled, or has been corrected."""
        self._doubted_at = self._steady()

    def now(self) -> float:
        """Unix time."""
        steady = self._steady()
        ahead = self._wall() - steady
        if abs(ahead - self._latest) > _SMALL_STEP:
            self._latest, self._latest_since = ahead, steady
        settled = steady - self._latest_since >= SETTLE_SECONDS
        is_small = abs(ahead - self._believed) <= _SMALL_STEP
        if settled or (self._doubted_at is not None and not is_small):
            self._believed, self._doubted_at = ahead, None
        elif is_small:
            self._believed = ahead
        return steady + self._believed

    def wait_for(self, unix_time: float) -> float:
        """The seconds after which to ask again, or 0 if that time has come."""
        left = unix_time - self.now()
        if self._doubted_at is not None and unix_time < self._doubted_at:
            return _SMALL_STEP
        return min(max(left, 0), _LONGEST_WAIT)
