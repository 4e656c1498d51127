"""One message that is kept up to date, and every way in which its state changes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

import discord

from bot.tables.model import Phase
from bot.ui.components import all_lasting
from bot.ui.pages import Page
from bot.ui.publishing.posted import Layout, Posted
from bot.ui.tokens import Token

TOKEN_SECONDS = 14 * 60
"""Discord gives 15 minutes."""
WATCHING_SECONDS = 60
"""Someone who pressed their hand so lately is taken to be looking at it."""
TO_ACT_SECONDS = 8
"""If they have not acted so soon after it shows their turn, they are notified after all."""
_MOST_FRESH_STARTS = 3
_MOST_STALE_REPLIES = 4
"""Someone who asks for hands faster than old ones can be deleted keeps the oldest."""
_REMARK_SECONDS = 4
_PICTURE_RETRY_SECONDS = 300
_LONGEST_BACKOFF = 300


class MessageKind(StrEnum):
    BOARD = "board"
    ALERT = "alert"
    """The call to play, in the channel, for people whose hand is not in their DMs."""
    SUMMARY = "summary"
    DM = "dm"
    POPUP = "popup"
    """A hand that only an interaction's token can reach, such as the answer to My hand."""


@dataclass(frozen=True, slots=True)
class Desired:
    """What a message should show."""

    message_key: str
    """When this changes, a new message is sent. Otherwise the old one is edited."""
    urgent_key: str
    """When this changes, the edit does not wait."""
    page: Callable[[], Page]
    notifies: bool = False
    silent: bool = False
    worth_keeping: bool = False
    """Its words stay when a newer DM takes its place, as a round's result does."""
    revision: int | None = None
    """Given for a hand whose buttons must keep their places from one revision to the next."""
    calls: Mapping[int, int] = field(default_factory=dict)
    """By player key: the notifications that sending this would deliver."""


@dataclass(slots=True, eq=False, repr=False)
class Message:
    """Anything may read these fields. Only the methods below write them."""

    kind: MessageKind
    player: int = 0
    """The key of the person whose hand this is."""
    posted: Posted = field(default_factory=Posted)
    token: Token | None = None
    token_expires: float = 0.0
    last_retired: tuple[int, Token] | None = None
    """One of `posted.retiring`, with a token that can tidy it."""
    notify_at: float = 0.0
    """Until then, this hand is edited where a new one would be sent."""
    stale_replies: list[Token] = field(default_factory=list)
    """Private answers to be deleted, such as the popup before this one."""
    pressed: bool = False
    """Its owner is waiting for the redraw, which must be made even if nothing has changed."""
    remark: str = ""
    """A word about its owner's last press, for the foot of the hand."""
    remark_until: float = 0.0
    hint: str = ""
    """The coach's advice, until the turn ends or the first change after `hint_until`."""
    hint_until: float = 0.0
    dm_channel_id: int | None = None
    """None while the person's stored one will do; 0 if that has proved wrong."""
    layout: Layout = field(default_factory=Layout)
    kept_pages: dict[int, Page] = field(default_factory=dict)
    """By message id: what to leave of a DM that is worth keeping."""
    as_text: bool = False
    pictures_refused_at: float | None = None
    """Set while they are refused time after time."""
    written_at: float = 0.0
    behind_since: float = 0.0
    """When the table first changed after this message was last written."""
    failures: int = 0
    """Passing failures in a row."""
    slow: bool = False
    """It waits for an overloaded bot, or has been in flight so long that it is being retried."""
    answer_failed: bool = False
    not_before: float = 0.0
    fresh_starts: int = 0
    """Times that it has been given up and sent again since it was last up to date."""
    maybe_sent: bool = False
    """An earlier try at the next send may have got through."""

    @property
    def in_channel(self) -> bool:
        return self.kind not in (MessageKind.DM, MessageKind.POPUP)

    @property
    def needs_tidying(self) -> bool:
        return bool(self.posted.retiring or self.stale_replies)

    @property
    def struggling(self) -> bool:
        return self.slow or self.failures > 0

    def has_token(self, now: float) -> bool:
        return self.token is not None and now < self.token_expires

    def age(self, now: float) -> float:
        return now - discord.utils.snowflake_time(self.posted.message_id or 0).timestamp()

    # What people and tables do.

    def on_press(
        self, token: Token, pressed: discord.Message | None, remark: str, now: float
    ) -> None:
        """`pressed` is None if the token's own answer is to be the hand."""
        if self.kind == MessageKind.POPUP:
            self._move_popup_to(pressed)
        if pressed and pressed.id != self.posted.message_id:  # A DM that has been replaced.
            self.posted.retiring.append(pressed.id)
            self.last_retired = (pressed.id, token)
        else:
            self.take_token(token, now)
        self.pressed, self.not_before = True, 0.0
        self.remark, self.remark_until = remark, now + _REMARK_SECONDS

    def show_hint(self, hint: str, until: float, *, at_once: bool) -> None:
        self.hint, self.hint_until = hint, until
        if at_once:
            self.pressed, self.not_before = True, 0.0

    def hold_notification(self, now: float, *, if_watched: bool) -> None:
        pressed_at = self.token_expires - TOKEN_SECONDS
        watched = self.token is not None and now < pressed_at + WATCHING_SECONDS
        self.notify_at = now + TO_ACT_SECONDS if watched and if_watched else 0.0

    def mark_noticed(self, message_key: str) -> None:
        """This hand stands in for the new one that would have had that key."""
        self.posted.message_key, self.notify_at = message_key, 0.0

    def take_token(self, token: Token, now: float) -> None:
        token.interaction.message = None  # Most of its memory, and it is kept for minutes.
        self.token, self.token_expires = token, now + TOKEN_SECONDS

    def on_change(self, now: float, *, new_turn: bool) -> None:
        if self.behind_since <= self.written_at:
            self.behind_since = now
        if new_turn or now >= self.remark_until:
            self.remark = ""
        if new_turn or now >= self.hint_until:
            self.hint = ""
        # One refused picture says little about the next. After two in a row, wait a while.
        refused_at = self.pictures_refused_at
        if self.as_text and (now > refused_at + _PICTURE_RETRY_SECONDS if refused_at else new_turn):
            self.as_text, self.pictures_refused_at = False, refused_at or now

    def on_restart(self) -> None:
        self.maybe_sent = True

    def on_restore(self) -> None:
        """It may show a later state, or be gone, and its people may have stopped looking."""
        self.posted.called.clear()
        self.send_again()
        self.on_restart()

    def discard_reply(self, reply: Token) -> None:
        self.stale_replies = [*self.stale_replies, reply][-_MOST_STALE_REPLIES:]

    def drop_token(self) -> None:
        self.token = self.last_retired = None

    def try_pictures_again(self) -> None:
        self.as_text = False

    def send_again(self) -> None:
        """The old message stays until the new one is there."""
        self.posted.reposts += 1
        self.posted.message_key, self.not_before, self.notify_at = "", 0.0, 0.0

    def change_places(self, other: "Message", message_key: str) -> None:
        """Each takes over the other's post. This one's stands in for a new one with that key."""
        mine, theirs = self.posted, other.posted
        mine.message_id, theirs.message_id = theirs.message_id, mine.message_id
        self.token, other.token = other.token, self.token
        self.token_expires, other.token_expires = other.token_expires, self.token_expires
        mine.message_key, mine.digest, theirs.digest = message_key, "", ""

    def withdraw(self) -> None:
        """There should be no such message now."""
        self.posted.reposts += self.posted.message_id is not None
        self._retire()

    # How requests go.

    def set_dm_channel(self, channel_id: int) -> None:
        self.dm_channel_id = channel_id

    def mark_sent(self, message_id: int, desired: Desired, page: Page) -> None:
        self._retire()
        posted = self.posted
        posted.message_id, posted.message_key, self.pressed = message_id, desired.message_key, False
        # A quick press can come before this answer does, and look like one on an old hand.
        posted.retiring = [old for old in dict.fromkeys(posted.retiring) if old != message_id]
        posted.called.update(desired.calls)
        self._mark_shown(desired, page)
        if self.maybe_sent:  # That first message may show an older state.
            self.maybe_sent, posted.digest = False, ""

    def mark_editing(self) -> None:
        self.pressed, self.posted.digest = False, ""

    def mark_edited(self, token: Token | None, desired: Desired, page: Page) -> None:
        if self.kind != MessageKind.POPUP or self.token is token:
            self._mark_shown(desired, page)

    def mark_tidied(self, old: int | Token) -> None:
        if self.last_retired and self.last_retired[0] == old:
            self.last_retired = None
        self.posted.retiring = [other for other in self.posted.retiring if other != old]
        self.stale_replies = [other for other in self.stale_replies if other is not old]

    def on_success(self, written_at: float | None) -> None:
        self.failures, self.written_at = 0, written_at or self.written_at
        self.slow = self.answer_failed = False

    def mark_slow(self, *, answering: bool) -> None:
        self.slow, self.answer_failed = True, self.answer_failed or answering

    def mark_settled(self, desired: Desired | None) -> None:
        self.posted.retiring.clear()  # Any that are left are in a DM that cannot be reached.
        if desired:
            self.posted.urgent_key = desired.urgent_key

    def mark_up_to_date(self) -> None:
        self.failures = self.fresh_starts = 0
        self.slow = self.answer_failed = False

    # Ways on from a failure.

    @property
    def next_backoff(self) -> float:
        """The seconds to wait if the request in flight fails. They double with each failure."""
        return min(2.0 ** min(self.failures + 1, 10), _LONGEST_BACKOFF)

    def back_off(self, until: float, *, maybe_sent: bool, answering: bool) -> None:
        self.failures, self.not_before = self.failures + 1, until
        self.maybe_sent |= maybe_sent
        self.answer_failed |= answering

    def fall_back_to_text(self, now: float) -> None:
        self.as_text, self.pictures_refused_at = True, self.pictures_refused_at and now

    def drop_dead_token(self, token: Token) -> None:
        if self.last_retired and self.last_retired[1] is token:
            self.last_retired = None
        else:
            self.token, self.pressed = None if self.token is token else self.token, True

    @property
    def may_start_afresh(self) -> bool:
        return self.fresh_starts < _MOST_FRESH_STARTS

    def start_afresh(self, *, in_new_dm: bool = False) -> None:
        self.fresh_starts += 1
        self._retire()
        self.send_again()
        if in_new_dm:
            self.posted.retiring.clear()
            self.dm_channel_id = 0

    def give_up_dm(self) -> None:
        self._retire()
        self.send_again()
        self.posted.retiring.clear()
        self.failures, self.as_text = 0, False

    def _mark_shown(self, desired: Desired, page: Page) -> None:
        posted = self.posted
        posted.urgent_key, posted.digest = desired.urgent_key, page.digest
        posted.has_controls = not all_lasting(page.rows)
        self.kept_pages = {id_: p for id_, p in self.kept_pages.items() if id_ in posted.retiring}
        if desired.worth_keeping and posted.message_id:
            words = page.as_text() if page.picture else page  # Tidying uploads nothing.
            self.kept_pages[posted.message_id] = replace(words.without_clocks(), rows=())
        if not self.as_text:
            self.pictures_refused_at = None
        if desired.revision is not None:
            self.layout = Layout(desired.revision, page.rows, self.layout.before(desired.revision))

    def _retire(self) -> None:
        """Give up the message. If it would mislead, it is tidied away."""
        posted = self.posted
        misleads = {
            MessageKind.DM: posted.has_controls,
            MessageKind.POPUP: False,
            # It promises a deal. The key may go on to name a language.
            MessageKind.SUMMARY: posted.urgent_key.startswith(Phase.BETWEEN_ROUNDS),
        }
        if posted.message_id and misleads.get(self.kind, True):
            posted.retiring.append(posted.message_id)
            self.last_retired = (posted.message_id, self.token) if self.token else None
        posted.message_id, self.token = None, None

    def _move_popup_to(self, pressed: discord.Message | None) -> None:
        """A person has one popup, so the one before is deleted."""
        origin = pressed.interaction_metadata if pressed else None
        same = pressed is not None and pressed.id == self.posted.message_id
        if self.token and not (same or (origin and origin.id == self.token.interaction.id)):
            self.discard_reply(self.token)
        self.posted.message_id = pressed.id if pressed else None
