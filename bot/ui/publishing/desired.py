"""What each of a table's messages should show. Nothing here changes anything."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from bot.tables.absence import lately_replaced, may_claim
from bot.tables.lobby import held_for
from bot.tables.model import Alarm, Closure, Phase, Table
from bot.tables.modes import mode_of
from bot.tables.modes.speed import idle_until
from bot.tables.notices import lobby_notice
from bot.tables.pauses import asking, awaited_by_pause
from bot.text.hand import table_link
from bot.text.language import ENGLISH, _, language_for, use_language
from bot.text.panel import lines
from bot.ui.pages import Page
from bot.ui.publishing.display import Display
from bot.ui.publishing.message import Desired, Message, MessageKind
from bot.ui.screens.hand import hand_page
from bot.ui.screens.lobby import lobby_dm_page
from bot.ui.screens.public import alert_page, summary_page, table_page

_SHOWN_ALARMS = (Alarm.TIMEOUT, Alarm.DEAL, Alarm.GO, Alarm.NEXT_ROUND, Alarm.EXPIRE)
_FAILURES_BEFORE_ALERT = 2
_REMOVED, _HELD, _CLOSED = -1, -2, -3
"""Stand for a seat's notification count, for people who have no seat, or no lobby any more."""


@dataclass(frozen=True, slots=True)
class Surroundings:
    """All that a table's messages depend on, besides the table and their own state."""

    now: float
    clock_behind: float = 0.0
    server_name: str | None = None
    server_locale: str | None = None
    pictures_allowed: Callable[[], bool] = lambda: True
    locales: Mapping[int, str | None] = field(default_factory=dict)
    """Each person's language, by key."""

    def deadline(self, table: Table) -> float | None:
        """The deadline that players are shown, in Unix time."""
        readings = [table.alarms[alarm] for alarm in _SHOWN_ALARMS if alarm in table.alarms]
        return readings[0] + self.clock_behind if readings else None

    def idle_deadline(self, table: Table, seat: int) -> float | None:
        reading = idle_until(table.seats[seat].idle)
        return reading + self.clock_behind if math.isfinite(reading) else None


def desired_for(display: Display, message: Message, around: Surroundings) -> Desired | None:
    """None if there should be no such message. A change of language shows at once."""
    desired = _content(display, message, around)
    locale = around.server_locale if message.in_channel else around.locales.get(message.player)
    if desired is None or (language := language_for(locale)) is ENGLISH:
        return desired
    return replace(desired, urgent_key=f"{desired.urgent_key} {language.code}")


def _content(display: Display, message: Message, around: Surroundings) -> Desired | None:
    match message.kind:
        case MessageKind.BOARD:
            return _board(display.table, message, around)
        case MessageKind.SUMMARY:
            return _summary(display.table, message, around)
        case MessageKind.ALERT:
            return _alert(display, message, around)
    return _hand(display, message, around)


def _board(table: Table, message: Message, around: Surroundings) -> Desired:
    """A rematch's lobby calls its people itself, so that their Join brings a token for it."""
    in_play = f"{table.phase} {_turn(table)} {table.present} {_pausing(table)}"
    held = _held(table)
    new = {key: _HELD for key in held if key not in message.posted.called}

    def page() -> Page:
        board = table_page(table, around.deadline(table))
        if not held:
            return board
        call = alert_page(table, held, new, None)
        return replace(board, content=call.content, ping=call.ping)

    return Desired(
        # Each round brings the board down, below the summary of the round before.
        message_key=str(max(table.round_number, 1)),
        urgent_key=f"lobby {table.version}" if table.phase == Phase.LOBBY else in_play,
        page=_for_channel(message, around, page),
        calls=new,
    )


def _held(table: Table) -> list[int]:
    """The keys of those who may be pinged about a seat that is kept for them."""
    in_lobby = table.phase == Phase.LOBBY
    return [key for key in held_for(table) if table.people[key].invitations] if in_lobby else []


def _summary(table: Table, message: Message, around: Surroundings) -> Desired | None:
    if table.current is None or not (table.sheet or table.closure):
        return None
    return Desired(
        message_key="end" if table.closure else str(len(table.sheet)),
        urgent_key=str(table.phase if table.phase == Phase.BETWEEN_ROUNDS else ""),
        page=_for_channel(message, around, lambda: summary_page(table, around.deadline(table))),
        notifies=True,
    )


def _alert(display: Display, message: Message, around: Surroundings) -> Desired | None:
    """A new one is sent only for someone who has not had this notification, and pings only them."""
    table, posted = display.table, message.posted
    calls = {
        key: number
        for key, number in _notifications(table).items()
        if _needs_alert(display, key, around.now)
    }
    if not calls:
        return None
    new = {key: number for key, number in calls.items() if posted.called.get(key) != number}
    deadline, lobby_version = around.deadline(table), table.phase == Phase.LOBBY and table.version
    clock = table.reminded and deadline
    return Desired(
        message_key=" ".join(f"{key}.{n}" for key, n in new.items()) or posted.message_key,
        urgent_key=f"{list(calls)} {clock} {_pausing(table)} {lobby_version}",
        page=_for_channel(message, around, lambda: alert_page(table, calls, new, deadline)),
        notifies=not table.closure,
        silent=table.closed_undealt,
        calls=new,
    )


def _notifications(table: Table) -> dict[int, int]:
    """By player key, the number of the latest notification for each person who should have one."""
    awaited = () if table.paused else table.awaited
    seats = (
        table.seats[seat] for seat in (*awaited, *awaited_by_pause(table), *lately_replaced(table))
    )
    numbers = {seat.player: seat.notify_count for seat in seats if seat.player}
    if table.phase == Phase.LOBBY:
        numbers |= dict.fromkeys(table.removed, _REMOVED)
    elif table.closed_undealt:
        numbers = dict.fromkeys(map(table.key_at, table.present), _CLOSED)
    return {key: number for key, number in numbers.items() if table.people[key].user_id}


def _needs_alert(display: Display, player: int, now: float) -> bool:
    table = display.table
    if not table.people[player].hands_by_dm:
        return table.phase != Phase.LOBBY or lobby_notice(table, player) is not None
    failing = display.get(MessageKind.DM, player).failures >= _FAILURES_BEFORE_ALERT
    return failing or display.dms_closed(player, now)


def _hand(display: Display, message: Message, around: Surroundings) -> Desired | None:
    table, is_dm = display.table, message.kind == MessageKind.DM
    person, seat = table.people.get(message.player), table.seat_of_key(message.player)
    if person is None or person.user_id is None or table.closure == Closure.UNTOUCHED:
        return None
    if not (display.takes_dms(person.key, around.now) if is_dm else message.has_token(around.now)):
        return None

    def page() -> Page:
        with use_language(around.locales.get(person.key)):
            where = table_link(table, around.server_name)
            if seat is None or table.current is None:
                own = lobby_dm_page(table, person.key, where)
            else:
                own = hand_page(
                    table,
                    seat,
                    where,
                    around.deadline(table),
                    before=message.layout.before(table.revision),
                    idle_deadline=around.idle_deadline(table, seat),
                    remark=message.remark,
                    hint=message.hint,
                    in_words=message.as_text or not person.pictures,
                )
            if display.lost_channel and not table.closure:
                lost = _("⚠ I cannot post in the table's channel just now. The game goes on here.")
                own = replace(own, content=lines(own.content, lost))
        return own if person.pictures and not message.as_text else own.as_text()

    if seat is None:
        return Desired("removed", "", page) if is_dm and person.key in table.removed else None
    if table.closed_undealt:
        return Desired("closed", "", page, silent=True)
    own_turn = _turn(table) if seat in table.awaited else None
    held = table.seats[seat]
    flags = (
        may_claim(table, seat),
        not display.lost_channel,
        person.pictures,
        held.idle.warned,
        _pausing(table),
    )
    notice = table.phase == Phase.LOBBY and lobby_notice(table, person.key)
    key = message.posted.message_key if around.now < message.notify_at else str(held.notify_count)
    return Desired(
        message_key=key if is_dm else "",
        urgent_key=f"{table.phase} {table.round_number} {own_turn} {flags} {notice or held.away}"
        + _last_lap(table),
        page=page,
        notifies=table.phase != Phase.LOBBY,
        revision=table.revision if mode_of(table.rules).fixed_buttons else None,
        worth_keeping=table.phase == Phase.BETWEEN_ROUNDS and not held.away,
    )


def superseded(message: Message, around: Surroundings) -> Page:
    """What is left of a DM once it is given up: no control, and no clock."""
    with use_language(around.locales.get(message.player)):
        return Page("-# " + _("This message is out of date."))


def _for_channel(
    message: Message, around: Surroundings, compose: Callable[[], Page]
) -> Callable[[], Page]:
    def page() -> Page:
        with use_language(around.server_locale):
            whole = compose()
            return whole if around.pictures_allowed() and not message.as_text else whole.as_text()

    return page


def _pausing(table: Table) -> str:
    return f"{table.pause or ''}{asking(table) or ''}"


def _last_lap(table: Table) -> str:
    """In a last lap even a waiting hand shows each turn."""
    return f" {_turn(table)}" if 0 in table.hand_sizes and _turn(table) else ""


def _turn(table: Table) -> int | None:
    state = table.current.state if table.current else None
    return state.turn_number if state and state.turn is not None else None
