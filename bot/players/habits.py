"""What each seat's public moves say about its style, and about the cards that it holds."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import chain

from bot.engine.events import Drew, Passed, Played
from bot.engine.rules import HAND_SIZE, DrawRule
from bot.engine.views import PublicView
from bot.players import tally
from bot.players.rollouts import JOKER


@dataclass(slots=True)
class Habits:
    ruled_out: list[int] = field(default_factory=lambda: [0] * HAND_SIZE)
    """For each card in hand, oldest first, what it cannot be if the seat plays as `easy` does."""
    could_be_eager: bool = True
    volunteered: bool = False
    """Whether it has ever played a card that was not a forced draw."""
    opened_up: bool = False
    """Whether it has chosen to play a King, or a card that a side pile could move onto."""
    rested_at: int = 0
    """The table when it last drew or passed, or 0 if it never has."""
    held_then: int = 0

    def played(self, card: int) -> None:
        places = (at for at, ruled_out in enumerate(self.ruled_out) if not ruled_out & card)
        at = next(places, None)
        self.could_be_eager &= at is not None
        del self.ruled_out[at or 0]

    def rule_out(self, cards: int) -> None:
        self.ruled_out = [ruled_out | cards for ruled_out in self.ruled_out]

    def rested(self, table: int) -> None:
        self.rule_out(_fitting(table))
        self.could_be_eager &= tally.sides_taken(table) == tally.SIDES
        self.rested_at, self.held_then = table, len(self.ruled_out)


def read_habits(public: PublicView) -> list[Habits]:
    """One for each seat."""
    rules = public.rules
    seats = [Habits() for _ in range(public.players)]
    laid = Counter(event.card for event in public.events if isinstance(event, Played))
    table = tally.tally_of((Counter(chain.from_iterable(public.piles)) - laid).elements())
    for event in public.events:
        habits = seats[event.seat]
        match event:
            case Played(card=card, forced=True):
                habits.ruled_out.pop()
                table = tally.add(table, tally.bit(card))
            case Played(card=card):
                habits.played(JOKER if card.is_joker else tally.bit(card))
                habits.volunteered = True
                openers = tally.kinds(tally.KINGS | tally.takes_in(table))
                habits.opened_up |= bool(tally.bit(card) & openers)
                if not (event.onto or event.to.is_corner or card.is_joker or rules.must_play):
                    habits.rule_out(_above(card.rank))
                table = tally.add(table, tally.bit(card))
            case Drew() if event.dealt or (rules.draw == DrawRule.START and not rules.speed):
                habits.ruled_out.append(0)
            case Drew():
                habits.rested(table)
                chained = rules.draw == DrawRule.CHAIN and not rules.speed
                habits.ruled_out.append(_fitting(table) if chained else 0)
            case Passed():
                habits.rested(table)
    return seats


def _fitting(table: int) -> int:
    return tally.kinds(tally.wanted(table)) | JOKER


def _above(rank: int) -> int:
    return sum(tally.LOW_TO_HIGH[rank:]) & tally.FIRST_LAYER
