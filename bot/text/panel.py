"""The words of one message, before they become an embed or plain text."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.text.names import inert


@dataclass(frozen=True, slots=True)
class Panel:
    title: str
    body: str = ""
    sections: tuple[tuple[str, str], ...] = ()
    """Each a heading and its text."""
    footer: str = ""

    def as_text(self) -> str:
        sections = (f"**{heading}**\n{text}" for heading, text in self.sections)
        return lines(f"**{self.title}**", self.body, *sections, inert(self.footer))


def lines(*parts: str | None) -> str:
    """The parts that are not empty, one to a line."""
    return "\n".join(part for part in parts if part)


def mentions(user_ids: Iterable[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)


def relative_time(unix_time: float) -> str:
    """Discord counts this down by itself, with no edits."""
    return f"<t:{int(unix_time)}:R>"
