"""Whose standings a game counts in."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Scope:
    """A server's league or, with no server, each player's own record."""

    guild_id: int | None

    @property
    def key(self) -> int:
        """Its value in the database's `guild_id` columns, which cannot be NULL."""
        return self.guild_id or 0


OWN_RECORDS = Scope(None)
