"""The rungs, and what clears one."""

from dataclasses import dataclass, replace
from typing import Any

from bot.features.solo.rules import SOLO, SoloChoice, is_solo_win
from bot.players.levels import Level
from bot.tables.formats import Format
from bot.tables.model import TableFacts
from bot.tables.options import Options


@dataclass(frozen=True, slots=True)
class Rung:
    number: int
    """From 1."""
    shows: str
    """The field of `Rules` that it introduces, or "target" for the length of the game."""
    choice: SoloChoice

    @property
    def format(self) -> Format:
        """Its name is how a stored table knows its rung."""
        return replace(SOLO, name=f"ladder {self.number}")

    @property
    def following(self) -> "Rung | None":
        return rung_after(self.number)


def _rung(number: int, opponents: int, level: Level, shows: str, value: Any, **more: Any) -> Rung:
    """Every rung is a friendly game, which is why a loss costs nothing."""
    options = Options(rated=False).amended(**{shows: value}, **more)
    return Rung(number, shows, SoloChoice(level, opponents, options))


# In the order that benchmarks/ladder.py measures. Progress is stored as a count of these.
RUNGS = (
    _rung(1, 1, Level.EASY, "target", 0),
    _rung(2, 1, Level.EASY, "queens", True),
    _rung(3, 1, Level.EASY, "must_play", True),
    _rung(4, 2, Level.EASY, "jokers", True),
    _rung(5, 1, Level.MEDIUM, "draw", "end"),
    _rung(6, 1, Level.MEDIUM, "draw", "start"),
    _rung(7, 3, Level.EASY, "full_lap", True),
    _rung(8, 2, Level.MEDIUM, "must_play_kings", True),
    _rung(9, 2, Level.MEDIUM, "scoring", "chips", target=25),
    _rung(10, 3, Level.MEDIUM, "scoring", "kings", target=25),
    _rung(11, 1, Level.HARD, "gaps", True),
    _rung(12, 1, Level.HARD, "target", 100),
)
_BY_FORMAT = {rung.format.name: rung for rung in RUNGS}


def rung_after(cleared: int) -> Rung | None:
    """None at the top."""
    return RUNGS[cleared] if cleared < len(RUNGS) else None


def rung_of(table: TableFacts) -> Rung | None:
    return _BY_FORMAT.get(table.format.name)


def clears_its_rung(table: TableFacts) -> bool:
    return is_solo_win(table) and not table.seats[0].hinted
