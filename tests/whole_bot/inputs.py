"""What people put into a command's options, a form or a menu, going only by its definition."""

from discord import AppCommandOptionType as Option
from discord import ComponentType as Field

TEXTS = (
    *("", " ", "1", "0", "-1", "all", "2026-01-01", "9999-12-31", "0001-01-01", "draw", "pass"),
    *("w to ne", "7h n", "7h on 8s", "@everyone <@1>", "'; DROP TABLE players; --", "{name} %s"),
    *("a:b:c", "²", "٣", "🃏", "\u202e`*_", "9" * 30, "long " * 1200),
)
TYPED_CARDS = {"7H", "8S"}
_LARGEST = 2**53 - 1


class Inputs:
    def __init__(self, town, rng):
        self.town, self.rng = town, rng
        self.numbers = ["1"]
        """Those that controls have carried, oldest first. Most are tables'."""

    async def options(self, person, where, command, definition):
        """Every required option, and none, a few or many of the others."""
        share = self.rng.choice((0, 0.3, 0.6))
        return {
            option["name"]: await self._option(person, where, command, option)
            for option in definition.get("options") or ()
            if option.get("required") or self.rng.random() < share
        }

    async def _option(self, person, where, command, option):
        rng, town = self.rng, self.town
        if option.get("choices"):
            return rng.choice(option["choices"])["value"]
        if option.get("autocomplete"):
            typed = rng.choice(TEXTS)[:100] if rng.random() < 0.2 else ""
            offered = await person.suggestions(command, option["name"], typed, where)
            if offered and rng.random() < 0.8:
                typeable = (
                    ("value", "name") if option["type"] == Option.string.value else ("value",)
                )
                return rng.choice(offered)[rng.choice(typeable)]
        match Option(option["type"]):
            case Option.string:
                return self._text(option)
            case Option.integer | Option.number:
                return self._number(option)
            case Option.boolean:
                return rng.random() < 0.5
            case Option.user | Option.mentionable:
                return rng.choice(town.people)
            case Option.role:
                return rng.choice(list(where.guild.roles.values()))
            case Option.channel:
                return rng.choice(town.channels(where.guild))
            case Option.attachment:
                return "file.txt", rng.choice(TEXTS).encode()

    def _text(self, field):
        text = self.rng.choice(TEXTS)[: field.get("max_length") or 4000]
        return text.ljust(field.get("min_length") or 0, "x")

    def _number(self, option):
        """A limit, a small number, or one that has been seen."""
        least, most = option.get("min_value", -_LARGEST), option.get("max_value", _LARGEST)
        seen = int(self.rng.choice(self.numbers[-self.rng.choice((100, 2000)) :]))
        return max(least, min(most, self.rng.choice((least, most, 0, 1, 2, *[seen] * 5))))

    def form(self, fields):
        """Answers to some of a form's fields. The others stay as they were shown."""
        return {
            field["custom_id"]: self._field(field)
            for field in fields.values()
            if self.rng.random() < 0.4
        }

    def _field(self, field):
        match Field(field["type"]):
            case Field.text_input:
                return self._text(field)
            case Field.checkbox:
                return self.rng.random() < 0.5
        values = [option["value"] for option in field["options"]]
        most = field.get(
            "max_values", len(values) if field["type"] == Field.checkbox_group.value else 1
        )
        return self.rng.sample(values, self.rng.randint(field.get("min_values", 1), most))
