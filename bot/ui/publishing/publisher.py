"""Follows every table, and has each of its messages redrawn from the newest state."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.storage.database import StorageError
from bot.storage.tables import read_displays
from bot.tables.agenda import Agenda
from bot.tables.model import Closure, Table
from bot.tables.refusals import Refused
from bot.tables.registry import Tables
from bot.ui.publishing.archive import Archive
from bot.ui.publishing.display import Display, Kind, Shown, Slot, shown_from_json
from bot.ui.publishing.pacer import Pacer
from bot.ui.publishing.recovery import recover
from bot.ui.publishing.steps import Step, Steps
from bot.ui.publishing.timing import due
from bot.ui.publishing.wants import Wants
from bot.ui.trouble import FAILURES, Trouble, describe, diagnose

log = logging.getLogger(__name__)

_TOKEN_SECONDS = 14 * 60
"""Discord gives 15 minutes."""
_TOLERATED_DRIFT = 0.05
"""After downtime, a shown deadline may be early by this share of a turn and not be redrawn."""
_DRAIN_POLL = 0.05


class Publisher:
    """A slot goes round: marked, due, paced, written, and marked again until it is in step."""

    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self._tables = tables
        self._now = tables.clock.wall
        self.wants = Wants(client, tables.clock)
        self._steps = Steps(client, tables.database, self.wants)
        self._archive = Archive(tables.database, self._now)
        self._agenda = Agenda[Slot](self._now, self._on_due)
        self._pacer = Pacer[Slot](self._now, self._on_paced)
        self._displays: dict[int, Display] = {}
        self._token_expiry = Agenda[Slot](self._now, Slot.drop_token)
        self._writers: set[asyncio.Task[None]] = set()
        self._hurrying = self._stopped = False
        tables.watch(self._on_change)

    @property
    def backlog(self) -> int:
        """How many messages wait for the rate limit."""
        return len(self._pacer)

    async def load(self, tables: list[Table]) -> None:
        async with self._tables.database.snapshot() as session:
            stored = await read_displays(session)
        for table in tables:
            self._displays[table.id] = Display(table, shown_from_json(stored.get(table.id, "{}")))

    def catch_up(self) -> None:
        """After a start, redraw what fell behind, giving way to the tables that are in play."""
        for display in list(self._displays.values()):
            table, shown = display.table, display.shown
            drift = abs(self._tables.clock.behind - shown.clock_behind)
            late = drift > _TOLERATED_DRIFT * table.options.timing.turn
            if not display.slots and (late or shown.version != table.version or table.closure):
                display.catching_up = True
                self._mark_all(display)

    def show_hand(
        self,
        table_id: int,
        player: int,
        interaction: discord.Interaction,
        *,
        pressed: bool,
        remark: str,
    ) -> bool:
        """Redraw a hand through an acknowledged interaction: the message that was `pressed`, or
        else a new private answer. False if the table's messages are no longer followed."""
        display = self._displays.get(table_id)
        if display is None or self._stopped:
            return False
        message_id = interaction.message.id if pressed and interaction.message else None
        slot = display.slot(Kind.DM, player)
        if interaction.guild_id is None and display.shown.closed_dms.pop(player, 0):
            self._mark_all(display)
        if message_id is None or message_id != slot.posted.message_id:
            slot = display.slot(Kind.POPUP, player)
            if message_id is None and slot.token:
                slot.litter.append(slot.token)
            slot.picture = None
        interaction.message = None  # Most of its memory, and it is kept for minutes.
        self._keep_token(slot, interaction)
        slot.pressed, slot.not_before, slot.remark = True, 0.0, remark
        self._mark(slot)
        return True

    def clear_after_turn(self, table_id: int, player: int, hint: discord.Interaction) -> None:
        """A hint stands below the hand, where it would mislead for the rest of the game."""
        if display := self._displays.get(table_id):
            if earlier := display.hints.get(player):
                display.slot(Kind.POPUP, player).litter.append(earlier)
            display.hints[player] = hint
            self._mark_all(display)

    def bring_down(self, table_id: int) -> None:
        if display := self._displays.get(table_id):
            board = display.slot(Kind.BOARD)
            board.posted.reposts += 1
            board.posted.edition, board.not_before = "", 0.0
            self._mark(board)

    def try_channel_again(self, table_id: int) -> None:
        """Something suggests that a channel which refused us, or our pictures, no longer does."""
        if display := self._displays.get(table_id):
            hindered = [slot for slot in display.slots.values() if slot.in_channel and slot.as_text]
            for slot in hindered:
                slot.as_text = False
            if hindered or display.shut_out:
                display.shut_out = False
                self._mark_all(display)

    async def close(self, seconds: float) -> None:
        """Finish what can be finished in `seconds`. The next start catches up on the rest."""
        self._hurrying = True
        for slot in self._agenda.clear():
            self._mark(slot)
        for _ in range(int(seconds / _DRAIN_POLL)):
            if not (self._writers or self._pacer or self._agenda.earliest):
                break
            await asyncio.sleep(_DRAIN_POLL)
        self._stopped = True
        self._agenda.clear()
        self._pacer.clear()
        self._token_expiry.clear()
        for writer in self._writers:
            writer.cancel()
        await asyncio.gather(*self._writers, return_exceptions=True)
        await self._archive.close()
        self._steps.close()

    def _on_change(self, table: Table) -> None:
        display = self._displays.setdefault(table.id, Display(table, Shown()))
        if table.floor != display.table.floor or table.phase != display.table.phase:
            for slot in display.slots.values():
                slot.remark = ""
            while display.hints:
                player, hint = display.hints.popitem()
                if not hint.is_expired():
                    display.slot(Kind.POPUP, player).litter.append(hint)
        display.table, display.catching_up = table, False
        display.shut_out |= table.closure == Closure.CHANNEL_GONE
        self._mark_all(display)

    def _keep_token(self, slot: Slot, interaction: discord.Interaction) -> None:
        slot.token, slot.token_expires = interaction, self._now() + _TOKEN_SECONDS
        self._token_expiry.set(slot, slot.token_expires)

    def _mark_all(self, display: Display) -> None:
        slots = display.all_slots()
        display.pending.update(slots)
        for slot in slots:
            self._mark(slot)

    def _mark(self, slot: Slot) -> None:
        if self._stopped or slot.writing:  # Its writer marks it again when done.
            return
        now = self._now()
        when = due(slot, self.wants.of(slot), now)
        if when is None:
            self._agenda.set(slot, None)
            self._in_step(slot)
            return
        slot.display.pending.add(slot)
        if not self._hurrying:
            self._agenda.set(slot, when)
        elif slot.not_before <= now:
            self._agenda.set(slot, now)

    def _on_due(self, slot: Slot) -> None:
        if step := self._next_step(slot):
            if step.priority is None:
                self._start(slot, step)
            else:
                self._pacer.add(slot, step.priority)

    def _on_paced(self, slot: Slot) -> bool:
        if step := self._next_step(slot):
            self._start(slot, step)
        return step is not None and step.priority is not None

    def _next_step(self, slot: Slot) -> Step | None:
        if slot.writing:
            return None
        try:
            step = self._steps.next(slot, self._now())
        except Exception:
            log.exception("table=%d could not compose its %s", slot.display.table.id, slot.kind)
            step = None
        if step is None:
            self._in_step(slot)
        return step

    def _start(self, slot: Slot, step: Step) -> None:
        slot.writing = True
        self._agenda.set(slot, None)
        writer = asyncio.create_task(self._write(slot, step))
        self._writers.add(writer)
        writer.add_done_callback(self._writers.discard)

    async def _write(self, slot: Slot, step: Step) -> None:
        display, version = slot.display, slot.display.table.version
        try:
            await step.run()
        except Exception as error:
            await self._on_failure(slot, step, error)
            slot.writing = False
            self._archive.save(display)
            self._mark_all(display)
            return
        slot.writing, slot.failures = False, 0
        if not step.tidying:
            slot.written_at = self._now()
        self._archive.save(display, at_once=step.sends)
        if display.table.version == version and not self._stopped:
            self._on_due(slot)
        else:
            self._mark(slot)

    async def _on_failure(self, slot: Slot, step: Step, error: Exception) -> None:
        table, trouble = slot.display.table, diagnose(error)
        if isinstance(error, FAILURES):
            log.warning("table=%d %s: %s (%s)", table.id, slot.kind, trouble.name, describe(error))
        else:
            log.error("table=%d could not draw its %s", table.id, slot.kind, exc_info=error)
        recover(slot, step, trouble, self._now())
        if trouble == Trouble.CHANNEL_GONE and slot.in_channel:
            with suppress(Refused, StorageError):  # Failing that, its own deadlines close it.
                await self._tables.close(table.id, Closure.CHANNEL_GONE)

    def _in_step(self, slot: Slot) -> None:
        display = slot.display
        display.pending.discard(slot)
        if display.pending:
            return
        if display.table.closure:
            self._displays.pop(display.table.id, None)
            self._archive.drop(display)
            for finished in display.slots.values():
                self._token_expiry.set(finished, None)
        elif not display.shut_out:
            display.shown.version = display.table.version
            display.shown.clock_behind = self._tables.clock.behind
            self._archive.save(display)
