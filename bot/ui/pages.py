"""A message as a plain value, and its conversion to what discord.py sends."""

import asyncio
import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from io import BytesIO
from typing import Any

import discord

from bot.text.panel import Panel, in_parts, length, lines, text_suits, without_clocks
from bot.ui.components import Row, as_json, as_view

GREEN, GOLD, GREY = 0x1F8B5C, 0xF5C451, 0x5C6370
_LONGEST_CONTENT = 2000
_LONGEST_ALT_TEXT = _LONGEST_FIELD = 1024


@dataclass(frozen=True, slots=True)
class Picture:
    draw: Callable[[], bytes] = field(repr=False, compare=False)
    """Gives the file. It is called from any thread, and only if the page is sent."""
    alt: str
    name: str = field(default="kings.png", repr=False)


@dataclass(frozen=True, slots=True)
class Download:
    name: str
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class Page:
    content: str = ""
    panel: Panel | None = None
    picture: Picture | None = None
    rows: tuple[Row, ...] = ()
    colour: int = GREEN
    download: Download | None = None
    ping: tuple[int, ...] = ()
    """The only users whom this message may notify."""
    ping_role: int | None = field(default=None, repr=False)
    without_picture: Panel | Callable[[], Panel] | None = field(default=None, repr=False)
    """Takes the place of `panel` in `as_text`, where that leaves something to the picture."""

    @cached_property
    def json(self) -> dict[str, Any]:
        """Its words and controls, as Discord takes them."""
        content = text_suits(self.content) or None
        return {"content": content, "embeds": _embeds(self), "components": as_json(self.rows)}

    @cached_property
    def digest(self) -> str:
        shown = repr((self.json, self.picture and self.picture.alt, self.download, self.ping))
        return hashlib.blake2b(shown.encode(errors="replace"), digest_size=8).hexdigest()

    def as_text(self) -> "Page":
        """The same words and controls, with no embed and no picture."""
        room = _LONGEST_CONTENT - length(text_suits(self.content)) - 1
        other = self.without_picture
        panel = (other() if callable(other) else other) or self.panel
        content = lines(self.content, panel.as_text(room) if panel else None)
        return replace(self, content=content, panel=None, picture=None, without_picture=None)

    def without_clocks(self) -> "Page":
        """For a message that will not be edited again, in which a countdown would run out."""
        panel = self.panel and self.panel.without_clocks()
        return replace(self, content=without_clocks(self.content), panel=panel)


async def draw(page: Page) -> bytes | None:
    """In a thread, since some pictures, such as charts, are slow."""
    return await asyncio.to_thread(page.picture.draw) if page.picture else None


def edit_arguments(page: Page, png: bytes | None) -> dict[str, Any]:
    """Replaces everything in a message, as whatever an edit leaves out would stay."""
    return {
        "content": page.json["content"],
        "embeds": [discord.Embed.from_dict(embed) for embed in page.json["embeds"]],
        "attachments": files(page, png),
        "view": as_view(page.rows) if page.rows else None,
        "allowed_mentions": _allowed_mentions(page),
    }


def edit_json(page: Page, uploads: list[discord.File]) -> dict[str, Any]:
    """What discord.py makes of `edit_arguments`, without its objects in between."""
    return page.json | {
        "attachments": [file.to_dict(index) for index, file in enumerate(uploads)],
        "allowed_mentions": _allowed_mentions(page).to_dict(),
    }


def send_arguments(page: Page, png: bytes | None) -> dict[str, Any]:
    arguments = edit_arguments(page, png)
    arguments["files"] = arguments.pop("attachments") or None
    return {name: value for name, value in arguments.items() if value is not None}


def files(page: Page, png: bytes | None) -> list[discord.File]:
    found = []
    if page.picture and png:
        alt = page.picture.alt[:_LONGEST_ALT_TEXT]
        found.append(discord.File(BytesIO(png), page.picture.name, description=alt))
    if page.download:
        found.append(discord.File(BytesIO(page.download.data), page.download.name))
    return found


def _allowed_mentions(page: Page) -> discord.AllowedMentions:
    return discord.AllowedMentions(
        everyone=False,
        roles=[discord.Object(page.ping_role)] if page.ping_role else False,
        users=[discord.Object(user) for user in page.ping],
        replied_user=False,
    )


def _embeds(page: Page) -> list[dict[str, Any]]:
    if (panel := page.panel) is None:
        return []
    parts = {
        "title": text_suits(panel.title),
        "description": text_suits(panel.body),
        "fields": [
            # A field must have a name.
            {"name": "\u200b" if number else text_suits(heading), "value": part, "inline": False}
            for heading, text in panel.sections
            for number, part in enumerate(in_parts(text_suits(text), _LONGEST_FIELD))
        ],
        "image": page.picture
        and {
            "url": f"attachment://{page.picture.name}",
            "description": page.picture.alt[:_LONGEST_ALT_TEXT],
        },
        "footer": panel.footer and {"text": text_suits(panel.footer)},
    }
    embed = {"color": page.colour} | {name: part for name, part in parts.items() if part}
    if not panel.caption:
        return [embed]
    return [embed, {"color": page.colour, "description": text_suits(panel.caption)}]
