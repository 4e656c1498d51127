"""The service that seats people at a table, or at its rematch."""

from collections.abc import Iterable

from bot.refusals import Refusal, Refused
from bot.results.people import Person
from bot.storage.tables import mark_rematched, was_rematched
from bot.tables import absence, lobby
from bot.tables.consent import Terms, ask_again
from bot.tables.model import Moment, Phase, Table
from bot.tables.registry import Tables


class Seating:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    async def join(self, table_id: int, person: Person, shown: Terms | None = None) -> Table:
        """`shown` is what the person saw of the rules, if that may not be the lobby's own."""

        def sit_down(table: Table, moment: Moment) -> Table:
            seat, joined = table.seat_of_key(person.key), absence.sit_down(table, moment, person)
            if shown and joined.phase == Phase.LOBBY and not shown.cover(joined.options):
                joined = ask_again(joined, len(joined.seats) - 1 if seat is None else seat)
            if seat is None:
                self._tables.require_room_for(person)
            return joined

        return await self._tables.change(table_id, sit_down)

    async def rematch(self, played: Table, person: Person, barred: Iterable[int] = ()) -> Table:
        """Open a lobby with the same rules and computers, or join the one that a rival opened.

        No seat is held for the `barred` users.
        """
        for seat in map(played.seat_of, barred):
            played = played if seat is None else played.with_seat(seat, away=True)
        if not played.format.offers_rematch:
            raise Refused(Refusal.RETIRED_CONTROL)
        if played.channel_id is None:
            raise Refused(Refusal.NO_CHANNEL)
        # Only a game's first rematch calls the others, or its old button could pester them.
        first = not await self._tables.database.read(was_rematched, played.id)
        calls = first and played.seat_of_key(person.key) is not None
        try:
            return await self._tables.open(
                lambda moment: lobby.new_rematch(moment, played, person, hold_seats=calls),
                (lambda session, _: mark_rematched(session, played.id)) if calls else None,
            )
        except Refused:
            waiting = self._tables.in_channel(played.channel_id)
            if waiting and waiting.phase == Phase.LOBBY:
                expected = any(rival.player == person.key for rival in waiting.rivals)
                if expected or waiting.options == played.options:
                    return await self.join(waiting.id, person, Terms.of(played.options))
            raise
