"""How soon a message is redrawn. Discord allows 50 requests a second, so most redraws can wait."""

import discord

from bot.tables.model import Phase, Table
from bot.ui.publishing.display import Kind, Slot
from bot.ui.publishing.wants import Want

_PAUSE = 1.25
"""A player who presses faster than this is still in the middle of something."""
_BOARD_LAG = 8.0
"""The longest that the board waits for such a player to pause."""
_COMPUTER_WAIT = 0.75
_SPEED_GAP_BY_TOKEN = 0.35
_SPEED_GAP = 1.25
"""A channel takes about five edits in five seconds."""
_OLD_MESSAGE = 3500.0
_OLD_MESSAGE_GAP = 2.0
"""Once a message is an hour old, its channel takes three edits in six seconds."""


def due(slot: Slot, want: Want | None, now: float) -> float | None:
    """When to look at this slot, or None if it can stay as it is until the table moves again."""
    when = _earliest_useful(slot, want, now)
    if when is None:
        return None
    if _computer_is_thinking(slot.display.table):
        # Its move will follow at once, and one redraw can then show both.
        when = max(when, now + _COMPUTER_WAIT)
    if _edits_old_message(slot, want, now):
        when = max(when, slot.written_at + _OLD_MESSAGE_GAP)
    return max(when, slot.not_before)


def _earliest_useful(slot: Slot, want: Want | None, now: float) -> float | None:
    posted, table = slot.posted, slot.display.table
    if slot.in_channel and slot.display.shut_out:
        return None
    if posted.retiring or slot.litter:
        return now
    if want is None:
        return now if posted.message_id else None
    if slot.pressed or want.edition != posted.edition or want.gist != posted.gist:
        return now
    if slot.kind == Kind.ALERT or (slot.kind == Kind.SUMMARY and table.phase == Phase.PLAYING):
        return None
    by_token = slot.has_token(now)
    if table.rules.speed:
        return max(now, slot.written_at + (_SPEED_GAP_BY_TOKEN if by_token else _SPEED_GAP))
    if slot.in_channel:
        return max(now, min(now + _PAUSE, slot.written_at + _BOARD_LAG))
    if not posted.digest:
        return now
    if table.phase == Phase.PLAYING and _is_turn_of(table, slot.player):
        return now if by_token else now + _PAUSE
    # Someone who is waiting sees each finished turn, if that costs no request.
    between_turns = table.revision == table.floor or table.phase != Phase.PLAYING
    return now if by_token and between_turns else None


def _is_turn_of(table: Table, player: int) -> bool:
    turn = table.round.state.turn
    return turn is not None and table.seats[turn].player == player


def _computer_is_thinking(table: Table) -> bool:
    return not table.rules.speed and any(seat.moves_at is not None for seat in table.seats)


def _edits_old_message(slot: Slot, want: Want | None, now: float) -> bool:
    posted = slot.posted
    if not (want and posted.message_id and want.edition == posted.edition) or slot.has_token(now):
        return False
    return now - discord.utils.snowflake_time(posted.message_id).timestamp() > _OLD_MESSAGE
