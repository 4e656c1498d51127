"""The nights in use: every change to one, its deadlines, and the dealing of its tables."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.engine.rules import MIN_PLAYERS
from bot.features.nights import sql
from bot.features.nights.rules import entries, progress
from bot.features.nights.rules.model import NIGHT, CalledOff, Night, night_id_of
from bot.features.nights.rules.refusals import NightRefusal
from bot.refusals import Refused
from bot.results.people import Person
from bot.results.scope import Scope
from bot.storage.database import Session
from bot.storage.people import people_by_key
from bot.tables import absence
from bot.tables.lobby import new_table
from bot.tables.model import Moment, Table
from bot.tables.places import ThreadToCome
from bot.tables.registry import Tables
from bot.watchers import Watchers
from bot.workers import Workers

log = logging.getLogger(__name__)
NightChange = Callable[[Night], Night]
FindBarred = Callable[[int, list[int]], Awaitable[set[int]]]
"""Given a server and some users, those who are banned, gone or timed out there. It may be slow."""
NIGHTS_PER_OPENER = 3
_STARTING_AT_ONCE = 4
"""Thousands may be due in the same minute, and a move must not queue behind all their commits."""


class Nights:
    """Each change reads the night and writes it back in one transaction, which may be a table's.

    A night's lock only keeps people from coming and going while its tables are dealt.
    """

    def __init__(self, tables: Tables, find_barred: FindBarred) -> None:
        self.saved = Watchers[Night]()
        """Told of each new state, once it is committed."""
        self._tables = tables
        self._find_barred = find_barred
        self._database = tables.database
        self._digest = tables.database.digest
        self._clock = tables.clock
        self._nights: dict[int, Night] = {}
        self._uncommitted: dict[int, Night] = {}
        """By table: its night as written in the table's transaction."""
        self._stale: set[int] = set()
        """Nights whose people or server have changed since they were last read."""
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._opening = asyncio.Lock()
        self._starting = asyncio.Semaphore(_STARTING_AT_ONCE)
        self.workers = Workers[int]("night={} moving on", self._clock.now, self._move_on)
        self._running = False
        tables.on_close(self._record_table)
        tables.saved.add(self._on_table_saved)

    def __iter__(self) -> Iterator[Night]:
        return iter(list(self._nights.values()))

    def get(self, night_id: int) -> Night | None:
        return self._nights.get(night_id)

    def in_channel(self, channel_id: int) -> Night | None:
        return next((n for n in self if n.channel_id == channel_id and not n.ended), None)

    def table_of(self, night: Night, user_id: int) -> Table | None:
        number = night.number_of(night.key_of(user_id))
        return None if number is None else self._tables.get(night.tables[number].table_id)

    async def load(self) -> None:
        self._nights = await self._database.read(sql.load_in_use)

    def start_clock(self) -> None:
        self._running = True
        for night in self:
            self.workers.run(night.id)

    async def open(
        self,
        night: Night,
        starts_in: float = 0,
        also: Callable[[Session, Night], Awaitable[None]] | None = None,
    ) -> Night:
        """An admin's takes the place of a member's. `also` runs in the night's transaction."""
        opener = night.opener
        digest = self._digest(night.people[opener].user_id or 0) if opener else None
        async with self._opening:
            other = self.in_channel(night.channel_id)
            if other and (other.by_admin or not night.by_admin):
                raise Refused(NightRefusal.CHANNEL_TAKEN)
            theirs = (n for n in self if n.opener_digest == digest or n.opener == opener)
            if opener and sum(not each.ended for each in theirs) >= NIGHTS_PER_OPENER:
                raise Refused(NightRefusal.TOO_MANY_OPENED, limit=NIGHTS_PER_OPENER)
            if other:
                await self.call_off(other.id, CalledOff.MADE_WAY)
            night = entries.scheduled(night, starts_in, self._clock.now(), self._clock.date.now())
            async with self._database.transaction() as session:
                night = await sql.save(session, None, replace(night, opener_digest=digest))
                if also:
                    await also(session, night)
            self._on_saved(night)
        return night

    async def change(self, night_id: int, change: NightChange) -> Night:
        async with self._lock(night_id):
            return await self._commit(night_id, change)

    async def join(self, night_id: int, person: Person) -> Night:
        def enter(night: Night) -> Night:
            if self._digest(person.user_id or 0) in night.kept_out:
                raise Refused(NightRefusal.REMOVED)
            joined = entries.join(night, person)
            self._tables.require_room_for(person)
            return joined

        return await self.change(night_id, enter)

    async def start(self, night: Night, user_id: int, *, admin: bool) -> Night:
        entries.require_organiser(night, user_id, admin=admin)
        await self._drop_barred(night)
        return await self.change(
            night.id, lambda latest: progress.start(latest, self._moment(), user_id, admin=admin)
        )

    async def cancel(self, night_id: int, by: Person, *, admin: bool) -> Night:
        def cancel(night: Night) -> Night:
            entries.require_moderator(night, by.user_id or 0, admin=admin)
            return progress.cancel(night, self._clock.now(), by)

        return await self.change(night_id, cancel)

    async def call_off(self, night_id: int, why: CalledOff) -> None:
        await self._change_if_in_use(
            night_id, lambda night: progress.call_off(night, self._clock.now(), why)
        )

    async def remove(self, night_id: int, user_id: int, by: int, *, admin: bool) -> None:
        """From the night, and from the table at which they are playing."""

        def remove(night: Night) -> Night:
            entries.require_moderator(night, by, admin=admin)
            return entries.remove(night, user_id, self._digest(user_id))

        table = self.table_of(await self.change(night_id, remove), user_id)
        if table and table.seat_of(user_id) is not None:
            with suppress(Refused):  # It has closed meanwhile, which is as good.
                await self._tables.change(table.id, lambda t, at: absence.expel(t, at, user_id))

    async def let_back(self, night_id: int, player: int, by: int, *, admin: bool) -> None:
        person = (await self._database.read(people_by_key, [player])).get(player)
        if person is None or (user_id := person.user_id) is None:
            raise Refused(NightRefusal.THEY_ARE_NOT_IN)

        def let_back(night: Night) -> Night:
            entries.require_moderator(night, by, admin=admin)
            return entries.let_back(night, player, self._digest(user_id))

        await self.change(night_id, let_back)

    def on_person(self, _user_id: int, person: Person) -> None:
        for night in self:
            if night.people.get(person.key, person) != person:
                self._read_again(night)

    def on_server_change(self, guild_id: int) -> None:
        """Its exclusions, or its language."""
        for night in self:
            if night.guild_id == guild_id:
                self._read_again(night)

    async def on_forgotten(self, user_id: int, key: int) -> None:
        """Reading a night drops and unnames the person. A deal may just have seated them."""
        for night in self:
            if key in night.people:
                await self._change_if_in_use(night.id, replace)  # A copy, so that it is saved.
        await self._tables.forget(user_id, key)

    async def put_away(self, night_id: int) -> None:
        async with self._lock(night_id), self._database.transaction() as session:
            await sql.put_away(session, night_id)
        del self._nights[night_id]

    @asynccontextmanager
    async def _lock(self, night_id: int) -> AsyncIterator[None]:
        async with self._locks.setdefault(night_id, asyncio.Lock()):
            if night_id not in self._nights:
                raise Refused(NightRefusal.ENDED)
            yield

    async def _change_if_in_use(self, night_id: int, change: NightChange) -> None:
        with suppress(Refused):  # It has been put away meanwhile, which is as good.
            await self.change(night_id, change)

    def _moment(self) -> Moment:
        return Moment(self._clock.now(), self._tables.rng)

    async def _commit(self, night_id: int, change: NightChange) -> Night:
        night = await self._database.write(_apply, night_id, change)
        self._on_saved(night)
        return night

    def _on_saved(self, night: Night) -> None:
        known = self._nights.get(night.id)
        if known and known.version >= night.version:
            return
        self._nights[night.id] = night
        if not known or (known.stage, len(known.games)) != (night.stage, len(night.games)):
            log.info("night=%d game=%d %s", night.id, len(night.games), night.stage)
        self._schedule(night)
        self.saved.tell(night)

    async def _record_table(self, session: Session, table: Table) -> Table:
        if (night_id := night_id_of(table)) in self._nights:
            self._uncommitted[table.id] = await _apply(
                session, night_id, lambda n: progress.record_table(n, self._clock.now(), table)
            )
        return table

    def _on_table_saved(self, table: Table) -> None:
        night = self._uncommitted.pop(table.id, None)
        if night and table.closure:  # Otherwise the transaction that wrote it has failed.
            self._on_saved(night)

    def _read_again(self, night: Night) -> None:
        self._stale.add(night.id)
        self._schedule(night)

    def _schedule(self, night: Night) -> None:
        if self._running:
            self.workers.run_at(night.id, 0 if night.id in self._stale else self._due(night))

    def _due(self, night: Night) -> float | None:
        """By the table clock. A date is looked at again from time to time, in case it has moved."""
        if progress.is_overdue(night):
            return 0
        if night.next_date:
            wait = self._clock.date.wait_for(night.next_date)
            return self._clock.now() + wait if wait else 0
        return night.due_at

    async def _move_on(self, night_id: int) -> None:
        playing = (night := self._nights.get(night_id)) and night.games
        async with nullcontext() if playing else self._starting:
            await self._do_what_is_due(night_id)

    async def _do_what_is_due(self, night_id: int) -> None:
        if night_id in self._stale:
            self._stale.remove(night_id)
            await self._change_if_in_use(night_id, replace)
        if (night := self._nights.get(night_id)) is None:
            return
        due = self._due(night)
        has_come = due is not None and due <= self._clock.now()
        if has_come and progress.awaits_deal(night):
            await self._drop_barred(night)
        if has_come or any(table.scores is None for table in night.tables):
            async with self._lock(night_id):
                night = await self._commit(night_id, self._act_on_time)
                for number in progress.undealt(night):
                    await self._deal(night, number)
        self._schedule(self._nights.get(night_id, night))

    async def _drop_barred(self, night: Night) -> None:
        user_ids = list(filter(None, (night.people[key].user_id for key in night.to_seat)))
        if barred := await self._find_barred(night.guild_id, user_ids):
            await self.change(night.id, lambda latest: entries.without_users(latest, barred))

    def _act_on_time(self, night: Night) -> Night:
        for number, table in enumerate(night.tables):
            if table.table_id and table.scores is None and not self._tables.get(table.table_id):
                # It could not be read at the start, and was set aside.
                night = progress.skip_table(night, self._clock.now(), number)
        moment = self._moment()
        return progress.act_on_time(night, moment, self._clock.date.now() - moment.now)

    async def _deal(self, night: Night, number: int) -> None:
        """The night learns of the table in the table's own transaction, so none is dealt twice."""
        players = tuple(key for key in night.tables[number].players if key in night.to_seat)
        if len(players) < MIN_PLAYERS:
            await self._commit(
                night.id, lambda n: progress.skip_table(n, self._clock.now(), number)
            )
            return
        written = []

        async def save_dealt(session: Session, table: Table) -> None:
            written.append(
                await _apply(session, night.id, lambda n: n.with_table(number, table_id=table.id))
            )

        place = ThreadToCome(night.channel_id)
        format = replace(NIGHT, event_id=night.id, last_deal_at=night.last_deal_at)
        people = [night.people[key] for key in players]
        table = new_table(place, Scope(night.guild_id), night.options, people, format)
        await self._tables.deal(replace(table, locale=night.locale), save_dealt)
        self._on_saved(written[0])


async def _apply(session: Session, night_id: int, change: NightChange) -> Night:
    if (old := await sql.load(session, night_id)) is None:
        raise Refused(NightRefusal.ENDED)
    new = change(old)
    return old if new is old else await sql.save(session, old, new)
