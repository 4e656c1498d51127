"""The house rules of a round."""

from dataclasses import dataclass
from enum import StrEnum

HAND_SIZE = 7
MIN_PLAYERS, MAX_PLAYERS = 2, 4
PAIRS_PLAYERS = 4
VARIANTS = ("pairs", "queens", "jokers", "speed", "must_play")


class DrawRule(StrEnum):
    CHAIN = "chain"
    END = "end"
    START = "start"


class Scoring(StrEnum):
    FACE = "face"
    KINGS = "kings"


@dataclass(frozen=True, slots=True)
class Rules:
    draw: DrawRule = DrawRule.CHAIN
    scoring: Scoring = Scoring.FACE
    pairs: bool = False
    queens: bool = False
    jokers: bool = False
    speed: bool = False
    must_play: bool = False

    def allows(self, players: int) -> bool:
        return players == PAIRS_PLAYERS if self.pairs else MIN_PLAYERS <= players <= MAX_PLAYERS

    def team_of(self, seat: int) -> int:
        """Outside Pairs every seat is a team of one."""
        return seat % 2 if self.pairs else seat
