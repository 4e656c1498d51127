"""Buttons and selects as plain values. Their ids come from `bot.ui.controls`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import discord
from discord import ButtonStyle, ComponentType

from bot.text.language import _
from bot.text.panel import text_suits

ROWS = 5
BUTTONS_PER_ROW = 5
OPTIONS_PER_SELECT = 25


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    id: str
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False
    lasting: bool = field(default=False, repr=False)
    """It misleads nobody if it is left on a message that is out of date."""


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    value: str
    description: str | None = None
    default: bool = False


@dataclass(frozen=True, slots=True)
class Select:
    placeholder: str
    id: str
    options: tuple[Option, ...]
    disabled: bool = False


@dataclass(frozen=True, slots=True)
class UserSelect:
    """Discord fills it with the server's members."""

    placeholder: str
    id: str


Row = tuple[Button, ...] | Select | UserSelect


def button_rows(buttons: Sequence[Button], width: int = BUTTONS_PER_ROW) -> list[Row]:
    return [tuple(buttons[start : start + width]) for start in range(0, len(buttons), width)]


def all_lasting(rows: Sequence[Row]) -> bool:
    return all(isinstance(row, tuple) and all(button.lasting for button in row) for row in rows)


def select_options(options: Sequence[Option]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=text_suits(o.label),
            value=o.value,
            description=o.description and text_suits(o.description),
            default=o.default,
        )
        for o in options
    ]


def as_view(rows: Sequence[Row]) -> discord.ui.View:
    return _ReadyMadeView(as_json(rows))


def as_json(rows: Sequence[Row]) -> list[dict[str, Any]]:
    return [{"type": 1, "components": _components(row)} for row in rows]


class _ReadyMadeView(discord.ui.View):
    """Holds Discord's JSON in place of items, which are slow to build and would never be used."""

    def __init__(self, components: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._ready_made = components
        # discord.py shows a stopped view but keeps nothing of it. The router hears every press.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._ready_made


def _components(row: Row) -> list[dict[str, Any]]:
    if isinstance(row, tuple):
        return [
            {
                "type": ComponentType.button.value,
                "style": button.style.value,
                "label": text_suits(button.label),
                "custom_id": button.id,
                "disabled": button.disabled,
            }
            for button in row
        ]
    menu = {"custom_id": row.id, "placeholder": row.placeholder, "min_values": 1, "max_values": 1}
    if isinstance(row, UserSelect):
        return [menu | {"type": ComponentType.user_select.value}]
    options = [option.to_dict() for option in select_options(row.options)]
    return [
        menu | {"type": ComponentType.select.value, "options": options, "disabled": row.disabled}
    ]


def paging_rows(link: Callable[[int], str], number: int, pages: int) -> tuple[Row, ...]:
    """No row for a single page. `link` gives the id of the control that opens a page."""
    previous = Button(_("Previous"), link(max(number - 1, 0)), disabled=number == 0)
    onward = Button(_("Next"), link(number + 1), disabled=number + 1 == pages)
    return ((previous, onward),) if pages > 1 else ()
