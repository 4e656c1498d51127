"""The next single request that brings a message closer to what it should show."""

import hashlib
import zlib
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from functools import partial

import discord

from bot.storage.database import Database, StorageError
from bot.storage.people import set_dm_channel
from bot.ui.pages import Page, draw, edit_arguments, send_arguments
from bot.ui.publishing.display import Kind, Layout, Slot
from bot.ui.publishing.pacer import Turnstile
from bot.ui.publishing.wants import Want, Wants


class Priority(IntEnum):
    """The order in which requests get the bot's share of the rate limit."""

    CALL_TO_PLAY = 0
    HAND = 1
    BOARD = 2
    TIDYING = 3


@dataclass(frozen=True, slots=True)
class Step:
    run: Callable[[], Awaitable[None]]
    priority: Priority | None
    """None for a request through an interaction's token, which needs no pacing."""
    tidying: bool = False
    sends: bool = False
    last: bool = False
    """Whether the message will then show what is wanted."""
    token: discord.Interaction | None = None


class Steps:
    def __init__(self, client: discord.Client, database: Database, wants: Wants) -> None:
        self._client = client
        self._database = database
        self.wants = wants
        self._turnstile = Turnstile(wants.clock.wall)
        # Paced requests have a thread of their own: queued behind others, they would bunch up.
        self._paced_painter = ThreadPoolExecutor(1, "painter")
        self._painter = ThreadPoolExecutor(1, "painter")

    def close(self) -> None:
        for painter in (self._paced_painter, self._painter):
            painter.shutdown(wait=False)

    def next(self, slot: Slot, now: float) -> Step | None:
        if slot.in_channel and slot.display.shut_out:
            return None
        want = self.wants.of(slot)
        if want is None:
            slot.posted.reposts += slot.posted.message_id is not None  # Its nonce is spent.
            slot.retire()
        elif step := self._towards(slot, want, now):
            return step
        if slot.litter:
            return Step(partial(self._clear_litter, slot), None, tidying=True)
        if slot.posted.retiring and self._channel_id(slot):
            return Step(partial(self._retire, slot), Priority.TIDYING, tidying=True)
        slot.posted.retiring.clear()
        return None

    def _towards(self, slot: Slot, want: Want, now: float) -> Step | None:
        posted = slot.posted
        if slot.kind != Kind.POPUP and not (posted.message_id and want.edition == posted.edition):
            if slot.kind == Kind.ALERT and want.edition == posted.edition:
                return None  # They were called once, and have only waited for computers since.
            priority = Priority.CALL_TO_PLAY if want.notifies else Priority.HAND
            if not self._channel_id(slot):
                return Step(partial(self._open_dm, slot), priority)
            return Step(partial(self._send, slot, want), priority, sends=True, last=True)
        page = want.page()
        settled = slot.kind == Kind.ALERT and want.gist == posted.gist
        if settled or (page.digest == posted.digest and not slot.pressed):
            posted.gist = want.gist
            return None
        if slot.has_token(now):
            return Step(
                partial(self._edit, slot, want, page, slot.token), None, last=True, token=slot.token
            )
        if not self._channel_id(slot):
            return Step(partial(self._open_dm, slot), Priority.HAND)
        if slot.display.catching_up:
            priority = Priority.TIDYING
        else:
            priority = Priority.BOARD if slot.in_channel else Priority.HAND
        return Step(partial(self._edit, slot, want, page, None), priority, last=True)

    async def _open_dm(self, slot: Slot) -> None:
        user_id = slot.display.table.people[slot.player].user_id or 0
        await self._turnstile.pass_through()
        slot.dm_channel_id = (await self._client.create_dm(discord.Object(user_id))).id
        with suppress(StorageError):  # Without it, the next table opens the DM again.
            async with self._database.transaction() as session:
                await set_dm_channel(session, slot.player, slot.dm_channel_id)

    async def _send(self, slot: Slot, want: Want) -> None:
        page, table = want.page(), slot.display.table
        png = await draw(page, self._paced_painter)
        # Discord answers a repeated nonce with the first message, so a retry posts nothing twice.
        identity = (table.channel_id, table.id, slot.kind, slot.player, want.edition)
        nonce = hashlib.blake2b(repr((identity, slot.posted.reposts)).encode(), digest_size=12)
        await self._turnstile.pass_through()
        message = await self._channel(slot).send(
            **send_arguments(page, png), nonce=nonce.hexdigest(), silent=slot.kind == Kind.BOARD
        )
        slot.retire()
        posted = slot.posted
        posted.message_id, posted.edition, slot.pressed = message.id, want.edition, False
        # A quick press can come before this answer does, and look like one on an old hand.
        posted.retiring = [old for old in dict.fromkeys(posted.retiring) if old != message.id]
        _note_shown(slot, want, page, png)
        if slot.unsure:  # That first message may show an older state.
            slot.unsure, slot.posted.digest, slot.picture = False, "", None

    async def _edit(
        self, slot: Slot, want: Want, page: Page, token: discord.Interaction | None
    ) -> None:
        message_id, slot.pressed = slot.posted.message_id, False
        png = await draw(page, self._painter if token else self._paced_painter)
        arguments = edit_arguments(page, png)
        if png and zlib.crc32(png) == slot.picture:
            del arguments["attachments"]  # A fresh upload of the same picture would flicker.
        slot.posted.digest, slot.picture = "", None  # Unknown, should the request fail.
        if token:
            await token.edit_original_response(**arguments)
        else:
            await self._turnstile.pass_through()
            await self._channel(slot).get_partial_message(message_id or 0).edit(**arguments)
        if slot.kind != Kind.POPUP or slot.token is token:
            _note_shown(slot, want, page, png)

    async def _retire(self, slot: Slot) -> None:
        message = self._channel(slot).get_partial_message(slot.posted.retiring[0])
        await self._turnstile.pass_through()
        await (message.delete() if slot.in_channel else message.edit(view=None))
        del slot.posted.retiring[0]

    async def _clear_litter(self, slot: Slot) -> None:
        await slot.litter.pop().delete_original_response()

    def _channel_id(self, slot: Slot) -> int | None:
        table = slot.display.table
        if slot.in_channel:
            return table.channel_id
        if slot.dm_channel_id is None and (person := table.people.get(slot.player)):
            return person.dm_channel_id
        return slot.dm_channel_id

    def _channel(self, slot: Slot) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(self._channel_id(slot) or 0)


def _note_shown(slot: Slot, want: Want, page: Page, png: bytes | None) -> None:
    posted = slot.posted
    posted.gist, posted.digest = want.gist, page.digest
    posted.has_controls = bool(page.rows)
    slot.picture = zlib.crc32(png) if png else None
    if slot.display.table.rules.speed:
        slot.layout = Layout(want.revision, page.rows, slot.layout.before(want.revision))
