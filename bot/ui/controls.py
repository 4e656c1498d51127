"""Declares a control once: its name, the types of its arguments, how it is answered, its limit.

    TEAM = Control[TableId, int]("team", Ack.UPDATE, CHANGES)

A screen calls `TEAM.id(7, 1)` for `k1:team:7:1`, and the router hands its handler `7` and `1`.
Posted controls outlive releases, so a name and the meaning of its arguments never change. An
argument may be added at the end if it can be None.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from functools import cache, cached_property
from types import NoneType
from typing import Annotated, Any, Generic, TypeVar, TypeVarTuple, get_args, get_type_hints

from bot.engine.moves import Move, parse_move
from bot.ui.limits import Limit

FORMAT = "k1"

TableId = int
RoundNumber = int
Revision = int
PlayerKey = int
PageNumber = int
Text = Annotated[str, "all that is left of the id, colons too"]

Arguments = TypeVarTuple("Arguments")
Choice = TypeVar("Choice")


class Ack(Enum):
    """How to acknowledge. The first response fixes who can see the answer."""

    PRIVATE = auto()
    PUBLIC = auto()
    UPDATE = auto()
    """Silently; `show` then replaces the pressed message, if that is private."""
    NONE = auto()
    """The handler answers at once, with a form."""


@dataclass(eq=False)
class Declared(Generic[*Arguments]):
    """The types are those that its handler is given: whole numbers, flags, words, enums, dates,
    moves, `Text`, a named tuple of any of these, or one of them or None."""

    name: str
    ack: Ack = Ack.PRIVATE
    limit: Limit | None = None

    @cached_property
    def _kinds(self) -> tuple[Any, ...]:
        return get_args(getattr(self, "__orig_class__", None))

    def read(self, parts: list[str], picked: str) -> list[Any]:
        """Raises `ValueError` for what no release has posted."""
        return _read_all(self._kinds, parts)

    def _id(self, arguments: Iterable[object]) -> str:
        return ":".join((FORMAT, self.name, *_write(arguments)))


class Control(Declared[*Arguments]):
    """A button, or a form."""

    def id(self, *arguments: *Arguments) -> str:
        return self._id(argument for argument in arguments if argument is not None)


class Menu(Declared[*Arguments, Choice]):
    """A select. The last type is that of its options' values."""

    def id(self, *arguments: *Arguments) -> str:
        return self._id(argument for argument in arguments if argument is not None)

    def value(self, choice: Choice) -> str:
        return ":".join(_write([choice]))

    def read(self, parts: list[str], picked: str) -> list[Any]:
        return _read_all(self._kinds[:-1], parts) + _read_all(self._kinds[-1:], picked.split(":"))


def _write(values: Iterable[object]) -> Iterator[str]:
    for value in values:
        if isinstance(value, tuple):
            yield from _write(value)
        else:
            yield "" if value is None else str(int(value) if isinstance(value, bool) else value)


def _read_all(kinds: Iterable[Any], parts: list[str]) -> list[Any]:
    left = list(parts)
    values = [_read(kind, left) for kind in kinds]
    if left:
        raise ValueError("too many arguments")
    return values


def _read(kind: Any, left: list[str]) -> Any:
    """Takes its parts from the front of `left`."""
    if NoneType in get_args(kind):
        if left and left[0]:
            return _read(get_args(kind)[0], left)
        del left[:1]
        return None
    if not left:
        raise ValueError("too few arguments")
    if kind is Text:
        text, left[:] = ":".join(left), []
        return text
    if fields := _fields(kind):
        return kind(*(_read(field, left) for field in fields))
    part, (shape, reader) = left.pop(0), _READERS.get(kind, (".+", kind))
    if not re.fullmatch(shape, part):
        raise ValueError("an argument of the wrong shape")
    return reader(part)


@cache
def _fields(kind: Any) -> tuple[Any, ...]:
    return tuple(get_type_hints(kind).values()) if hasattr(kind, "_fields") else ()


_READERS: dict[object, tuple[str, Callable[[str], object]]] = {
    int: ("[0-9]{1,15}", int),
    bool: ("[01]", "1".__eq__),
    date: ("2.*", date.fromisoformat),
    Move: (".+", parse_move),
}
