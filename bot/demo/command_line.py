"""Reads a slash command that was typed or pasted as one line, as Discord's app does."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from simcord.backend.errors import OptionError
from simcord.enums import OptionType
from simcord.interactions import command_leaves, parse_option_input
from simcord.preview._commands import entry_for_leaf

from bot.text.typed.words import simplified

Json = dict[str, Any]
Ids = Mapping[str, int]
"""By name."""
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class CommandLineError(Exception):
    """Says why a line is not a command that can be run."""


def read_command(line: str, commands: Iterable[Json], users: Ids, channels: Ids) -> Json:
    """The body of simcord's `run_command` action."""
    named = {OptionType.USER: users, OptionType.CHANNEL: channels}
    words = line.strip().removeprefix("/").split()
    for command in commands:
        for path, leaf in command_leaves(command):
            if [word.casefold() for word in words[: len(path)]] != path:
                continue
            name = "/" + " ".join(path)
            options = {option["name"]: option for option in leaf.get("options", ())}
            typed = _split_options(name, " ".join(words[len(path) :]), options)
            entry = entry_for_leaf(command, path, leaf)
            return {
                "command_id": entry["commandId"],
                "path": path,
                "schema_fingerprint": entry["schemaFingerprint"],
                "options": {
                    key: _read_value(name, options[key], text, named) for key, text in typed.items()
                },
            }
    raise CommandLineError(
        f"/{' '.join(words[:2])} is not a command that you can use here. Type / to list them."
    )


def _split_options(command: str, text: str, options: Mapping[str, Json]) -> dict[str, str]:
    """The text of each `name:value`. Text before any name is for the first option not named."""
    if not options:
        if text:
            raise CommandLineError(f"{command} takes no options.")
        return {}
    names = "|".join(map(re.escape, options))
    unnamed, *named = re.split(rf"(?i)(?:^| )({names}) ?:", text)
    given = list(zip(map(str.casefold, named[::2]), map(str.strip, named[1::2]), strict=True))
    if unknown := re.match(r"([\w-]+):", unnamed):
        known = ", ".join(options)
        raise CommandLineError(f"{command} has no option “{unknown[1]}”. It has {known}.")
    if unnamed:
        free = (name for name in options if name not in dict(given))
        given.append((next(free, next(iter(options))), unnamed))
    for name, option in options.items():
        values = [value for key, value in given if key == name]
        if len(values) > 1:
            raise CommandLineError(f"{command} was given {name} twice.")
        if not all(values) or (option.get("required") and not values):
            raise CommandLineError(f"{command} needs a value for {name}.")
    return dict(given)


def _read_value(
    command: str, option: Json, text: str, named: Mapping[OptionType, Ids]
) -> str | bool:
    """The value as the page would send it: a boolean, or else a string."""
    key = simplified(text)
    accepted: Mapping[str, str | bool]
    if option["type"] == OptionType.BOOLEAN:
        accepted, listed = _BOOLEANS, ["True", "False"]
    elif ids := named.get(option["type"]):
        accepted = {simplified(name): str(id_) for name, id_ in ids.items()}
        key, listed = key.lstrip("@#"), list(ids)
    elif choices := option.get("choices"):
        # A choice's name is a title, and may go on after a colon to say what it means.
        accepted = {
            simplified(spelling): str(choice["value"])
            for choice in choices
            for spelling in (choice["name"], choice["name"].partition(":")[0], str(choice["value"]))
        }
        listed = [choice["name"].partition(":")[0] for choice in choices]
    else:
        try:
            parse_option_input(command, option, text)
        except OptionError as error:
            raise CommandLineError(f"{error}.") from None
        return text
    if key not in accepted:
        raise CommandLineError(f"{option['name']} cannot be “{text}”. Use {' or '.join(listed)}.")
    return accepted[key]
