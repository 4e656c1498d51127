"""How much one person may ask of the bot, so that nobody can slow it for the rest."""

from collections.abc import Callable
from dataclasses import dataclass

_REMEMBERED = 20_000


@dataclass(frozen=True, slots=True, eq=False)
class Limit:
    burst: int
    """So many at once."""
    seconds: float
    """After that, one more in each such spell."""


# Whatever names the same limit shares it. docs/players/commands.md states them all.
EVERYTHING = Limit(60, 0.1)
CHANGES = Limit(25, 2)
"""For coming, going and choosing, each of which redraws a message that others see."""
HINTS = Limit(10, 3)
QUERIES = Limit(10, 3)
ANNOUNCING = Limit(10, 10)


class Limits:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._refilled_at: dict[tuple[int, Limit], float] = {}

    def wait_for(self, user_id: int, own: Limit | None) -> float:
        """The seconds until the person may do this. If 0, it is counted as done."""
        now, spent = self._now(), {}
        for limit in filter(None, (EVERYTHING, own)):
            key = (user_id, limit)
            spent[key] = max(self._refilled_at.get(key, now), now) + limit.seconds
            if (wait := spent[key] - now - limit.burst * limit.seconds) > 1e-3:
                return wait
        for key, refilled_at in spent.items():
            self._refilled_at.pop(key, None)
            self._refilled_at[key] = refilled_at
        while len(self._refilled_at) > _REMEMBERED:
            del self._refilled_at[next(iter(self._refilled_at))]
        return 0
