"""What each of a table's messages should show."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import discord

from bot.engine.views import public_view
from bot.tables.absence import may_claim
from bot.tables.clock import TableClock
from bot.tables.model import Alarm, Closure, Phase, Table
from bot.text.hand import CHANNEL_LOST, table_link
from bot.text.panel import lines
from bot.ui.pages import Page
from bot.ui.permissions import may_show_pictures
from bot.ui.publishing.display import Display, Kind, Slot
from bot.ui.screens.hand import hand_page
from bot.ui.screens.lobby import lobby_page
from bot.ui.screens.public import alert_page, board_page, closed_lobby_page, summary_page

_SHOWN_ALARMS = (Alarm.TIMEOUT, Alarm.DEAL, Alarm.GO, Alarm.NEXT_ROUND, Alarm.EXPIRE)
_FAILURES_BEFORE_ALERT = 2


@dataclass(frozen=True, slots=True)
class Want:
    edition: str
    gist: str
    page: Callable[[], Page]
    notifies: bool = False
    revision: int = 0


@dataclass(frozen=True, slots=True)
class Wants:
    client: discord.Client
    clock: TableClock

    def of(self, slot: Slot) -> Want | None:
        """None if there should be no such message."""
        display = slot.display
        if not slot.in_channel:
            return self._hand(slot)
        if slot.kind == Kind.ALERT:
            return self._alert(display)
        return self._board(slot) if slot.kind == Kind.BOARD else self._summary(slot)

    def board(self, table: Table) -> Page:
        deadline = self._deadline(table)
        if table.current:
            return board_page(table, public_view(table.current), deadline)
        return lobby_page(table, deadline) if deadline else closed_lobby_page(table)

    def _board(self, slot: Slot) -> Want:
        table = slot.display.table
        # Each round brings the board down, below the summary of the round before.
        edition = str(max(table.round_number, 1))
        if table.phase == Phase.LOBBY:
            gist = f"lobby {table.version}"
        else:
            gist = f"{table.phase} {_turn(table)} {table.present}"
        return Want(edition, gist, lambda: self._for_channel(slot, self.board(table)))

    def _summary(self, slot: Slot) -> Want | None:
        table = slot.display.table
        if table.current is None or not (table.sheet or table.closure):
            return None
        return Want(
            edition="end" if table.closure else str(len(table.sheet)),
            gist=str(table.phase if table.phase == Phase.BETWEEN_ROUNDS else ""),
            page=lambda: self._for_channel(slot, summary_page(table, self._deadline(table))),
            notifies=True,
        )

    def _alert(self, display: Display) -> Want | None:
        table = display.table
        called = {
            seat: person.user_id
            for seat in _awaited(table)
            if (person := table.person_at(seat)) and person.user_id
            if self._needs_alert(display, person.key)
        }
        if not called:
            return None
        edition = " ".join(f"{table.seats[s].player}.{table.seats[s].summons}" for s in called)
        users = tuple(called.values())
        gist = "reminder" if table.reminded else ""
        return Want(edition, gist, lambda: alert_page(table, users, self._deadline(table)), True)

    def _needs_alert(self, display: Display, player: int) -> bool:
        if not display.table.people[player].hands_by_dm:
            return display.table.phase != Phase.LOBBY
        failing = display.slot(Kind.DM, player).failures >= _FAILURES_BEFORE_ALERT
        return failing or self._dms_closed(display, player)

    def _dms_closed(self, display: Display, player: int) -> bool:
        return self.clock.wall() < display.shown.closed_dms.get(player, 0)

    def _hand(self, slot: Slot) -> Want | None:
        display, table = slot.display, slot.display.table
        person = table.people.get(slot.player)
        seat = table.seat_of(person.user_id) if person and person.user_id else None
        if person is None or seat is None:
            return None
        if slot.kind == Kind.POPUP and not slot.has_token(self.clock.wall()):
            return None
        if slot.kind == Kind.DM and (
            not person.hands_by_dm or self._dms_closed(display, person.key)
        ):
            return None

        def page() -> Page:
            guild = self.client.get_guild(table.guild_id)
            where = table_link(table, guild.name if guild else None)
            hand = hand_page(
                table, seat, where, self._deadline(table), slot.layout.before(table.revision)
            )
            if slot.remark and hand.panel:
                hand = replace(hand, panel=replace(hand.panel, footer=slot.remark))
            if display.shut_out and table.closure != Closure.CHANNEL_GONE:
                hand = replace(hand, content=lines(hand.content, CHANNEL_LOST))
            return hand if person.pictures and not slot.as_text else hand.as_text()

        own_turn = _turn(table) if seat in _awaited(table) else None
        mood = (table.seats[seat].away, may_claim(table, seat), display.shut_out, person.pictures)
        return Want(
            edition=str(table.seats[seat].summons) if slot.kind == Kind.DM else "",
            gist=f"{table.phase} {table.round_number} {own_turn} {''.join(f'{m:d}' for m in mood)}",
            page=page,
            notifies=table.phase != Phase.LOBBY,
            revision=table.revision,
        )

    def _for_channel(self, slot: Slot, page: Page) -> Page:
        table = slot.display.table
        allowed = may_show_pictures(self.client, table.guild_id, table.channel_id)
        return page if allowed and not slot.as_text else page.as_text()

    def _deadline(self, table: Table) -> float | None:
        """The deadline that players are shown, in Unix time."""
        readings = [table.alarms[alarm] for alarm in _SHOWN_ALARMS if alarm in table.alarms]
        return readings[0] + self.clock.behind if readings else None


def _turn(table: Table) -> int | None:
    state = table.current.state if table.current else None
    return state.turn_number if state and state.turn is not None else None


def _awaited(table: Table) -> tuple[int, ...]:
    """The people for whom the table is waiting."""
    if table.phase in (Phase.BETWEEN_ROUNDS, Phase.CLOSED):
        return ()
    turn = table.current.state.turn if table.current else None
    return tuple(seat for seat in table.present if turn in (seat, None))
