"""Makes one request to Discord, and tells the message what came of it."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import discord

from bot.storage.database import Database, StorageError
from bot.storage.people import set_dm_channel
from bot.ui.pages import Page, edit_arguments, send_arguments
from bot.ui.publishing.dm_opener import DmOpener
from bot.ui.publishing.message import Desired, Message, MessageKind
from bot.ui.publishing.rate_limiter import Priority, RateLimiter
from bot.ui.publishing.recovery import recover
from bot.ui.publishing.requests import Address, Edit, OpenDm, Request, Send, Tidy, next_request
from bot.ui.tokens import Token
from bot.ui.trouble import FAILURES, Trouble, diagnose


class Sender:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        limiter: RateLimiter,
        now: Callable[[], float],
    ) -> None:
        self._client = client
        self._database = database
        self._limiter = limiter
        self._dms = DmOpener(client, limiter, now)

    async def make(self, message: Message, request: Request) -> None:
        page, png = self._prepare(request)
        match request:
            case OpenDm():
                message.set_dm_channel(await self.open_dm(request.user_id, message.player))
            case Send():
                sent = await self._client.get_partial_messageable(request.channel_id).send(
                    **send_arguments(page, png),
                    nonce=request.nonce,
                    silent=request.desired.silent
                    or (message.kind == MessageKind.BOARD and not request.desired.calls),
                )
                message.mark_sent(sent.id, request.desired, page)
            case Edit(token=token):
                await self._change(request.channel_id, request.message_id, token, page, png)
                message.mark_edited(token, request.desired, page)
            case Tidy(old=int(old)):
                await self._change(request.channel_id, old, request.token, request.leaving)
                message.mark_tidied(old)
            case Tidy(old=Token() as reply):
                await reply.delete()
                message.mark_tidied(reply)

    async def post(
        self,
        channel_id: int,
        page: Page,
        priority: Priority,
        *,
        once: str = "",
        silent: bool = False,
    ) -> None:
        """Send a message that is never edited. Where that takes a later try, or cannot be done,
        Discord's error is raised. Two posts with the same `once`, minutes apart, make one."""
        message = Message(MessageKind.BOARD if silent else MessageKind.ALERT)
        to = Address(channel_id, None, scope=(channel_id, once or secrets.token_hex()))
        desired = Desired("post", "", lambda: page.as_text() if message.as_text else page)
        while request := next_request(message, desired, to, now=0):
            await self._limiter.wait(priority)
            try:
                return await self.make(message, replace(request, priority=None))
            except FAILURES as error:
                same_as_text = diagnose(error) == Trouble.REJECTED and not page.panel
                if same_as_text or not recover(message, request, diagnose(error), 0, wait=None):
                    raise
        return None

    async def open_dm(self, user_id: int, player: int) -> int:
        """Gives the channel's id, and stores it under the player's key."""
        channel_id = await self._dms.open(user_id)
        with suppress(StorageError):  # Without it, the next table opens the DM again.
            async with self._database.shared_transaction() as session:
                await set_dm_channel(session, player, channel_id)
        return channel_id

    def _prepare(self, request: Request) -> tuple[Page, bytes | None]:
        try:
            if not isinstance(request, Send | Edit):
                return Page(), None
            page = request.page if isinstance(request, Edit) else request.desired.page()
            # It takes a millisecond here. A thread would wait for the GIL after each sprite.
            return page, page.picture.draw() if page.picture else None
        finally:
            if request.priority is not None:
                self._limiter.spend()

    async def _change(
        self,
        channel_id: int,
        message_id: int,
        token: Token | None,
        page: Page | None,
        png: bytes | None = None,
    ) -> None:
        """With no page, the message is deleted."""
        if token:
            await (token.show(page, png) if page else token.delete())
        else:
            channel = self._client.get_partial_messageable(channel_id)
            posted = discord.PartialMessage(channel=channel, id=message_id)
            await (posted.edit(**edit_arguments(page, png)) if page else posted.delete())
