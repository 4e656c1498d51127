"""The bot's commonest request, an edit through an interaction's token, at less cost in CPU.

`Interaction.edit_original_response` builds objects for the message that it sends and for the one
that comes back, and aiohttp builds and writes a form piece by piece. This skips all that, and keeps
discord.py's retries, rate limits and errors. It uses that library's inner names, so pyproject.toml
caps its version: run the tests before raising that.
"""

import secrets
from dataclasses import dataclass
from typing import Any, cast

import aiohttp
import discord
from discord.webhook.async_ import async_context

from bot.ui.pages import Page, edit_arguments, edit_json, files

_BOUNDARY = secrets.token_hex(16)
_ANY_FILE = "application/octet-stream"


async def edit_original(interaction: discord.Interaction, page: Page, png: bytes | None) -> None:
    if page.download:  # It can be megabytes, which aiohttp would rather send piece by piece.
        await interaction.edit_original_response(**edit_arguments(page, png))
        return
    uploads, session = files(page, png), interaction._session
    await async_context.get().edit_original_interaction_response(
        interaction.application_id,
        interaction.token,
        session=cast(aiohttp.ClientSession, _Uploader(session, *uploads)) if uploads else session,
        proxy=interaction.client.http.proxy,
        payload=edit_json(page, uploads),
        files=uploads,  # It rewinds them for each try.
    )


@dataclass(slots=True)
class _Uploader:
    """Takes the session's place, and sends discord.py's JSON in one form with the picture."""

    session: aiohttp.ClientSession
    picture: discord.File

    def request(self, method: str, url: str, *, data: str, **options: Any) -> Any:
        parts = (
            _heading('name="payload_json"', "application/json"),
            data.encode(),
            _heading(f'name="files[0]"; filename="{self.picture.filename}"', _ANY_FILE),
            self.picture.fp.read(),
            f"--{_BOUNDARY}--\r\n".encode(),
        )
        options["headers"] = {"Content-Type": f"multipart/form-data; boundary={_BOUNDARY}"}
        return self.session.request(method, url, data=b"\r\n".join(parts), **options)


def _heading(names: str, kind: str) -> bytes:
    disposition = f"Content-Disposition: form-data; {names}"
    return f"--{_BOUNDARY}\r\n{disposition}\r\nContent-Type: {kind}\r\n".encode()
