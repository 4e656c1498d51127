"""The service that opens tables and seats people, for a host's press or for a program."""

from collections.abc import Sequence
from dataclasses import replace

from bot.players.levels import Level
from bot.results.people import Person
from bot.storage.tables import mark_rematched, was_rematched
from bot.tables import absence, lobby
from bot.tables.consent import Terms, ask_again
from bot.tables.model import Moment, Phase, Table
from bot.tables.options import Options
from bot.tables.refusals import Refusal, Refused
from bot.tables.registry import OpenHook, Tables
from bot.tables.venue import Venue


class Seating:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    async def open_lobby(
        self, venue: Venue, options: Options, host: Person, computers: Sequence[Level] = ()
    ) -> Table:
        return await self._tables.open(
            lambda moment: lobby.new_lobby(moment, venue, options, host, computers)
        )

    async def deal(
        self,
        venue: Venue,
        options: Options,
        players: Sequence[Person | Level],
        also: OpenHook | None = None,
        *,
        night: int | None = None,
        last_deal_at: float | None = None,
    ) -> Table:
        """Open and start a table with these seats. `Tables.on_close` gives its result."""

        def build(moment: Moment) -> Table:
            table = lobby.new_game(moment, venue, options, players)
            return replace(table, night=night, last_deal_at=last_deal_at)

        return await self._tables.open(build, also)

    async def join(self, table_id: int, person: Person, shown: Terms | None = None) -> Table:
        """`shown` is what the person saw of the rules, if that may not be the lobby's own."""

        def sit_down(table: Table, moment: Moment) -> Table:
            joined = absence.sit_down(table, moment, person)
            if shown and joined.phase == Phase.LOBBY and not shown.cover(joined.options):
                joined = ask_again(joined, joined.seat_of_key(person.key) or 0)
            if table.seat_of_key(person.key) is None:
                self._tables.require_room_for(person)
            return joined

        return await self._tables.change(table_id, sit_down)

    async def rematch(self, played: Table, person: Person) -> Table:
        """Open a lobby with the same rules and computers, or join the one that a rival opened."""
        if played.night:
            raise Refused(Refusal.RETIRED_CONTROL)
        if played.venue.channel_id is None:
            raise Refused(Refusal.NO_CHANNEL)
        # Only a game's first rematch calls the others, or its old button could pester them.
        async with self._tables.database.snapshot() as session:
            first = not await was_rematched(session, played.id)
        calls = first and played.seat_of_key(person.key) is not None
        try:
            return await self._tables.open(
                lambda moment: lobby.new_rematch(moment, played, person, hold_seats=calls),
                (lambda session, _: mark_rematched(session, played.id)) if calls else None,
            )
        except Refused:
            waiting = self._tables.in_channel(played.venue.channel_id)
            if waiting and waiting.phase == Phase.LOBBY:
                expected = any(rival.player == person.key for rival in waiting.rivals)
                if expected or waiting.options == played.options:
                    return await self.join(waiting.id, person, Terms.of(played.options))
            raise
