"""What a host chooses: the rules, the length of the match and the pace."""

from dataclasses import asdict, dataclass, field, fields, replace
from enum import StrEnum
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from bot.engine.presets import PRESETS, Preset
from bot.engine.rules import Rules

TARGETS = (0, 25, 50, 100)
FULL_LAP_FROM = 5
"""With so many seats, one round in three would otherwise end before somebody's first turn."""
_MINUTE, _HOUR = 60, 3600


class Pace(StrEnum):
    LIVE = "live"
    RELAXED = "relaxed"
    DAILY = "daily"


@dataclass(frozen=True, slots=True)
class Timing:
    """How long a table waits, in seconds."""

    turn: int
    between_rounds: int
    lobby: int
    sleeps: bool = False
    """A night's rest is many such turns, so a table at which nobody plays waits for them."""


TIMINGS = {
    Pace.LIVE: Timing(turn=2 * _MINUTE, between_rounds=_MINUTE, lobby=15 * _MINUTE),
    Pace.RELAXED: Timing(turn=_HOUR, between_rounds=5 * _MINUTE, lobby=2 * _HOUR, sleeps=True),
    Pace.DAILY: Timing(turn=24 * _HOUR, between_rounds=_HOUR, lobby=24 * _HOUR),
}


@dataclass(frozen=True, slots=True)
class Options:
    rules: Rules = field(default_factory=Rules)
    target: int = 0
    """The total that ends the match; 0 for a single round."""
    pace: Pace = Pace.LIVE
    rated: bool = True
    refuses_full_lap: bool = False
    """The host has turned `full_lap` off, so that a large table does not turn it on."""

    def amended(self, preset: str | None = None, **choices: Any) -> "Options":
        """With a preset's rules and target, and then these changes. A choice of None changes
        nothing, and any may be written as Discord gives it, such as "chain" or "100"."""
        current = asdict(self)
        if preset:
            current |= asdict(PRESETS[Preset(preset)]) | {"refuses_full_lap": False}
        made = {name: value for name, value in choices.items() if value is not None}
        if "full_lap" in made:
            made.setdefault("refuses_full_lap", not made["full_lap"])
        rules = {rule.name: made.pop(rule.name) for rule in fields(Rules) if rule.name in made}
        return _JSON.validate_python(current | made | {"rules": current["rules"] | rules})

    def for_seats(self, seats: int) -> "Options":
        """What is in force at a table of that size."""
        return self if seats < FULL_LAP_FROM or self.refuses_full_lap else _with_full_lap(self)


@cache
def _with_full_lap(options: Options) -> Options:
    return replace(options, rules=replace(options.rules, full_lap=True))


_JSON = TypeAdapter(Options)


def options_to_json(options: Options) -> str:
    return _JSON.dump_json(options).decode()


def options_from_json(text: str | None) -> Options:
    return _JSON.validate_json(text or "{}")
