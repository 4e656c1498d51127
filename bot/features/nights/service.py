"""The nights in use: every change to one, its deadlines, and the dealing of its tables."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from bot.engine.rules import MIN_PLAYERS
from bot.features.nights import sql
from bot.features.nights.rules import entries, progress
from bot.features.nights.rules.model import NIGHT, Night, night_id_of
from bot.features.nights.rules.refusals import NightRefusal
from bot.refusals import Refused
from bot.results.people import Person
from bot.results.scope import Scope
from bot.storage.database import Session
from bot.tables.lobby import new_table
from bot.tables.model import Moment, Table
from bot.tables.places import InChannel, ThreadToCome
from bot.tables.registry import Tables
from bot.watchers import Watchers
from bot.workers import Workers

log = logging.getLogger(__name__)
NightChange = Callable[[Night], Night]
NIGHTS_PER_OPENER = 3


class Nights:
    """Each change reads the night and writes it back in one transaction, which may be a table's.

    A night's lock only keeps people from coming and going while its tables are dealt.
    """

    def __init__(self, tables: Tables) -> None:
        self.saved = Watchers[Night]()
        """Told of each new state, once it is committed."""
        self._tables = tables
        self._database = tables.database
        self._clock = tables.clock
        self._nights: dict[int, Night] = {}
        self._uncommitted: dict[int, Night] = {}
        """By table: its night as written in the table's transaction."""
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._opening = asyncio.Lock()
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

    async def open(self, night: Night, starts_in: float = 0) -> Night:
        """`night` comes from `entries.new_night`."""
        async with self._opening:
            if self.in_channel(night.channel_id):
                raise Refused(NightRefusal.CHANNEL_TAKEN)
            if sum(n.opener == night.opener and not n.ended for n in self) >= NIGHTS_PER_OPENER:
                raise Refused(NightRefusal.TOO_MANY_OPENED, limit=NIGHTS_PER_OPENER)
            now = self._clock.now()
            night = entries.scheduled(night, starts_in, now, now + self._clock.behind)
            night = await self._database.write(sql.save, None, night)
            self._on_saved(night)
        return night

    async def change(self, night_id: int, change: NightChange) -> Night:
        async with self._lock(night_id):
            return await self._commit(night_id, change)

    async def join(self, night_id: int, person: Person) -> Night:
        def enter(night: Night) -> Night:
            joined = entries.join(night, person)
            self._tables.require_room_for(person)
            return joined

        return await self.change(night_id, enter)

    async def start(self, night_id: int, user_id: int, *, admin: bool) -> Night:
        return await self.change(
            night_id, lambda night: progress.start(night, self._moment(), user_id, admin=admin)
        )

    async def cancel(self, night_id: int, by: Person, *, admin: bool) -> Night:
        def cancel(night: Night) -> Night:
            night = progress.cancel(night, self._clock.now(), by.key, admin=admin)
            return replace(night, people={**night.people, by.key: by})

        return await self.change(night_id, cancel)

    async def lose_channel(self, night_id: int) -> None:
        await self._change_if_in_use(
            night_id, lambda night: progress.call_off(night, self._clock.now())
        )

    async def lose_thread(self, thread_id: int) -> None:
        """Its table goes on by DM, and the next game has a new one made."""
        for night in self:
            for number in (n for n, thread in night.threads.items() if thread == thread_id):
                without = partial(Night.with_thread, number=number, thread_id=None)
                await self._change_if_in_use(night.id, without)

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

    def _schedule(self, night: Night) -> None:
        if self._running:
            self.workers.run_at(night.id, progress.next_due(night, self._clock.behind))

    async def _move_on(self, night_id: int) -> None:
        if night_id in self._nights:
            async with self._lock(night_id):
                night = await self._commit(night_id, self._act_on_time)
                for number in progress.undealt(night):
                    await self._deal(night, number)
            self._schedule(self._nights.get(night_id, night))

    def _act_on_time(self, night: Night) -> Night:
        for number, table in enumerate(night.tables):
            if table.table_id and table.scores is None and not self._tables.get(table.table_id):
                # It could not be read at the start, and was set aside.
                night = progress.skip_table(night, self._clock.now(), number)
        return progress.act_on_time(night, self._moment(), self._clock.behind)

    async def _deal(self, night: Night, number: int) -> None:
        """The night learns of the table in the table's own transaction, so none is dealt twice."""
        players = tuple(key for key in night.tables[number].players if key in night.to_seat)
        if len(players) < MIN_PLAYERS:
            await self._commit(
                night.id, lambda n: progress.skip_table(n, self._clock.now(), number)
            )
            return
        thread = night.threads.get(number)
        thread = None if self._tables.in_channel(thread) else thread
        written = []

        async def save_dealt(session: Session, table: Table) -> None:
            def with_table(latest: Night) -> Night:
                return latest.with_table(number, table_id=table.id).with_thread(number, thread)

            written.append(await _apply(session, night.id, with_table))

        place = InChannel(thread, night.channel_id) if thread else ThreadToCome(night.channel_id)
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
