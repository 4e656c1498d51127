"""Where a server's leaderboard, podiums and role pings go, as a value."""

from dataclasses import dataclass

SECONDS_BETWEEN_PINGS = 3600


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

    def may_ping(self, now: float) -> bool:
        """A ping dated far ahead, by a clock that was wrong, does not silence the role."""
        return self.role_id is not None and abs(now - self.pinged_at) >= SECONDS_BETWEEN_PINGS
