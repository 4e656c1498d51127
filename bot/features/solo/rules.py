"""What a solo game is, and what its player may choose."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from bot.players.levels import Level
from bot.results.people import Person
from bot.results.scope import Scope
from bot.tables.formats import Format
from bot.tables.lobby import new_table
from bot.tables.model import Table, TableFacts
from bot.tables.options import Options, Pace
from bot.tables.places import InDms
from bot.tables.verdict import winners

SOLO = Format(name="solo", clocked=False, first_seat=0, offers_rematch=False)


_NEXT_LEVEL = dict(pairwise(Level))


def is_solo(table: TableFacts) -> bool:
    """Not by its format's name, as a feature that is built on this one has names of its own."""
    return not table.format.clocked


def is_solo_win(table: TableFacts) -> bool:
    return is_solo(table) and any(table.seats[n].player for n in winners(table))


def level_earned(table: TableFacts) -> Level | None:
    """The level above the one that was beaten, if there is one."""
    return _NEXT_LEVEL.get(table.seats[-1].level) if is_solo_win(table) else None


@dataclass(frozen=True, slots=True)
class SoloChoice:
    level: Level = Level.EASY
    opponents: int = 1
    options: Options = field(default_factory=Options)

    @classmethod
    def of(cls, played: Table) -> "SoloChoice":
        return cls(played.seats[-1].level, len(played.seats) - 1, played.options)

    def amended(
        self, level: str | None = None, opponents: int | None = None, **rules: Any
    ) -> "SoloChoice":
        options = self.options.amended(**rules).amended(pairs=False, speed=False, pace=Pace.LIVE)
        return SoloChoice(Level(level or self.level), opponents or self.opponents, options)

    def table_for(self, person: Person, scope: Scope, format_: Format = SOLO) -> Table:
        computers = [self.level] * self.opponents
        return new_table(InDms(), scope, self.options, [person, *computers], format_)
