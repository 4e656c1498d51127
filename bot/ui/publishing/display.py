"""Which messages show a table, and what each of them shows now."""

from dataclasses import dataclass, field
from enum import StrEnum

import discord
from pydantic import TypeAdapter, ValidationError

from bot.tables.model import Phase, Table
from bot.ui.controls import Row


class Kind(StrEnum):
    BOARD = "board"
    ALERT = "alert"
    """The call to play, in the channel, for people whose hand is not in their DMs."""
    SUMMARY = "summary"
    DM = "dm"
    POPUP = "popup"
    """A hand that only an interaction's token can reach, such as the answer to My hand."""


@dataclass(slots=True)
class Posted:
    """The part of a slot that is stored."""

    message_id: int | None = None
    edition: str = ""
    """When the wanted edition differs, a new message is sent; otherwise this one is edited."""
    gist: str = ""
    """When the wanted gist differs, the edit is urgent."""
    digest: str = ""
    has_controls: bool = False
    reposts: int = 0
    retiring: list[int] = field(default_factory=list)
    """Older messages, yet to be deleted or to lose their controls."""


@dataclass(slots=True)
class Shown:
    """The part of a display that is stored."""

    version: int = 0
    """The table's version when every message was last in step."""
    clock_behind: float = 0.0
    messages: dict[str, Posted] = field(default_factory=dict)
    closed_dms: dict[int, float] = field(default_factory=dict)
    """By player key: the Unix time until which no DM is tried."""


@dataclass(frozen=True, slots=True, repr=False)
class Layout:
    """The controls on a Speed Kings hand, which the next ones should barely disturb."""

    revision: int = -1
    rows: tuple[Row, ...] = ()
    earlier: tuple[Row, ...] = ()

    def before(self, revision: int) -> tuple[Row, ...]:
        """The same for a revision however often it is drawn, or each redraw would cause another."""
        return self.earlier if revision == self.revision else self.rows


@dataclass(slots=True, eq=False, repr=False)
class Slot:
    """One message's place. It has one writer, which makes one request at a time."""

    display: "Display"
    kind: Kind
    player: int
    """The key of the person whose hand this is; 0 for the channel's messages."""
    posted: Posted
    token: discord.Interaction | None = None
    """An interaction on this message. Edits through it are outside the global rate limit."""
    token_expires: float = 0.0
    litter: list[discord.Interaction] = field(default_factory=list)
    """Private answers that are out of date, such as the popup before this one, to be deleted."""
    pressed: bool = False
    """Its owner is waiting for the redraw, which must be made even if nothing has changed."""
    remark: str = ""
    """A word about its owner's last press, for the foot of the hand."""
    dm_channel_id: int | None = None
    layout: Layout = field(default_factory=Layout)
    picture: int | None = None
    """A checksum of the PNG that the message has."""
    written_at: float = 0.0
    writing: bool = False
    marked_meanwhile: bool = False
    failures: int = 0
    """Passing failures in a row."""
    fresh_starts: int = 0
    """Times that the message or its DM has been given up since the slot was last in step."""
    not_before: float = 0.0
    as_text: bool = False
    unsure: bool = False
    """An earlier try at the next send may have got through."""

    @property
    def in_channel(self) -> bool:
        return self.kind not in (Kind.DM, Kind.POPUP)

    def has_token(self, now: float) -> bool:
        return self.token is not None and now < self.token_expires

    def drop_token(self) -> None:
        self.token = None

    def retire(self) -> None:
        """Give up the message, leaving it to be tidied away."""
        posted = self.posted
        misleads = {
            Kind.DM: posted.has_controls,
            Kind.POPUP: False,
            Kind.SUMMARY: posted.gist == Phase.BETWEEN_ROUNDS,  # It promises another deal.
        }
        if posted.message_id and misleads.get(self.kind, True):
            posted.retiring.append(posted.message_id)
        posted.message_id, self.token, self.picture = None, None, None

    def repost(self) -> None:
        self.retire()
        self.posted.reposts += 1  # Discord refuses the nonce of a deleted message.
        self.posted.edition = ""

    def move_popup_to(self, message: discord.Message | None) -> None:
        """A person has one popup: this message or, if None, the answer about to be given."""
        origin = message.interaction_metadata if message else None
        same = message is not None and message.id == self.posted.message_id
        if self.token and not (same or (origin and origin.id == self.token.id)):
            self.litter.append(self.token)
        if not same:
            self.posted.message_id, self.picture = message.id if message else None, None


@dataclass(slots=True, eq=False, repr=False)
class Display:
    table: Table
    shown: Shown
    slots: dict[str, Slot] = field(default_factory=dict)
    pending: set[Slot] = field(default_factory=set)
    shut_out: bool = False
    """The channel refuses us. Nothing is sent there until there is a sign of change."""
    catching_up: bool = False
    """Loaded at the start, and untouched since."""
    hints: dict[int, discord.Interaction] = field(default_factory=dict)
    """By player key: the answer that holds their hint for this turn."""

    def slot(self, kind: Kind, player: int = 0) -> Slot:
        name = f"{kind}:{player}" if player else str(kind)
        if name not in self.slots:
            stored = kind != Kind.POPUP
            posted = self.shown.messages.setdefault(name, Posted()) if stored else Posted()
            self.slots[name] = Slot(self, kind, player, posted)
        return self.slots[name]

    def forget_turn(self) -> None:
        """Remarks and hints are about a turn that is now over."""
        for slot in self.slots.values():
            slot.remark = ""
            slot.as_text &= slot.in_channel  # One refused picture says little about the next.
        while self.hints:
            player, hint = self.hints.popitem()
            if not hint.is_expired():
                self.slot(Kind.POPUP, player).litter.append(hint)

    def all_slots(self) -> list[Slot]:
        for kind in (Kind.BOARD, Kind.ALERT, Kind.SUMMARY):
            self.slot(kind)
        for player in self.table.people:
            self.slot(Kind.DM, player)
        return list(self.slots.values())


_SHOWN = TypeAdapter(Shown)


def shown_to_json(shown: Shown) -> str:
    return _SHOWN.dump_json(shown, exclude_defaults=True).decode()


def shown_from_json(text: str) -> Shown:
    """If it cannot be read, the table's messages are simply posted again."""
    try:
        return _SHOWN.validate_json(text)
    except ValidationError:
        return Shown()
