"""Where a server's leaderboard, podiums and role pings go, as a value."""

from dataclasses import dataclass
from enum import StrEnum

from bot.results.standings import Measure

SECONDS_BETWEEN_PINGS = 3600
MEASURES = (Measure.WINS, Measure.RATING)


class Occasion(StrEnum):
    """Each has its own ping, so that none can use up another's. The value is its field below."""

    LOBBY = "pinged_at"
    EVENT = "event_pinged_at"
    ADMINS_EVENT = "admins_event_pinged_at"


@dataclass(frozen=True, slots=True)
class Announcements:
    guild_id: int
    channel_id: int | None = None
    """None when they are turned off."""
    role_id: int | None = None
    choices: int = 0
    """How often the channel has been chosen. Each time posts a new leaderboard."""
    podium_season: int = 0
    """No podium is due up to this season."""
    pinged_at: float = 0
    locale: str | None = None
    """The language of the admin who chose the channel, for a server that has none."""
    event_pinged_at: float = 0
    admins_event_pinged_at: float = 0
    measure: Measure = Measure.WINS
    """What the leaderboard and the podiums go by."""

    def may_ping(self, occasion: Occasion, now: float) -> bool:
        """A ping dated far ahead, by a clock that was wrong, does not silence the role."""
        last: float = getattr(self, occasion)
        return self.role_id is not None and abs(now - last) >= SECONDS_BETWEEN_PINGS
