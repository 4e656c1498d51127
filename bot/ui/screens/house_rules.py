"""The House rules form, and reading it back."""

from collections.abc import Collection, Mapping
from dataclasses import asdict
from itertools import product
from typing import Any

import discord

from bot.engine.presets import PRESETS, nearest_preset
from bot.engine.rules import VARIANTS, Scoring
from bot.refusals import Refusal, Refused
from bot.tables.options import TARGETS, Options
from bot.text import house_rules as words
from bot.text.language import _
from bot.text.panel import inline
from bot.ui.components import Option, select_options

_SET_BY_PRESETS = {"draw", "scoring", "target"} | {
    flag for flag, terms in product(VARIANTS, PRESETS.values()) if getattr(terms.rules, flag)
}


def rules_form(custom_id: str, options: Options, without: Collection[str] = ()) -> discord.ui.Modal:
    """A form holds five fields, so the scoring and the length share one."""
    form = discord.ui.Modal(title=_("House rules"), custom_id=custom_id)
    in_force = words.extras_in_force(options)
    extras = [
        discord.CheckboxGroupOption(
            label=choice.title(), value=key, description=choice.meaning(), default=key in in_force
        )
        for key, choice in words.EXTRAS.items()
        if key not in without
    ]
    matches = {f"{scoring} {n}": _match(scoring, n) for scoring, n in product(Scoring, TARGETS)}
    inputs: dict[str, discord.ui.Item[Any]] = {
        _("Preset"): _one_of("preset", words.PRESETS, _shown(options)["preset"]),
        _("Scoring and length"): _one_of(
            "match", matches, f"{options.rules.scoring} {options.target}"
        ),
        _("Drawing"): _one_of("draw", words.DRAW_RULES, options.rules.draw),
        _("Pace"): _one_of("pace", words.PACES, options.pace),
        _("Variants"): discord.ui.CheckboxGroup(
            custom_id="extras", options=extras, required=False, min_values=0, max_values=len(extras)
        ),
    }
    for heading, component in inputs.items():
        form.add_item(discord.ui.Label(text=heading, component=component))
    form.stop()  # Routed by its id, like any control, so it survives a restart.
    return form


def read_rules_form(data: Mapping[str, Any], options: Options, seats: int = 0) -> Options:
    """`options`, amended by a form that showed them for a table of so many seats.

    A newly picked preset sets its rules, but for those that were changed in the same form.
    """
    if "components" not in data:
        raise Refused(Refusal.RETIRED_CONTROL)
    inputs = [label["component"] for label in data["components"] if "component" in label]
    values = {field["custom_id"]: field.get("values") or [] for field in inputs}
    extras = values.pop("extras", [])
    chosen = {name: picked[0] for name, picked in values.items() if picked}
    if "match" in chosen:
        chosen["scoring"], chosen["target"] = chosen.pop("match").split()
    chosen |= {flag: flag in extras for flag in VARIANTS} | {"rated": words.UNRATED not in extras}
    shown = _shown(options.for_seats(seats))
    untouched = {name for name in shown if str(chosen.get(name)) == str(shown[name])}
    for name in untouched & {"preset", *_SET_BY_PRESETS}:
        del chosen[name]
    return options.amended(**chosen)


def _shown(options: Options) -> dict[str, object]:
    preset, _differences = nearest_preset(options.rules, options.target)
    return asdict(options.rules) | {"preset": preset, "target": options.target}


def _match(scoring: Scoring, target: int) -> words.Choice:
    scored, length = words.SCORINGS[scoring], words.length(target)
    return words.Choice(lambda: inline(length.title(), scored.title()), scored.meaning)


def _one_of(
    name: str, choices: Mapping[Any, words.Choice], chosen: object
) -> discord.ui.Select[Any]:
    options = [
        Option(choice.title(), str(value), choice.meaning(), default=value == chosen)
        for value, choice in choices.items()
    ]
    return discord.ui.Select(custom_id=name, options=select_options(options))
