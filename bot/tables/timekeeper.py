"""Wakes each table when a deadline or a computer's move is due."""

import math
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.players.thinker import Thinker
from bot.storage.database import StorageError
from bot.storage.dates import date_has_jumped
from bot.storage.notes import read_note, write_note
from bot.storage.tables import last_saved_at
from bot.tables import absence, auto_draw, deadlines
from bot.tables.computers import think
from bot.tables.deliveries import Deliveries, Delivery
from bot.tables.model import Alarm, Table
from bot.tables.modes import mode_of, timing_of
from bot.tables.registry import Change, Tables
from bot.workers import Workers

_CLOCK_NOTE = "table clock"
_HEARTBEAT_SECONDS = (10.0, 900.0)


class Timekeeper:
    def __init__(
        self,
        tables: Tables,
        thinker: Thinker,
        deliveries: Deliveries,
        connected: Callable[[Table], bool],
        barred: Callable[[Table], Awaitable[set[int]]],
    ) -> None:
        """`connected` says whether the gateway can bring us a table's presses just now, and
        `barred` which of its users may not be dealt in."""
        self._tables = tables
        self._clock = tables.clock
        self._thinker = thinker
        self._deliveries = deliveries
        self._connected = connected
        self._barred = barred
        self._workers = Workers[int]("table={} moving on", self._clock.now, self._move_on)
        self._heartbeat = Workers[None]("saving the clock", self._clock.now, self._beat)
        self._running = False
        tables.saved.add(self._schedule)

    async def restore_clock(self) -> None:
        """Set the clock to its last known reading, where it stays until `start`."""
        async with self._tables.database.snapshot() as session:
            readings = [await read_note(session, _CLOCK_NOTE), await last_saved_at(session)]
            if await date_has_jumped(session, self._clock.wall()):
                self._clock.date.doubt()
        known = [float(reading) for reading in readings if reading is not None]
        self._clock.stop_at(max(known, default=self._clock.steady()))

    def start(self) -> None:
        if not self._running:
            self._running = True
            self._clock.resume()
            for table in self._tables:
                self._schedule(table)

    async def stop(self) -> None:
        self._running = False
        # Never past an alarm that has not rung: if it is overdue, we were not really running.
        self._clock.stop_at(min(self._clock.now(), self._workers.earliest or math.inf))
        await self._heartbeat.close()
        await self._workers.close()
        await self._save_clock()

    def _schedule(self, table: Table) -> None:
        if not self._running:
            return
        due = deadlines.next_due(table)
        self._workers.run_at(table.id, due)
        if due is not None:
            self._schedule_heartbeat(due)

    def _schedule_heartbeat(self, deadline: float) -> None:
        """A crash gives players back the time since the last heartbeat, so they come closer
        together as a deadline nears."""
        now, (shortest, longest) = self._clock.now(), _HEARTBEAT_SECONDS
        self._heartbeat.run_by(None, now + min(max((deadline - now) / 4, shortest), longest))

    async def _beat(self, _: None) -> None:
        await self._save_clock()
        if (deadline := self._workers.earliest) is not None:
            self._schedule_heartbeat(deadline)

    async def _save_clock(self) -> None:
        with suppress(StorageError):  # Only costs the players' deadlines some precision.
            await self._tables.database.write(write_note, _CLOCK_NOTE, repr(self._clock.now()))

    async def _move_on(self, table_id: int) -> None:
        if table := self._tables.get(table_id):
            self._schedule(await self._tables.change(table_id, await self._what_is_due(table)))

    async def _what_is_due(self, table: Table) -> Change:
        def unless_moved(change: Change) -> Change:
            return lambda latest, moment: change(latest, moment) if latest is table else latest

        if deadlines.alarm_due(table, self._clock.now()) == Alarm.AUTO_DRAW:
            return unless_moved(auto_draw.make)  # It costs nothing, so it needs no excuse.
        if deadlines.waits_for_people(table):
            now, delivery = self._clock.now(), self._deliveries.state(table.id)
            alarm = deadlines.alarm_due(table, now)
            last_quarter = now - timing_of(table.options).turn / 4
            # If we could not save, or Discord could not deliver, then nobody could move either.
            hindered = self._workers.is_failing(table.id) or delivery == Delivery.FAILING
            costly = alarm in (Alarm.TIMEOUT, Alarm.IDLE)
            excused = costly and self._deliveries.take_excuse(table.id, last_quarter)
            if hindered or excused or not self._connected(table):
                return unless_moved(mode_of(table.rules).reset_deadlines)
            may_extend = not table.extended and table.format.last_deal_at is None
            if alarm == Alarm.TIMEOUT and delivery == Delivery.NO_WAY_TO_CALL and may_extend:
                return unless_moved(deadlines.extend_turn)
        if deadlines.alarm_due(table, self._clock.now()) == Alarm.NEXT_ROUND:
            barred = await self._barred(table)
            return lambda latest, moment: deadlines.act_on_alarm(
                absence.unseat_barred(latest, moment, barred), moment
            )
        seat = deadlines.computer_due(table, self._clock.now())
        if seat is None:
            return deadlines.act_on_alarm
        return await think(self._thinker, table, seat, self._tables.rng.getrandbits(32))
