"""The next single request that brings a message closer to what it should show. Changes nothing."""

import hashlib
from dataclasses import dataclass

from bot.ui.pages import Page
from bot.ui.publishing.message import Desired, Message, MessageKind
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.tokens import Token


@dataclass(frozen=True, slots=True)
class Address:
    """Where a message goes."""

    channel_id: int | None
    """None for a DM that has yet to be opened."""
    user_id: int | None
    scope: tuple[object, ...]
    """What keeps its nonces apart from those of every other table."""


@dataclass(frozen=True, slots=True)
class OpenDm:
    user_id: int
    priority: Priority | None = None
    """The sender waits for the rate limit itself, once the DMs ahead of this one are open."""


@dataclass(frozen=True, slots=True)
class Send:
    priority: Priority | None
    channel_id: int
    desired: Desired
    nonce: str
    """Discord answers a repeated nonce with the first message, so a retry posts nothing twice."""


@dataclass(frozen=True, slots=True)
class Edit:
    priority: Priority | None
    """None for a request through an interaction's token, which is not rate limited."""
    channel_id: int
    message_id: int
    desired: Desired
    page: Page
    token: Token | None = None


@dataclass(frozen=True, slots=True)
class Tidy:
    """Remove a private answer or an old message."""

    priority: Priority | None
    channel_id: int
    old: int | Token
    leaving: Page | None = None
    """If given, the message is not deleted, but shows this."""
    token: Token | None = None
    """For an old message that was pressed lately."""


@dataclass(frozen=True, slots=True)
class PutOff:
    """An edit through a token that is not even composed, as pictures are queuing."""

    priority: None = None


Request = OpenDm | Send | Edit | Tidy | PutOff


def next_request(
    message: Message,
    desired: Desired | None,
    to: Address,
    now: float,
    *,
    catching_up: bool = False,
    overloaded: bool = False,
) -> Request | None:
    if desired and needs_sending(message, desired):
        if request := _send(message, desired, to):
            return request
    elif desired and overloaded and message.has_token(now):
        return PutOff()
    elif desired and (request := _edit(message, desired, to, now, catching_up=catching_up)):
        return request
    if message.stale_replies:
        return Tidy(None, 0, message.stale_replies[-1])
    if message.last_retired and message.last_retired[0] in message.posted.retiring:
        return Tidy(None, 0, message.last_retired[0], token=message.last_retired[1])
    if message.posted.retiring and to.channel_id:
        return Tidy(Priority.TIDYING, to.channel_id, message.posted.retiring[0])
    return None


def is_answer(message: Message, request: Request) -> bool:
    """Whether the request redraws a hand for the person who pressed it."""
    return isinstance(request, Edit) and request.token is not None and not message.in_channel


def paints_for_token(request: Request) -> bool:
    return isinstance(request, Edit) and bool(request.token and request.page.picture)


def needs_sending(message: Message, desired: Desired) -> bool:
    posted = message.posted
    is_there = posted.message_id and desired.message_key == posted.message_key
    return message.kind != MessageKind.POPUP and not is_there


def _send(message: Message, desired: Desired, to: Address) -> Request | None:
    if message.kind == MessageKind.ALERT and desired.message_key == message.posted.message_key:
        return None  # Everyone in it has been called already.
    if not to.channel_id:
        return OpenDm(to.user_id) if to.user_id else None
    quiet = Priority.HAND if message.in_channel else Priority.LOBBY_DM
    priority = Priority.CALL_TO_PLAY if desired.notifies else quiet
    identity = (*to.scope, message.kind, message.player, desired.message_key)
    nonce = hashlib.blake2b(repr((identity, message.posted.reposts)).encode(), digest_size=12)
    return Send(priority, to.channel_id, desired, nonce.hexdigest())


def _edit(
    message: Message, desired: Desired, to: Address, now: float, *, catching_up: bool
) -> Request | None:
    posted = message.posted
    if message.kind == MessageKind.ALERT and desired.urgent_key == posted.urgent_key:
        return None
    page = desired.page()
    if page.digest == posted.digest and not message.pressed:
        return None
    if message.has_token(now):
        return Edit(None, 0, 0, desired, page, message.token)
    if not to.channel_id:
        return OpenDm(to.user_id) if to.user_id else None
    private = Priority.HAND if desired.notifies else Priority.LOBBY_DM
    usual = Priority.BOARD if message.in_channel else private
    priority = Priority.TIDYING if catching_up else usual
    return Edit(priority, to.channel_id, posted.message_id or 0, desired, page)
