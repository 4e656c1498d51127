"""How soon a message is redrawn. Discord allows 50 requests a second, so most redraws can wait."""

from bot.tables.model import Phase, Table
from bot.tables.modes import mode_of
from bot.ui.publishing.display import Display
from bot.ui.publishing.message import Desired, Message, MessageKind
from bot.ui.publishing.requests import needs_sending

_PAUSE = 1.75
"""A player who presses faster than this is still in the middle of something."""
_BOARD_LAG, _BOARD_LAG_BY_TOKEN = 4.0, 3.0
"""The longest that a move waits to be shown on the board, for such a player to pause."""
_TYPING_PAUSE = 15.0
"""Each typed move is answered with a hand, so the one in the DM can wait for the typist to stop."""
_COMPUTER_WAIT = 0.75
_MOVE_GAP_BY_TOKEN = 0.35
_MOVE_GAP = 1.25
"""A channel takes about five edits in five seconds."""
_OLD_MESSAGE = 3500.0
_OLD_MESSAGE_GAP = 2.0
"""Once a message is an hour old, its channel takes three edits in six seconds."""


def due(
    display: Display, message: Message, desired: Desired | None, now: float, *, busy: bool = False
) -> float | None:
    """When to look at this message, or None if it can stay as it is until the table moves again.

    `busy` says that pictures are queuing for the processor.
    """
    if display.is_blocked(message):
        return None
    table, when = display.table, _earliest_useful(display, message, desired, now, busy)
    if when is None:
        return None
    if _computer_is_about_to_move(table):
        when = max(when, now + _COMPUTER_WAIT)  # One redraw can then show both turns.
    if desired and _edits_old_message(message, desired, now):
        when = max(when, message.written_at + _OLD_MESSAGE_GAP)
    return max(when, message.not_before)


def _earliest_useful(
    display: Display, message: Message, desired: Desired | None, now: float, busy: bool
) -> float | None:
    table, posted = display.table, message.posted
    playing = table.phase == Phase.PLAYING
    if message.needs_tidying:
        return now
    if desired is None:
        return now if posted.message_id else None
    if busy and playing and not message.pressed and display.is_left_behind(message):
        return None
    keys = (desired.message_key, desired.urgent_key)
    if message.pressed or keys != (posted.message_key, posted.urgent_key):
        return now
    if message.kind == MessageKind.ALERT or (message.kind == MessageKind.SUMMARY and playing):
        return None
    by_token = message.has_token(now)
    if mode_of(table.rules).shows_every_move:
        return max(now, message.written_at + (_MOVE_GAP_BY_TOKEN if by_token else _MOVE_GAP))
    if message.in_channel:
        longest = _BOARD_LAG_BY_TOKEN if by_token else _BOARD_LAG
        latest = message.behind_since + longest
        return max(now, latest if busy else min(now + _PAUSE, latest))
    if not posted.digest:
        return now
    if playing and any(table.seats[seat].player == message.player for seat in table.awaited):
        pause = _TYPING_PAUSE if display.has_newer_popup(message) else _PAUSE
        return now if by_token else now + pause
    # Someone who is waiting sees each finished turn, if that costs no request and delays nobody.
    between_turns = table.revision == table.turn_start_revision or not playing
    return now if by_token and between_turns and not busy else None


def _computer_is_about_to_move(table: Table) -> bool:
    thinking = any(seat.moves_at is not None for seat in table.seats)
    return thinking and not mode_of(table.rules).shows_every_move


def _edits_old_message(message: Message, desired: Desired, now: float) -> bool:
    if not message.posted.message_id or needs_sending(message, desired) or message.has_token(now):
        return False
    return message.age(now) > _OLD_MESSAGE
