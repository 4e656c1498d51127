"""The first lesson: six small positions, each with one idea, played on the real engine.

It keeps no state. A control names its step, how far the step has got, and a move.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from bot.engine.cards import Card, full_deck
from bot.engine.moves import PLACES, Entry, Move, parse_card, parse_move
from bot.engine.records import Record
from bot.engine.rounds import Round
from bot.engine.rules import Rules
from bot.engine.state import State

LEARNER = 0


class Idea(Enum):
    BUILD_DOWN = auto()
    KINGS = auto()
    MOVE_A_PILE = auto()
    FILL_A_SIDE = auto()
    CHAIN_DRAW = auto()
    HOLD_BACK = auto()


@dataclass(frozen=True, slots=True)
class Question:
    choices: tuple[Move, ...]
    answer: Move


@dataclass(frozen=True, slots=True)
class LessonStep:
    idea: Idea
    start: Round
    questions: tuple[Question, ...]

    def after(self, answered: int) -> Round:
        round_ = self.start
        for question in self.questions[:answered]:
            round_ = round_.after(Entry(LEARNER, question.answer))
        return round_

    def is_right(self, answered: int, move: Move) -> bool:
        """False for a move that is legal but unwise. Any other wrong one raises `IllegalMove`."""
        self.after(answered).after(Entry(LEARNER, move))
        return move == self.questions[answered].answer


def _cards(text: str) -> tuple[Card, ...]:
    return tuple(map(parse_card, text.split()))


def _position(hand: str, piles: Mapping[str, str], *, draws: str = "", other: str = "") -> Round:
    """The cards that are not named make up the stock, and the other hand if none is given."""
    laid = tuple(_cards(piles.get(place.name, "")) for place in PLACES)
    named = _cards(" ".join((hand, draws, other, *piles.values())))
    rest = tuple(card for card in full_deck() if card not in named)
    theirs, rest = (_cards(other), rest) if other else (rest[:5], rest[5:])
    state = State(Rules(), LEARNER, (_cards(hand), theirs), laid, _cards(draws) + rest, LEARNER)
    return Round(Record(Rules(), 2, full_deck()), (), state, ())


def _question(choices: str, answer: str) -> Question:
    return Question(tuple(map(parse_move, choices.split())), parse_move(answer))


STEPS = (
    LessonStep(
        Idea.BUILD_DOWN,
        _position("9D 7H 7C", {"N": "8S", "E": "4D", "S": "QC", "W": "2H"}),
        (_question("9D>N 7C>N 7H>N", "7H>N"),),
    ),
    LessonStep(
        Idea.KINGS,
        _position("KD JC 9D", {"N": "8S 7H", "E": "4D", "S": "QC", "W": "2H"}),
        (_question("KD>S KD>NE JC>NE", "KD>NE"),),
    ),
    LessonStep(
        Idea.MOVE_A_PILE,
        _position("9C 5S AH", {"N": "8S 7H", "E": "4D", "S": "2D", "W": "QC JD", "NE": "KD"}),
        (_question("W>NE NE>W N>W", "W>NE"),),
    ),
    LessonStep(
        Idea.FILL_A_SIDE,
        _position("KS 5S AH", {"N": "8S 7H", "E": "4D", "S": "2D", "NE": "KD QC JD"}),
        (_question("KS>W AH>SE AH>W", "AH>W"),),
    ),
    LessonStep(
        Idea.CHAIN_DRAW,
        _position("5H", {"N": "8S 7H", "E": "4D", "S": "2D", "W": "AH"}, draws="6C"),
        (
            _question("5H>N draw pass", "draw"),
            _question("6C>E 6C>N draw", "6C>N"),
            _question("5H>E 5H>N", "5H>N"),
        ),
    ),
    LessonStep(
        Idea.HOLD_BACK,
        _position(
            "KS 9C 5S",
            {"N": "8S 7H", "E": "4D", "S": "2D", "W": "AH"},
            draws="JH",
            other="QH",
        ),
        (_question("KS>NE draw", "draw"),),
    ),
)
