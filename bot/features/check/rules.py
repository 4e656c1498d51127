"""What is tried, what came of it, and how two lists of commands are compared."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

Json = Mapping[str, Any]
Words = Callable[[], str]
"""A sentence that is not yet in any language."""

_SUBCOMMAND_OR_GROUP = (1, 2)


class Step(Enum):
    """In the order of the report."""

    BOARD = auto()
    BOARD_EDIT = auto()
    TOKEN_EDIT = auto()
    FOLLOW_UP = auto()
    GIF = auto()
    NONCE = auto()
    DM = auto()
    DM_EDIT = auto()
    THREAD = auto()
    JOIN = auto()
    ARCHIVE = auto()
    COMMANDS = auto()
    REMOVAL = auto()


class Outcome(Enum):
    PASSED = auto()
    UNSEEN = auto()
    """Discord took it, but the bot may not read it back."""
    FAILED = auto()
    SKIPPED = auto()


@dataclass(frozen=True, slots=True)
class Finding:
    outcome: Outcome
    seconds: float = 0.0
    cause: Words | None = None
    cure: Words | None = None


class Broken(Exception):
    """An assumption does not hold. With no cure, there is nothing that an admin can do."""

    def __init__(self, cause: Words, cure: Words | None = None) -> None:
        self.cause, self.cure = cause, cure


def shapes(commands: Iterable[Json]) -> dict[str, object]:
    """By full name: what a command's handler relies on. Discord leaves out what is false."""
    return {
        name: (str(command.get("default_member_permissions")), options)
        for command in commands
        for name, options in _leaves(command, "/")
    }


def _leaves(command: Json, prefix: str) -> Iterator[tuple[str, object]]:
    name, options = prefix + command["name"], command.get("options") or ()
    if any(option["type"] in _SUBCOMMAND_OR_GROUP for option in options):
        for option in options:
            yield from _leaves(option, f"{name} ")
    else:
        yield name, {option["name"]: _option(option) for option in options}


def _option(option: Json) -> object:
    values = [choice["value"] for choice in option.get("choices") or ()]
    return option["type"], bool(option.get("required")), bool(option.get("autocomplete")), values
