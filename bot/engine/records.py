"""The record of a round, and its JSON form."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, TypeVar

from bot.engine.cards import Card, full_deck
from bot.engine.moves import Entry, NotationError, parse_card, parse_entry
from bot.engine.rules import VARIANTS, DrawRule, Rules, Scoring

FORMAT = 1
_WRITTEN_ONLY_WHEN_ON = ("must_play_kings", "gaps", "full_lap")
"""Older releases refuse a rule that they do not know, even one that is off."""
_Choice = TypeVar("_Choice", bound=StrEnum)


@dataclass(frozen=True, slots=True, repr=False)  # No repr: it would put the deck in logs.
class Record:
    rules: Rules
    players: int
    deck: tuple[Card, ...]
    first: int = 0
    moves: tuple[Entry, ...] = ()
    names: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        if not self.rules.allows(self.players):
            needed = "4 or 6 in Pairs" if self.rules.pairs else "from 2 to 6"
            raise NotationError(f'"players" must be {needed}, not {self.players}')
        if not 0 <= self.first < self.players:
            raise NotationError(f'"first" must be a seat from 0 to {self.players - 1}')
        if self.names is not None and len(self.names) != self.players:
            raise NotationError(f'"names" must hold one name for each of {self.players} seats')
        whole, given = Counter(full_deck(jokers=self.rules.jokers)), Counter(self.deck)
        if whole.items() == given.items():
            return
        faults = [
            f"{fault} {' '.join(map(str, list(cards.elements())[:8]))}"
            for fault, cards in (("lacks", whole - given), ("has an extra", given - whole))
            if cards
        ]
        raise NotationError(f'"deck" {" and ".join(faults)}')


def record_to_json(record: Record) -> dict[str, Any]:
    data = {
        "format": FORMAT,
        "rules": rules_to_json(record.rules),
        "players": record.players,
        "first": record.first,
        "deck": " ".join(map(str, record.deck)),
        "moves": [str(entry) for entry in record.moves],
    }
    return data if record.names is None else data | {"names": list(record.names)}


def record_from_json(data: object) -> Record:
    """Read a decoded JSON object, or raise `NotationError` with the cause."""
    if not isinstance(data, dict):
        raise NotationError("a record must be a JSON object")
    if (version := _field(data, "format", int)) != FORMAT:
        raise NotationError(f"format {version} is unknown; this version reads format {FORMAT}")
    return Record(
        rules=rules_from_json(_field(data, "rules", dict, {})),
        players=_field(data, "players", int),
        deck=tuple(map(parse_card, _field(data, "deck", str).split())),
        first=_field(data, "first", int, 0),
        moves=tuple(_entry(at, text) for at, text in enumerate(_strings(data, "moves"))),
        names=None if data.get("names") is None else _strings(data, "names"),
    )


def rules_to_json(rules: Rules) -> dict[str, Any]:
    data = asdict(rules) | {"draw": str(rules.draw), "scoring": str(rules.scoring)}
    return {key: value for key, value in data.items() if value or key not in _WRITTEN_ONLY_WHEN_ON}


def rules_from_json(data: Mapping[str, Any]) -> Rules:
    known = ("draw", "scoring", *VARIANTS)
    for key in data:
        if key not in known:
            raise NotationError(f"{key!r} is not a rule; the rules are {', '.join(known)}")
    return Rules(
        draw=_choice(data, "draw", DrawRule.CHAIN),
        scoring=_choice(data, "scoring", Scoring.FACE),
        **{flag: _field(data, flag, bool, False) for flag in VARIANTS},
    )


_KINDS = {
    int: "a whole number",
    str: "a string",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def _field(data: Mapping[str, Any], key: str, kind: type, default: object = None) -> Any:
    value = data.get(key)
    if value is None:
        if default is None:
            raise NotationError(f'"{key}" is missing')
        return default
    if type(value) is not kind:
        raise NotationError(f'"{key}" must be {_KINDS[kind]}')
    return value


def _strings(data: Mapping[str, Any], key: str) -> tuple[str, ...]:
    values = tuple(_field(data, key, list))
    if not all(isinstance(value, str) for value in values):
        raise NotationError(f'"{key}" must be a list of strings')
    return values


def _choice(data: Mapping[str, Any], key: str, default: _Choice) -> _Choice:
    choices = type(default)
    try:
        return choices(_field(data, key, str, default))
    except ValueError:
        raise NotationError(f'"{key}" must be one of {", ".join(choices)}') from None


def _entry(at: int, text: str) -> Entry:
    try:
        return parse_entry(text)
    except NotationError as error:
        raise NotationError(f"move {at}: {error}") from None
