"""The House rules form, and reading it back."""

from collections.abc import Collection, Mapping
from typing import Any

import discord

from bot.engine.rules import VARIANTS
from bot.refusals import Refusal, Refused
from bot.tables.options import Options
from bot.text import house_rules as words
from bot.text.language import _
from bot.ui.components import Option, select_options


def rules_form(custom_id: str, options: Options, without: Collection[str] = ()) -> discord.ui.Modal:
    form = discord.ui.Modal(title=_("House rules"), custom_id=custom_id)
    in_force = words.extras_in_force(options)
    extras = [
        discord.CheckboxGroupOption(
            label=choice.title(), value=key, description=choice.meaning(), default=key in in_force
        )
        for key, choice in words.EXTRAS.items()
        if key not in without
    ]
    inputs: dict[str, discord.ui.Item[Any]] = {
        _("Length"): _one_of("target", words.TARGETS, options.target),
        _("Drawing"): _one_of("draw", words.DRAW_RULES, options.rules.draw),
        _("Scoring"): _one_of("scoring", words.SCORINGS, options.rules.scoring),
        _("Pace"): _one_of("pace", words.PACES, options.pace),
        _("Variants"): discord.ui.CheckboxGroup(
            custom_id="extras", options=extras, required=False, min_values=0, max_values=len(extras)
        ),
    }
    for heading, component in inputs.items():
        form.add_item(discord.ui.Label(text=heading, component=component))
    form.stop()  # Routed by its id, like any control, so it survives a restart.
    return form


def read_rules_form(data: Mapping[str, Any], options: Options) -> Options:
    """`options`, amended by a submitted form."""
    if "components" not in data:
        raise Refused(Refusal.RETIRED_CONTROL)
    inputs = [label["component"] for label in data["components"] if "component" in label]
    values = {field["custom_id"]: field.get("values") or [] for field in inputs}
    extras = values.pop("extras", [])
    return options.amended(
        **{name: picked[0] for name, picked in values.items() if picked},
        **{flag: flag in extras for flag in VARIANTS},
        rated=words.UNRATED not in extras,
    )


def _one_of(
    name: str, choices: Mapping[Any, words.Choice], chosen: object
) -> discord.ui.Select[Any]:
    options = [
        Option(choice.title(), str(value), choice.meaning(), default=value == chosen)
        for value, choice in choices.items()
    ]
    return discord.ui.Select(custom_id=name, options=select_options(options))
