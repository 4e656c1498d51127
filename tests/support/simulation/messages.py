"""A message as a person saw it at one moment: its words, its controls and its files."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import discord
from simcord.backend.models import Message
from simcord.components import walk_components

Json = Mapping[str, Any]
_WORDS = ("content", "title", "name", "value", "description", "text", "label", "placeholder")


def plain(text):
    """Without the invisible mark that keeps a suit from being drawn as an emoji."""
    return text.replace("\ufe0e", "")


@dataclass(frozen=True)
class ShownButton:
    label: str
    custom_id: str | None
    style: discord.ButtonStyle
    disabled: bool
    message: "MessageVersion" = field(repr=False, compare=False)


@dataclass(frozen=True)
class ShownSelect:
    placeholder: str
    custom_id: str
    options: Mapping[str, str]
    """The value of each label."""
    disabled: bool
    message: "MessageVersion" = field(repr=False, compare=False)


@dataclass(frozen=True, eq=False)
class MessageVersion:
    """One version of a message. An edit makes a new version and leaves this one as it was."""

    raw: Message
    files: Mapping[str, bytes]
    pinged: frozenset[int]
    """The users and roles notified when it was sent. An edit notifies nobody."""
    in_dm: bool

    @property
    def id(self) -> int:
        return self.raw.id

    @property
    def channel_id(self) -> int:
        return self.raw.channel_id

    @property
    def content(self) -> str:
        return plain(self.raw.content)

    @property
    def ephemeral(self) -> bool:
        return self.raw.is_ephemeral

    @property
    def private(self) -> bool:
        return self.ephemeral or self.in_dm

    @property
    def silent(self) -> bool:
        return bool(self.raw.flags & discord.MessageFlags.suppress_notifications.flag)

    @property
    def embeds(self) -> list[discord.Embed]:
        return [discord.Embed.from_dict(embed) for embed in self.raw.embeds]

    @cached_property
    def text(self) -> str:
        """Every word on it, one piece a line: content, embeds, labels, options and alt text."""
        alt = [file["description"] for file in self.raw.attachments]
        labels = _words(self.raw.components, skip=("value", "name"))
        pieces = filter(None, [self.content, *_words(self.raw.embeds), *labels, *alt])
        return plain("\n".join(pieces))

    @cached_property
    def buttons(self) -> list[ShownButton]:
        return [
            ShownButton(
                plain(item.get("label") or ""),
                item.get("custom_id"),
                discord.ButtonStyle(item["style"]),
                bool(item.get("disabled")),
                self,
            )
            for item in walk_components(self.raw.components)
            if item["type"] == discord.ComponentType.button.value
        ]

    @cached_property
    def selects(self) -> list[ShownSelect]:
        return [
            ShownSelect(
                item.get("placeholder") or "",
                item["custom_id"],
                {plain(option["label"]): option["value"] for option in item["options"]},
                bool(item.get("disabled")),
                self,
            )
            for item in walk_components(self.raw.components)
            if item["type"] == discord.ComponentType.string_select.value
        ]

    @cached_property
    def user_selects(self) -> list[ShownSelect]:
        """The selects of users. Discord fills these in, so they have no options."""
        return [
            ShownSelect(
                item.get("placeholder") or "",
                item["custom_id"],
                {},
                bool(item.get("disabled")),
                self,
            )
            for item in walk_components(self.raw.components)
            if item["type"] == discord.ComponentType.user_select.value
        ]

    @property
    def cells(self) -> dict[tuple[int, int], Json]:
        """Each control that can be pressed, by its row and its place in the row."""
        return {
            (row, place): control
            for row, controls in enumerate(self.raw.components)
            for place, control in enumerate(controls["components"])
            if not control.get("disabled")
        }

    @property
    def labels(self) -> list[str]:
        """The labels of the buttons that can be pressed."""
        return [button.label for button in self.buttons if not button.disabled]

    def __repr__(self) -> str:
        return f"MessageVersion({self.text!r})"


def _words(node: object, skip: tuple[str, ...] = ()) -> Iterator[str]:
    if isinstance(node, list):
        for child in node:
            yield from _words(child, skip)
    elif isinstance(node, dict):
        for key in _WORDS:
            if key not in skip and isinstance(node.get(key), str):
                yield node[key]
        yield from _words(list(node.values()), skip)
