"""The words of one message, before they become an embed or plain text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.text.names import clip, inert

_AFTER_BLACK_SUIT = re.compile("(?<=[♠♣])(?![\ufe0e\ufe0f])")


@dataclass(frozen=True, slots=True)
class Panel:
    title: str
    """Never a name: Discord may show its escapes there. Leave it empty, and head the body."""
    body: str = ""
    sections: tuple[tuple[str, str], ...] = ()
    """Each a heading and its text. One with no text is left out."""
    footer: str = ""
    caption: str = ""
    """Comes last, under the picture, so that a phone shows it beside the controls."""

    def as_text(self, room: int) -> str:
        """If it does not fit, the longest section loses its first lines, which are its oldest."""
        parts = [[f"**{heading}**", *text.split("\n")] for heading, text in self.sections if text]
        title = self.title and f"**{self.title}**"
        while True:
            sections = ("\n".join(part) for part in parts)
            text = text_suits(lines(title, self.body, *sections, inert(self.footer), self.caption))
            longest = max(parts, key=lambda part: sum(map(len, part)), default=[])
            if length(text) <= room or len(longest) < 2:
                return clip(text, room)
            del longest[1]

    def without_clocks(self) -> "Panel":
        sections = tuple((heading, without_clocks(text)) for heading, text in self.sections)
        body, caption = map(without_clocks, (self.body, self.caption))
        return replace(self, body=body, sections=sections, caption=caption)


def length(text: str) -> int:
    """As Discord may count it: in UTF-16, where an emoji takes two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def in_parts(text: str, room: int) -> list[str]:
    """Cut between lines, so that each part fits."""
    parts: list[str] = []
    for line in text.splitlines() if length(text) > room else filter(None, [text]):
        if parts and length(parts[-1]) + length(line) < room:
            parts[-1] += f"\n{line}"
        else:
            parts.append(clip(line, room))
    return parts


def text_suits(text: str) -> str:
    """Discord would draw a bare ♠ or ♣ as an emoji that is nearly black, even in its dark theme."""
    return _AFTER_BLACK_SUIT.sub("\ufe0e", text)


def lines(*parts: str | None) -> str:
    """The parts that are not empty, one to a line."""
    return "\n".join(filter(None, parts))


def inline(*parts: str | None) -> str:
    """The parts that are not empty, side by side. Each must make sense alone."""
    return " · ".join(filter(None, parts))


def sentences(*parts: str | None) -> str:
    return " ".join(filter(None, parts))


def mentions(user_ids: Iterable[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)


def relative_time(unix_time: float) -> str:
    """Discord counts this down by itself, with no edits."""
    return f"<t:{int(unix_time)}:R>"


def without_clocks(text: str) -> str:
    """Leaves out each line that has a `relative_time`."""
    return "\n".join(line for line in text.split("\n") if not re.search(r"<t:\d+:R>", line))
