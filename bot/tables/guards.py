"""Whether a person may act at a table just now."""

from bot.engine.moves import Place
from bot.refusals import Refusal, Refused
from bot.tables.model import Phase, TableFacts


class LostRace(Refused):
    """Speed Kings: another seat got to the place first."""

    def __init__(self, table: TableFacts, seat: int, place: Place) -> None:
        super().__init__(Refusal.OVERTAKEN)
        self.table = table
        self.seat = seat
        self.place = place


_NOT_PLAYING = {
    Phase.LOBBY: Refusal.NOT_STARTED,
    Phase.COUNTDOWN: Refusal.COUNTING_DOWN,
    Phase.BETWEEN_ROUNDS: Refusal.BETWEEN_ROUNDS,
    Phase.CLOSED: Refusal.TABLE_CLOSED,
}


def seated(table: TableFacts, user_id: int) -> int:
    """The user's seat, or a refusal."""
    seat = table.seat_of(user_id)
    if seat is None:
        raise Refused(Refusal.NOT_SEATED)
    return seat


def present(table: TableFacts, user_id: int) -> int:
    """The user's seat, unless a substitute has it."""
    seat = seated(table, user_id)
    if table.seats[seat].away:
        raise Refused(Refusal.AWAY)
    return seat


def playing(table: TableFacts, user_id: int) -> int:
    """The user's seat in a round that is under way."""
    seat = present(table, user_id)
    if table.phase != Phase.PLAYING:
        raise Refused(_NOT_PLAYING[table.phase])
    if table.paused:
        raise Refused(Refusal.PAUSED)
    return seat
