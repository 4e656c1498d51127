"""Sends and edits test messages as the publisher does, reads them back, and removes them."""

import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from functools import partial

import discord
from yarl import URL

from bot.features.check.causes import broken
from bot.features.check.rules import Outcome
from bot.features.check.sentences import Cause
from bot.text.panel import text_suits
from bot.ui.calls import Call
from bot.ui.pages import Page
from bot.ui.publishing.message import Desired, Message, MessageKind
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.publishing.requests import Address, Request, Tidy, next_request
from bot.ui.tokens import FollowUpToken, Token

Removal = Callable[[], Awaitable[None]]


@dataclass(slots=True)
class Sample:
    message: Message
    to: Address
    picture: object = None
    """What told its picture from any other, when it was last read back."""


class Samples:
    def __init__(self, call: Call) -> None:
        self._call, self._interaction = call, call.interaction
        self._publisher = call.services.publisher
        self._now = call.services.tables.clock.steady
        self._removals: dict[int, Removal] = {}

    def in_channel(self, channel_id: int | None) -> Sample:
        return Sample(Message(MessageKind.BOARD), Address(channel_id, None, (secrets.token_hex(),)))

    def in_dm(self) -> Sample:
        to = Address(None, self._call.user_id, (secrets.token_hex(),))
        return Sample(Message(MessageKind.DM), to)

    def as_answer(self) -> Sample:
        """The command's own answer, which is edited as a hand from **My hand** is."""
        message = Message(MessageKind.POPUP)
        message.take_token(Token(self._interaction), self._now())
        return Sample(message, Address(None, None, ()))

    async def put(self, sample: Sample, page: Page) -> None:
        """Send it or, the next time, edit it. Unlike a game, this has no second way to try."""
        message, desired = sample.message, Desired("check", "", lambda: page, silent=True)
        while message.posted.digest != page.digest:
            request = next_request(message, desired, sample.to, self._now())
            if request is None:
                raise TimeoutError  # The interaction's token has run out.
            await self._make(message, request)
            sample.to = replace(sample.to, channel_id=sample.to.channel_id or message.dm_channel_id)
        if message_id := message.posted.message_id:
            self._removals[message_id] = partial(self._remove, sample, message_id)

    async def show(self, sample: Sample, page: Page) -> Outcome:
        """The same, and then see that it is there."""
        await self.put(sample, page)
        if not self._may_read(sample):
            return Outcome.UNSEEN
        _require_shown(sample, page, await self._read(sample))
        return Outcome.PASSED

    async def follow_up(self, page: Page, edited: Page) -> Outcome:
        """It is then edited, as an answer to **My hand** is."""
        sent = await self._call.follow_up(page, None)
        token = FollowUpToken(self._interaction, sent.id)
        self._removals[sent.id] = token.delete
        if not sent.flags.ephemeral:
            raise broken(Cause.NOT_PRIVATE)
        await token.show(edited, None)
        if (await self._interaction.followup.fetch_message(sent.id)).content != edited.content:
            raise broken(Cause.WRONG_WORDS)
        return Outcome.PASSED

    async def remove_all(self) -> Outcome:
        """One that cannot be removed does not keep the rest there."""
        removals, self._removals, errors = self._removals, {}, []
        for remove in removals.values():
            try:
                with suppress(discord.NotFound):
                    await remove()
            except Exception as error:
                errors.append(error)
        if errors:
            raise errors[0]
        return Outcome.PASSED

    async def wait_for_turn(self) -> None:
        """Every game's requests go first."""
        await self._publisher.limiter.wait(Priority.TIDYING)

    async def _remove(self, sample: Sample, message_id: int) -> None:
        await self._make(
            sample.message, Tidy(Priority.TIDYING, sample.to.channel_id or 0, message_id)
        )
        if self._may_read(sample):
            await self._read(sample)  # It raises NotFound if all is well.
            raise broken(Cause.NO_EFFECT)

    async def _make(self, message: Message, request: Request) -> None:
        if request.priority is not None:
            await self.wait_for_turn()
        await self._publisher.sender.make(message, replace(request, priority=None))

    def _may_read(self, sample: Sample) -> bool:
        granted = self._interaction.app_permissions
        return granted.read_message_history or not sample.message.in_channel

    async def _read(self, sample: Sample) -> discord.Message:
        if sample.message.token:  # An interaction keeps its first reading, and never asks again.
            return await copy(self._interaction).original_response()
        await self.wait_for_turn()
        channel = self._interaction.client.get_partial_messageable(sample.to.channel_id or 0)
        return await channel.fetch_message(sample.message.posted.message_id or 0)


def _require_shown(sample: Sample, page: Page, seen: discord.Message) -> None:
    if seen.content != text_suits(page.content):
        raise broken(Cause.WRONG_WORDS)
    if len(seen.components) != len(page.rows):
        raise broken(Cause.NO_BUTTONS)
    if page.picture:
        before, sample.picture = sample.picture, _picture(seen, page.picture.name)
        if sample.picture == before or len(seen.attachments) > 1:
            raise broken(Cause.OLD_PICTURE)


def _picture(seen: discord.Message, name: str) -> object:
    """Discord gives each upload its own address, and lists none that an embed shows."""
    address = URL(seen.embeds[0].image.url or "" if seen.embeds else "")
    uploads = [file.id for file in seen.attachments if file.filename == name]
    by_name = address == URL(f"attachment://{name}") and uploads
    if not (by_name or address.name == name):
        raise broken(Cause.NO_PICTURE)
    return address.path, uploads
