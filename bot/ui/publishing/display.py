"""All the messages of one table, and what is known about reaching its channel and its people."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import discord
from pydantic import TypeAdapter, ValidationError

from bot.tables.deliveries import Delivery
from bot.tables.model import Phase, Table
from bot.tables.modes import mode_of, timing_of
from bot.tables.places import InChannel, LostChannel
from bot.ui.publishing.message import TOKEN_SECONDS, Message, MessageKind
from bot.ui.publishing.posted import Posted
from bot.ui.publishing.recovery import recover
from bot.ui.publishing.requests import Request
from bot.ui.tokens import Token
from bot.ui.trouble import Trouble

_CHANNEL_KINDS = (MessageKind.BOARD, MessageKind.ALERT, MessageKind.SUMMARY)
_UNTIL_THEY_ACT = 1e12
_DM_RETRY_SECONDS = 600
_STILL_AT_THE_BOTTOM = 300
"""Seconds after which a message may have been pushed out of sight by talk."""
_TRIES_IN_A_TURN = 8
_QUICK_TRIES = 50
_TRIES_FOR_A_CLOSED_TABLE = 300
"""About a day's worth."""


@dataclass(slots=True)
class Shown:
    """The part of a display that is stored."""

    version: int = 0
    """The table's version when every message was last up to date."""
    clock_behind: float = 0.0
    messages: dict[str, Posted] = field(default_factory=dict)
    closed_dms: dict[int, float] = field(default_factory=dict)
    """By player key: the Unix time until which no DM is tried."""

    def to_json(self) -> str:
        return _SHOWN.dump_json(self, exclude_defaults=True).decode()

    @staticmethod
    def from_json(text: str) -> "Shown":
        """If it cannot be read, the table's messages are simply posted again."""
        try:
            return _SHOWN.validate_json(text)
        except ValidationError:
            return Shown()


_SHOWN = TypeAdapter(Shown)


class Display:
    """Anything may read its fields. Only its methods write them."""

    def __init__(self, table: Table, stored: Shown | None = None) -> None:
        self.table = table
        self.shown = stored or Shown()
        self.catching_up = stored is not None
        """Loaded at the start, and untouched since."""
        self.shut_out = False
        """The channel refuses us. Nothing is sent there until there is a sign of change."""
        self._channel_gone = False
        self._messages: dict[str, Message] = {}
        self._hints: dict[int, Token] = {}
        self._standby: Token | None = None
        self._add_messages()
        if stored and stored.version != table.version:
            for message in self:
                message.on_restart()

    def __iter__(self) -> Iterator[Message]:
        return iter(list(self._messages.values()))

    @property
    def label(self) -> str:
        return f"table={self.table.id}"

    def get(self, kind: MessageKind, player: int = 0) -> Message:
        return self._messages[_name(kind, player)]

    def find(self, posted: discord.Message | None) -> Message | None:
        return next((m for m in self if posted and m.posted.message_id == posted.id), None)

    def channel_of(self, message: Message) -> int | None:
        if message.in_channel:
            return self.table.channel_id
        if message.dm_channel_id is None and (person := self.table.people.get(message.player)):
            return person.dm_channel_id
        return message.dm_channel_id

    def is_blocked(self, message: Message) -> bool:
        return message.in_channel and not self.has_channel

    def has_newer_popup(self, dm: Message) -> bool:
        """Whether its owner has asked for a private hand since this one was written."""
        popup = self._messages.get(_name(MessageKind.POPUP, dm.player))
        return popup is not None and popup.token_expires - TOKEN_SECONDS >= dm.written_at

    def is_left_behind(self, message: Message) -> bool:
        """Whether it is a popup whose owner has since pressed the hand in their DM."""
        dm = self._messages.get(_name(MessageKind.DM, message.player))
        is_popup = message.kind == MessageKind.POPUP
        return is_popup and dm is not None and dm.token_expires > message.token_expires

    def dms_closed(self, player: int, now: float) -> bool:
        return now < self.shown.closed_dms.get(player, 0)

    @property
    def has_channel(self) -> bool:
        return self.table.channel_id is not None and not self.shut_out

    @property
    def lost_channel(self) -> bool:
        return isinstance(self.table.place, InChannel | LostChannel) and not self.has_channel

    def takes_dms(self, player: int, now: float) -> bool:
        """With no channel in which to call someone to their turn, or to see their hand, it goes
        by DM whatever they prefer."""
        table = self.table
        needs_channel = table.format.clocked or table.guild_id is None
        only_way = needs_channel if table.in_dms else self.lost_channel
        wanted = table.people[player].hands_by_dm or only_way
        return wanted and not self.dms_closed(player, now)

    def delivery(self, now: float) -> Delivery:
        if self._channel_gone and self.table.channel_id:
            return Delivery.CHANNEL_GONE
        seats = [self.table.seats[seat] for seat in self.table.awaited]
        awaited = {seat.player: seat.notify_count for seat in seats if seat.player}
        alert = self.get(MessageKind.ALERT) if self.has_channel else None
        called = alert.posted.called.items() if alert else {}.items()
        uncalled = [key for key, count in awaited.items() if (key, count) not in called]
        if (
            (alert and alert.struggling)
            or any(self.get(MessageKind.DM, key).struggling for key in uncalled)
            or any(message.answer_failed for message in self if message.player in awaited)
        ):
            return Delivery.FAILING
        if not alert and not all(self.takes_dms(key, now) for key in awaited):
            return Delivery.NO_WAY_TO_CALL
        return Delivery.WORKING

    def on_restore(self) -> None:
        for message in self:
            # An earlier round's summary is as it was.
            if message.kind != MessageKind.SUMMARY or self.table.phase == Phase.BETWEEN_ROUNDS:
                message.on_restore()

    def mark_used(self) -> None:
        self.catching_up = False

    def on_change(self, table: Table, now: float) -> None:
        for player in self.table.people.keys() - table.people.keys():
            dm = self.get(MessageKind.DM, player)
            if channel_id := self.channel_of(dm):  # It has yet to be tidied.
                dm.set_dm_channel(channel_id)
        old, self.table = self.table, table
        self._add_messages()
        if table.round_number > old.round_number > 0 and self.has_channel:
            self._reuse_summary(str(old.round_number), now)
        new_turn = (old.turn_start_revision, old.phase) != (table.turn_start_revision, table.phase)
        for message in self:
            message.on_change(now, new_turn=new_turn)
        for seat, held in enumerate(table.seats):
            if held.player and (before := old.seat_of_key(held.player)) is not None:
                self._time_notification(seat, old.seats[before].notify_count, new_turn, now)
        while new_turn and self._hints:
            self._discard_hint(next(iter(self._hints)))

    def _reuse_summary(self, last_round: str, now: float) -> None:
        """A round's board goes below the summary of the one before. If Ready was pressed on that
        summary, the two messages change places, and so the board gets the token of that press."""
        board, summary = self.get(MessageKind.BOARD), self.get(MessageKind.SUMMARY)
        posts = board.posted, summary.posted  # One with no digest may be in the middle of an edit.
        settled = all(post.message_key == last_round and post.digest for post in posts)
        if settled and summary.has_token(now) and summary.age(now) < _STILL_AT_THE_BOTTOM:
            board.change_places(summary, str(self.table.round_number))

    def _time_notification(self, seat: int, count_before: int, new_turn: bool, now: float) -> None:
        """Only the start of a turn can wait. A reminder or a warning goes at once."""
        table = self.table
        dm, count = self.get(MessageKind.DM, table.key_at(seat)), table.seats[seat].notify_count
        to_move = table.phase == Phase.PLAYING and seat in table.awaited
        if count != count_before:
            up_to_date = dm.posted.message_key == str(count_before)
            dm.hold_notification(now, if_watched=new_turn and to_move and up_to_date)
        elif now < dm.notify_at and (not to_move or table.last_presser == seat):
            dm.mark_noticed(str(count))

    def on_press(
        self,
        player: int,
        token: Token,
        pressed: discord.Message | None,
        remark: str,
        now: float,
    ) -> Message:
        """Choose the message that answers a press: the DM, or else the person's popup."""
        closed = self.shown.closed_dms
        if token.interaction.context.dm_channel and player in closed:  # They may be open again.
            closed[player] = min(closed[player], now + _DM_RETRY_SECONDS)
        in_dm = pressed and not pressed.flags.ephemeral and self.takes_dms(player, now)
        message = self._ensure(MessageKind.DM if in_dm else MessageKind.POPUP, player)
        message.on_press(token, pressed, remark, now)
        dm, seat = self.get(MessageKind.DM, player), self.table.seat_of_key(player)
        if seat is not None and (dm.token is token or now < dm.notify_at):
            dm.mark_noticed(str(self.table.seats[seat].notify_count))
        return message

    def stand_by(self, player: int, reply: Token, now: float) -> None:
        self._standby = reply
        if not self.takes_dms(player, now):
            self._use_standby(player, now)

    def _use_standby(self, player: int, now: float) -> None:
        reply, self._standby = self._standby, None
        if reply and not reply.expired:
            self._ensure(MessageKind.POPUP, player).on_press(reply, None, "", now)

    def move_hint_to_hand(self, player: int, hint: str, *, in_dm: bool, now: float) -> None:
        """The tracked hint is deleted, unless there is no hand beside it to redraw."""
        dm, popup = self.get(MessageKind.DM, player), self._ensure(MessageKind.POPUP, player)
        if in_dm and dm.posted.message_id and self.takes_dms(player, now):
            beside = [dm, popup] if popup.has_token(now) else [dm]
        elif popup.has_token(now):
            beside = [popup]
        else:
            return
        until = now + mode_of(self.table.rules).hint_seconds
        for hand in (dm, popup):
            hand.show_hint(hint, until, at_once=any(hand is other for other in beside))
        self._discard_hint(player)

    def track_hint(self, player: int, reply: Token) -> None:
        """A hint stands below the hand, so it is deleted when the turn ends."""
        self._discard_hint(player)
        self._hints[player] = reply

    def try_channel_again(self) -> bool:
        """Whether anything had been held back."""
        as_text = [message for message in self if message.in_channel and message.as_text]
        for message in as_text:
            message.try_pictures_again()
        was_shut_out, self.shut_out = self.shut_out, False
        return was_shut_out or bool(as_text)

    def next_notification(self, now: float) -> float | None:
        """When someone who was taken to be watching their hand is to be notified after all."""
        return min((m.notify_at for m in self if m.notify_at > now), default=None)

    def mark_up_to_date(self, clock_behind: float, now: float) -> None:
        """While a notification is owed, a restart must find the display behind."""
        if (not self.shut_out or self.table.channel_id is None) and not self.next_notification(now):
            self.shown.version, self.shown.clock_behind = self.table.version, clock_behind

    def on_failure(self, message: Message, request: Request, trouble: Trouble, now: float) -> None:
        if recover(message, request, trouble, now, self._backoff(message)):
            return
        if message.in_channel:
            self.shut_out = True
            self._channel_gone |= trouble == Trouble.CHANNEL_GONE
        else:
            throttled = trouble == Trouble.DMS_THROTTLED
            until = now + _DM_RETRY_SECONDS if throttled else _UNTIL_THEY_ACT
            self.shown.closed_dms[message.player] = until
            message.give_up_dm()
            self._use_standby(message.player, now)

    def _backoff(self, message: Message) -> float | None:
        if self.table.closure and message.failures > _TRIES_FOR_A_CLOSED_TABLE:
            return None
        waits = [message.next_backoff]
        if not self.table.closure and message.failures < _QUICK_TRIES:
            # The hand should arrive while there is still time to play it.
            waits.append(timing_of(self.table.options).turn // _TRIES_IN_A_TURN)
        return float(min(waits))

    def _discard_hint(self, player: int) -> None:
        if (hint := self._hints.pop(player, None)) and not hint.expired:
            self._ensure(MessageKind.POPUP, player).discard_reply(hint)

    def _add_messages(self) -> None:
        for kind in _CHANNEL_KINDS if self.table.channel_id else ():
            self._ensure(kind, 0)
        for player in self.table.people:
            self._ensure(MessageKind.DM, player)

    def _ensure(self, kind: MessageKind, player: int) -> Message:
        name = _name(kind, player)
        if name not in self._messages:
            stored = {} if kind == MessageKind.POPUP else self.shown.messages
            self._messages[name] = Message(kind, player, stored.setdefault(name, Posted()))
        return self._messages[name]


def _name(kind: MessageKind, player: int) -> str:
    return f"{kind}:{player}" if player else str(kind)
