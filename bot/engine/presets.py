"""The well-known ways to play, each a set of rules and a target."""

from dataclasses import dataclass, fields
from enum import StrEnum

from bot.engine.rules import DrawRule, Rules, Scoring


class Preset(StrEnum):
    STANDARD = "standard"
    CLASSIC = "classic"
    DRAW_FIRST = "draw_first"
    CHIPS = "chips"


@dataclass(frozen=True, slots=True)
class PresetRules:
    rules: Rules
    target: int
    """0 for a single round."""


PRESETS = {
    Preset.STANDARD: PresetRules(Rules(), 0),
    Preset.CLASSIC: PresetRules(Rules(DrawRule.END, Scoring.KINGS, gaps=True, full_lap=True), 25),
    Preset.DRAW_FIRST: PresetRules(
        Rules(DrawRule.START, Scoring.KINGS, gaps=True, full_lap=True), 25
    ),
    Preset.CHIPS: PresetRules(
        Rules(DrawRule.END, Scoring.CHIPS, must_play_kings=True, gaps=True, full_lap=True), 100
    ),
}


def differences(preset: Preset, rules: Rules, target: int) -> tuple[str, ...]:
    """What is not as the preset has it: names of the fields of `Rules` in order, then "target"."""
    terms = PRESETS[preset]
    names = [field.name for field in fields(Rules)]
    changed = tuple(name for name in names if getattr(rules, name) != getattr(terms.rules, name))
    return changed if target == terms.target else (*changed, "target")


def nearest_preset(rules: Rules, target: int) -> tuple[Preset, tuple[str, ...]]:
    """The preset with the fewest `differences`, and those. The earlier preset wins a tie."""
    found = ((preset, differences(preset, rules, target)) for preset in Preset)
    return min(found, key=lambda pair: len(pair[1]))
