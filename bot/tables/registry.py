"""The open tables, and the one pipeline through which any of them changes."""

import asyncio
import logging
import random
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from bot.refusals import Refusal, Refused
from bot.results.people import Person
from bot.storage.database import Database, StorageError
from bot.tables import absence, auto_draw, lobby, store
from bot.tables.clock import TableClock
from bot.tables.model import Closure, Moment, Phase, Table
from bot.tables.places import InChannel, LostChannel
from bot.watchers import Watchers

log = logging.getLogger(__name__)

Change = Callable[[Table, Moment], Table]
TABLES_PER_PLAYER = 20
TABLES_PER_SERVER = 500
_MOST_WAITING_CHANGES = 500


class Tables:
    """Memory changes only after the database has, so the two never differ."""

    def __init__(self, database: Database, clock: TableClock) -> None:
        self.database = database
        self.clock = clock
        self.rng: random.Random = random.SystemRandom()
        self._tables: dict[int, Table] = {}
        self._locks: dict[int, asyncio.Lock] = {}
        self._by_channel: dict[int | None, Table] = {}
        self._by_user: defaultdict[int, set[int]] = defaultdict(set)
        self._per_guild: Counter[int | None] = Counter()
        self.saved = Watchers[Table]()
        """Told of each new state, once it is committed."""
        self._on_close: list[store.CloseHook] = []
        self._opening = asyncio.Lock()
        self._waiting = 0
        self._accepting = True

    def __iter__(self) -> Iterator[Table]:
        return iter(list(self._tables.values()))

    def __len__(self) -> int:
        return len(self._tables)

    def get(self, table_id: int | None) -> Table | None:
        return self._tables.get(table_id) if table_id else None

    def require(self, table_id: int) -> Table:
        if table := self.get(table_id):
            return table
        raise Refused(Refusal.TABLE_CLOSED)

    def in_channel(self, channel_id: int | None) -> Table | None:
        return self._by_channel.get(channel_id)

    def in_guild(self, guild_id: int) -> list[Table]:
        return [t for t in self if t.guild_id == guild_id and t.is_servers_own]

    def of_user(self, user_id: int) -> list[Table]:
        return [table for table in self._naming(user_id) if table.seat_of(user_id) is not None]

    def on_close(self, hook: store.CloseHook) -> None:
        """Have `hook` run inside the transaction that closes any table."""
        self._on_close.append(hook)

    async def load(self, unclocked_since: float = 0) -> list[Table]:
        """Read the stored tables; of those with no clock, only the ones saved since that reading.

        The list also has closed ones whose ending is not yet posted.
        """
        tables = await store.load_unfinished(self.database, unclocked_since)
        for table in tables:
            self._index(None, table)
        return tables

    def adopt(self, table: Table) -> None:
        """Bring a stored table into memory."""
        self._index(None, table)

    def release(self, table: Table) -> bool:
        """Drop a table from memory, unless it is being changed. It stays open in the database."""
        busy = self._locks[table.id].locked()
        if not busy:
            self._index(table, None)
        return not busy

    async def recall(self, table_id: int) -> Table | None:
        """A table, even one that has closed."""
        return self.get(table_id) or await self.database.read(store.load, table_id)

    async def open(
        self, build: Callable[[Moment], Table], also: store.OpenHook | None = None
    ) -> Table:
        """Give a new table its id. `also` runs in the same transaction."""
        async with self._admitted(), self._opening:
            table = build(self._moment())
            self.require_room(table)
            return await self._commit(None, table, also)

    async def open_lobby(self, table: Table) -> Table:
        """`table` comes from `lobby.new_table`, and its first seat is the host's."""
        return await self.open(lambda moment: lobby.as_lobby(table, moment))

    async def deal(self, table: Table, also: store.OpenHook | None = None) -> Table:
        """Open a table from `lobby.new_table` with no lobby. `on_close` gives its result."""
        return await self.open(lambda moment: lobby.as_dealt(table, moment), also)

    async def change(self, table_id: int, change: Change) -> Table:
        """Lock, apply, commit, tell the watchers. If any of it fails, nothing has moved."""
        self.require(table_id)
        async with self._admitted(), self._locks[table_id]:
            old = self.require(table_id)
            new = change(old, self._moment())
            return old if new is old else await self._commit(old, new)

    async def end_by_admin(self, table_id: int, admin: Person) -> Table:
        def end(table: Table, _: Moment) -> Table:
            return replace(table, ended_by=admin.key).with_people(admin).closed(Closure.BY_ADMIN)

        return await self.change(table_id, end)

    async def give_thread(self, table_id: int, thread_id: int | None) -> None:
        """End a table's wait for its thread. With none, it goes on by DM."""

        def in_thread(table: Table, _: Moment) -> Table:
            if self.in_channel(thread_id):
                raise Refused(Refusal.CHANNEL_TAKEN)
            parent_id = table.place.parent_id
            place = InChannel(thread_id, parent_id) if thread_id else LostChannel(parent_id)
            return replace(table, place=place)

        async with self._opening:
            if table_id in self._tables:
                await self.change(table_id, in_thread)

    async def lose_channel(self, table_id: int, *, server_too: bool = False) -> None:
        """A dealt game goes on by DM, unless the bot has left the server, which ends its DMs."""

        def without_channel(table: Table, _: Moment) -> Table:
            if not table.in_dms:
                table = replace(table, place=LostChannel(table.place.parent_id))
            goes_on = table.under_way and not server_too
            return table if goes_on else table.closed(Closure.CHANNEL_GONE)

        with suppress(Refused, StorageError):  # Failing that, its own deadlines close it.
            await self.change(table_id, without_channel)

    async def forget(self, user_id: int, key: int) -> None:
        """Take a person out of play everywhere, as `/kings leave` would, and unname them.

        Both happen in one change, so that no message names them as they go, or invites them back.
        """

        def without_person(table: Table, moment: Moment) -> Table:
            if table.seat_of(user_id) in table.present:
                table = absence.leave(table, moment, user_id)
            if key not in table.people:
                return table
            return replace(table, people={**table.people, key: Person(key, None, "")})

        for table in self._naming(user_id):
            try:
                await self.change(table.id, without_person)
            except Refused:
                if self.get(table.id):  # Otherwise it has closed meanwhile, which is as good.
                    raise

    async def refresh(self, user_id: int, person: Person) -> None:
        """Let a user's tables know that their row in the database has changed."""

        def with_person(table: Table, _: Moment) -> Table:
            if table.people.get(person.key, person) == person:
                return table
            return replace(table, people={**table.people, person.key: person})

        for table in self._naming(user_id):
            with suppress(Refused):
                await self.change(table.id, with_person)

    def refuse_changes(self) -> None:
        self._accepting = False

    def _naming(self, user_id: int) -> list[Table]:
        return [self._tables[table_id] for table_id in sorted(self._by_user.get(user_id, ()))]

    def _moment(self) -> Moment:
        return Moment(self.clock.now(), self.rng)

    def require_room(self, table: Table) -> None:
        """Refuse a new table if its channel is taken, or its server or a person is at a limit."""
        if self.in_channel(table.channel_id):
            raise Refused(Refusal.CHANNEL_TAKEN)
        if table.format.event_id:
            return  # No limit may stall an event. Its people had room when they joined it.
        if not table.in_dms and self._per_guild[table.guild_id] >= TABLES_PER_SERVER:
            raise Refused(Refusal.TOO_MANY_FOR_SERVER, limit=TABLES_PER_SERVER)
        for seat in table.present:
            self.require_room_for(table.people[table.key_at(seat)])

    def require_room_for(self, person: Person) -> None:
        tables = self.of_user(person.user_id) if person.user_id else []
        seats = [seat for table in tables for seat in table.seats]
        if sum(seat.player == person.key and seat.present for seat in seats) >= TABLES_PER_PLAYER:
            raise Refused(Refusal.TOO_MANY_FOR_PLAYER, limit=TABLES_PER_PLAYER)

    @asynccontextmanager
    async def _admitted(self) -> AsyncIterator[None]:
        if not self._accepting:
            raise Refused(Refusal.RESTARTING)
        if self._waiting >= _MOST_WAITING_CHANGES:
            raise Refused(Refusal.BUSY)
        self._waiting += 1
        try:
            yield
        finally:
            self._waiting -= 1

    async def _commit(
        self, old: Table | None, new: Table, also: store.OpenHook | None = None
    ) -> Table:
        new = auto_draw.schedule(old, new, self._moment())
        new = await store.save(self.database, self.clock, old, new, self._on_close, also)
        self._index(old, new)
        _log_change(old, new)
        self.saved.tell(new)
        return new

    def _index(self, old: Table | None, new: Table | None) -> None:
        if old:
            self._by_channel.pop(old.channel_id, None)
            self._per_guild[old.guild_id] -= not old.in_dms
            for user_id in old.user_ids:
                self._by_user[user_id].discard(old.id)
                if not self._by_user[user_id]:
                    del self._by_user[user_id]
        if new is None or new.phase == Phase.CLOSED:
            if old:
                del self._tables[old.id], self._locks[old.id]
            return
        self._tables[new.id] = new
        self._locks.setdefault(new.id, asyncio.Lock())
        if new.channel_id:
            self._by_channel[new.channel_id] = new
        self._per_guild[new.guild_id] += not new.in_dms
        for user_id in new.user_ids:
            self._by_user[user_id].add(new.id)


def _log_change(old: Table | None, new: Table) -> None:
    """Enough to follow a table, and never a card or a name."""
    if old is None:
        log.info("table=%d opened guild=%s channel=%s", new.id, new.guild_id, new.channel_id)
        return
    if new.seat_events and new.seat_events != old.seat_events:
        log.info("table=%d seat=%d %s", new.id, new.seat_events[-1].seat, new.seat_events[-1].what)
    if new.phase != old.phase:
        log.info("table=%d round=%d %s", new.id, new.round_number, new.closure or new.phase)
    elif new.turn_start_revision != old.turn_start_revision:
        log.info("table=%d seat=%s to move", new.id, new.round.state.turn)
