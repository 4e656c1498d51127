"""What a host chooses: the rules, the length of the match and the pace."""

from dataclasses import asdict, dataclass, field, fields
from enum import StrEnum
from typing import Any

from pydantic import TypeAdapter

from bot.engine.rules import Rules

TARGETS = (0, 25, 50, 100)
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


TIMINGS = {
    Pace.LIVE: Timing(turn=2 * _MINUTE, between_rounds=_MINUTE, lobby=15 * _MINUTE),
    Pace.RELAXED: Timing(turn=_HOUR, between_rounds=5 * _MINUTE, lobby=2 * _HOUR),
    Pace.DAILY: Timing(turn=24 * _HOUR, between_rounds=_HOUR, lobby=24 * _HOUR),
}


@dataclass(frozen=True, slots=True)
class Options:
    rules: Rules = field(default_factory=Rules)
    target: int = 0
    """The total that ends the match; 0 for a single round."""
    pace: Pace = Pace.LIVE
    rated: bool = True

    def amended(self, **choices: Any) -> "Options":
        """With these rules and options changed. A choice of None changes nothing, and any may be
        written as Discord gives it, such as "chain" or "100"."""
        made = {name: value for name, value in choices.items() if value is not None}
        rules = {rule.name: made.pop(rule.name) for rule in fields(Rules) if rule.name in made}
        current = asdict(self)
        return _JSON.validate_python(current | made | {"rules": current["rules"] | rules})


_JSON = TypeAdapter(Options)


def options_to_json(options: Options) -> str:
    return _JSON.dump_json(options).decode()


def options_from_json(text: str | None) -> Options:
    return _JSON.validate_json(text or "{}")
