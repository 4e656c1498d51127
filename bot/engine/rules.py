"""The house rules of a round."""

from dataclasses import dataclass
from enum import StrEnum

HAND_SIZE = 7
MIN_PLAYERS, MAX_PLAYERS = 2, 6
PAIRS_PLAYERS = (4, 6)
VARIANTS = (
    "pairs",
    "queens",
    "jokers",
    "speed",
    "must_play",
    "must_play_kings",
    "gaps",
    "full_lap",
)


class DrawRule(StrEnum):
    CHAIN = "chain"
    END = "end"
    START = "start"


class Scoring(StrEnum):
    FACE = "face"
    KINGS = "kings"
    CHIPS = "chips"

    @property
    def highest_wins(self) -> bool:
        """Whether a total counts what a seat has won, and not its penalties."""
        return self == Scoring.CHIPS


@dataclass(frozen=True, slots=True)
class Rules:
    draw: DrawRule = DrawRule.CHAIN
    scoring: Scoring = Scoring.FACE
    pairs: bool = False
    queens: bool = False
    jokers: bool = False
    speed: bool = False
    must_play: bool = False
    must_play_kings: bool = False
    gaps: bool = False
    full_lap: bool = False

    @property
    def table_sizes(self) -> tuple[int, ...]:
        return PAIRS_PLAYERS if self.pairs else tuple(range(MIN_PLAYERS, MAX_PLAYERS + 1))

    def allows(self, players: int) -> bool:
        return players in self.table_sizes

    @property
    def bars_keeping_kings(self) -> bool:
        return self.must_play_kings and not self.speed

    def bars_holding_back(self, stalled: bool) -> bool:
        """Whether `draw` and `pass` wait until the player has no play or pile move."""
        return self.must_play or self.speed or stalled

    def turns_owed(self, players: int, turn_number: int) -> int:
        """How many turns must follow this one, even if someone is out."""
        return max(0, players - 1 - turn_number) if self.full_lap and not self.speed else 0

    def teams(self, players: int) -> tuple[int, ...]:
        """Each seat's team, from 0. Partners sit opposite; outside Pairs a team is one seat."""
        return tuple(range(players // 2)) * 2 if self.pairs else tuple(range(players))
