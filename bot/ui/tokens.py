"""The right that an interaction gives to change one message, outside the global rate limit."""

from dataclasses import dataclass

import discord

from bot.ui.pages import Page, edit_arguments, send_arguments
from bot.ui.quick_edit import edit_original


@dataclass(slots=True, eq=False, repr=False)
class Token:
    """For an interaction's original response: the message that was pressed, or its answer."""

    interaction: discord.Interaction

    async def show(self, page: Page, png: bytes | None) -> None:
        await edit_original(self.interaction, page, png)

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
