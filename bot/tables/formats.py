"""How a table is run, whatever its rules. Whoever deals one supplies this, and it is stored."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Format:
    name: str = "standard"
    """Picks the table's own words and buttons, if any are registered under it."""
    event_id: int | None = None
    """For whoever dealt the table: their id for what it is a part of."""
    clocked: bool = True
    """A table with no clocks seats one person, and leaves memory while they are away."""
    first_seat: int | None = None
    """Who begins the first round. With None, it is left to chance."""
    may_pause: bool = True
    has_no_shows: bool = False
    """Its people did not ask for this deal just now. Whoever never moves loses the seat at their
    first timeout, and the game counts for them only if they are back within a short grace."""
    last_deal_at: float | None = None
    """From then on the match ends with the round in play. Others wait, so no turn is extended."""
    offers_rematch: bool = True


STANDARD = Format()
