"""Who keeps failing to press Ready, or keeps leaving. Being forgotten resets none of it."""

from collections.abc import Awaitable, Callable

from bot.features.finder.rules import FOUND, LAPSE_SECONDS, MOST_LAPSES
from bot.features.finder.sentences import FinderRefusal
from bot.refusals import Refused
from bot.results.people import Person
from bot.storage.database import Session
from bot.storage.tallies import Tally
from bot.tables.model import Table
from bot.tables.registry import Tables
from bot.text.panel import relative_time

_LAPSES = Tally("finder lapse")


class Lapses:
    def __init__(self, tables: Tables) -> None:
        self._database, self._digest = tables.database, tables.database.digest
        self._now = tables.clock.wall
        tables.on_close(self._clear_those_who_stayed)

    async def require_few(self, person: Person) -> None:
        who = self._digest(person.user_id)
        expiries = await self._database.read(_LAPSES.expiries, who, self._now())
        if len(expiries) >= MOST_LAPSES:
            raise Refused(FinderRefusal.MUST_WAIT, when=relative_time(expiries[-MOST_LAPSES]))

    def adding(self, user_id: int, table_id: int = 0) -> Callable[[Session], Awaitable[None]]:
        who, until = self._digest(user_id), self._now() + LAPSE_SECONDS
        return lambda session: _LAPSES.add(session, who, table_id, until=until)

    async def presume(self, session: Session, table: Table) -> None:
        """A game counts as left from its deal until its end shows otherwise. So it counts at once
        for whoever leaves, even by being forgotten, and not for whoever comes back."""
        for user_id in table.user_ids:
            await self.adding(user_id, table.id)(session)

    async def _clear_those_who_stayed(self, session: Session, table: Table) -> Table:
        for seat in table.present if table.format.name == FOUND.name else ():
            who = self._digest(table.people[table.key_at(seat)].user_id)
            await _LAPSES.remove(session, who, table.id)
        return table
