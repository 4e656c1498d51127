"""The right that an interaction gives to change one message, outside the global rate limit."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any, cast

import discord
from discord.webhook.async_ import async_context

from bot.ui.pages import Page, edit_arguments, edit_json, files, send_arguments


@dataclass(slots=True, eq=False, repr=False)
class Token:
    """For an interaction's original response: the message that was pressed, or its answer."""

    interaction: discord.Interaction

    async def show(self, page: Page, png: bytes | None) -> None:
        """As `edit_original_response`, without building the message to send or the one that comes
        back. This is the bot's commonest request. It uses discord.py's inner names, so
        pyproject.toml caps that version: run the tests before raising it."""
        interaction, uploads = self.interaction, files(page, png)
        body = edit_json(page, uploads)
        await async_context.get().edit_original_interaction_response(
            interaction.application_id,
            interaction.token,
            session=interaction._session,
            proxy=interaction.client.http.proxy,
            payload=None if uploads else body,
            multipart=_form(body, uploads) if uploads else None,
            files=uploads,
        )

    async def delete(self) -> None:
        await self.interaction.delete_original_response()

    @property
    def expired(self) -> bool:
        return self.interaction.is_expired()


@dataclass(slots=True, eq=False, repr=False)
class FollowUpToken(Token):
    """For a private answer to a press on a public message, which it never touches."""

    message_id: int | None = None

    async def show(self, page: Page, png: bytes | None) -> None:
        webhook = self.interaction.followup
        if self.message_id:
            await webhook.edit_message(self.message_id, **edit_arguments(page, png))
        else:
            sent = await webhook.send(**send_arguments(page, png), ephemeral=True, wait=True)
            self.message_id = sent.id

    async def delete(self) -> None:
        if self.message_id:
            await self.interaction.followup.delete_message(self.message_id)


def _form(body: dict[str, Any], uploads: list[discord.File]) -> list[dict[str, Any]]:
    parts = [
        {
            "name": f"files[{index}]",
            "value": cast(BytesIO, file.fp).getvalue(),
            "filename": file.filename,
            "content_type": "application/octet-stream",
        }
        for index, file in enumerate(uploads)
    ]
    return [{"name": "payload_json", "value": discord.utils._to_json(body)}, *parts]
