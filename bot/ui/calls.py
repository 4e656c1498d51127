"""One interaction, from its acknowledgement to its answer."""

import logging
from dataclasses import dataclass, field
from typing import Any, cast

import discord

from bot.results.people import Profile
from bot.ui.controls import Ack
from bot.ui.pages import Page, draw, send_arguments
from bot.ui.services import Services
from bot.ui.tokens import FollowUpToken, Token
from bot.ui.trouble import FAILURES, Trouble, describe, diagnose

log = logging.getLogger(__name__)
_ALREADY_ACKNOWLEDGED = 40060


@dataclass(slots=True)
class Call:
    interaction: discord.Interaction
    services: Services
    ack: Ack
    table_id: int | None = None
    """For the log, once the handler knows it."""
    lends_token: bool = False
    """It is acknowledged as an update, so its token can redraw the message that was pressed."""
    acknowledged: bool = False
    token: Token = field(init=False)
    """For the answer that the acknowledgement promises."""
    pressed_in_private: bool = field(init=False)
    """Whether the control is in a DM, or on a message that only the caller sees."""
    _answered: bool = False

    def __post_init__(self) -> None:
        follows_up = self.lends_token and self.ack == Ack.PRIVATE
        self.token = (FollowUpToken if follows_up else Token)(self.interaction)
        message = self.interaction.message
        self.pressed_in_private = message is not None and (self.in_dm or message.flags.ephemeral)

    @property
    def in_dm(self) -> bool:
        """In the caller's DM with the bot. A group DM has no server either, but is not private."""
        return self.interaction.context.dm_channel

    @property
    def user_id(self) -> int:
        return self.interaction.user.id

    @property
    def data(self) -> dict[str, Any]:
        return cast(dict[str, Any], self.interaction.data or {})

    @property
    def profile(self) -> Profile:
        user, interaction = self.interaction.user, self.interaction
        return Profile(
            user_id=user.id,
            name=user.global_name or "",
            guild_id=interaction.guild_id,
            nickname=user.nick if isinstance(user, discord.Member) else None,
            locale=interaction.locale.value,
            username=user.name,
        )

    @property
    def locale(self) -> str | None:
        """The caller's language, in which a handler runs."""
        return self.services.languages.of_user(self.user_id, self.interaction.locale.value)

    @property
    def public_locale(self) -> str | None:
        """The language for what the channel sees: the server's or, with none, the caller's."""
        return self.services.publisher.server_locale(self.interaction.guild_id) or self.locale

    @property
    def updates_public_message(self) -> bool:
        """Whether the interaction's original response is a message that a channel can see."""
        return self.ack == Ack.UPDATE and not self.pressed_in_private

    async def acknowledge(self) -> None:
        """If this fails the work goes on, so that a press is not lost with its answer."""
        if self.ack == Ack.NONE:
            return
        thinking = self.ack != Ack.UPDATE and not isinstance(self.token, FollowUpToken)
        try:
            await self.interaction.response.defer(
                ephemeral=self.ack == Ack.PRIVATE, thinking=thinking
            )
            self.acknowledged = True
        except FAILURES as error:
            # discord.py retries after a 5xx, and the first try may have got through.
            self.acknowledged = getattr(error, "code", None) == _ALREADY_ACKNOWLEDGED
            log.warning("could not acknowledge an interaction: %s", describe(error))

    async def show(self, page: Page | str) -> None:
        """Give the answer that the acknowledgement promised. It never replaces a public message."""
        await self._send(page, follow_up=self.updates_public_message)
        self._answered = True

    async def say(self, page: Page | str) -> None:
        """Tell the caller something that nobody else sees."""
        if self.ack == Ack.PRIVATE and not self._answered:
            return await self.show(page)
        if self.ack == Ack.PUBLIC and self.acknowledged and not self._answered:
            # A follow-up would take the place of "thinking", and be as public as it is.
            await self.interaction.edit_original_response(content="…")
            await self.interaction.delete_original_response()
        self._answered = True
        return await self._send(page, follow_up=True)

    async def tell_channel(self, page: Page) -> None:
        """For everyone where the caller is, even if the bot could not post there by itself."""
        await self.interaction.followup.send(**send_arguments(page, await draw(page)))

    async def follow_up(self, page: Page, png: bytes | None) -> discord.WebhookMessage:
        """The one request behind a further private answer. Most handlers want `say`."""
        arguments = send_arguments(page, png)
        return await self.interaction.followup.send(**arguments, ephemeral=True, wait=True)

    async def _send(self, page: Page | str, *, follow_up: bool) -> None:
        page = Page(page) if isinstance(page, str) else page
        if page.panel and (follow_up or self.ack != Ack.PUBLIC or self.in_dm):
            viewer = await self.services.people.find(self.user_id)
            page = page.as_text() if viewer and not viewer.pictures else page
        png = await draw(page)
        try:
            await self._request(page, png, follow_up=follow_up)
        except FAILURES as error:
            if diagnose(error) == Trouble.REJECTED:
                log.warning("an answer was refused, so it goes as text: %s", describe(error))
                page = page.as_text()
            elif diagnose(error) != Trouble.PASSING:
                raise
            await self._request(page, png, follow_up=follow_up)

    async def _request(self, page: Page, png: bytes | None, *, follow_up: bool) -> None:
        if not self.acknowledged:
            private = follow_up or self.ack != Ack.PUBLIC
            await self.interaction.response.send_message(
                **send_arguments(page, png), ephemeral=private
            )
            self.acknowledged, self.token = True, Token(self.interaction)
        elif follow_up:
            await self.follow_up(page, png)
        else:
            await self.token.show(page, png)
