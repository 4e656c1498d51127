"""What a mode decides: the clocks, when an old control stands, and how a hand is shown."""

import math
from abc import ABC, abstractmethod
from dataclasses import replace

from bot.engine.moves import Entry, Move, PileMove, Play
from bot.players.levels import Plan
from bot.refusals import Refusal
from bot.tables.model import Alarm, Moment, Stamp, Table, TableFacts
from bot.tables.options import TIMINGS, Options, Timing


class Mode(ABC):
    ignored_options: tuple[str, ...] = ()
    fixed_buttons = False
    """A move keeps its place on the hand, and no message is put below the hand to push it up."""
    shows_every_move = False
    """Each message follows each move, where otherwise it would wait for the end of a turn."""
    hint_seconds = math.inf
    """How long a hint stays on the hand, if the turn does not end first."""
    has_turns = True
    can_pause = True
    has_shortcuts = True
    """A run takes one press, and a draw may take none."""
    undo_refusal: Refusal | None = None

    def timing(self, options: Options) -> Timing:
        return TIMINGS[options.pace]

    def seconds_to_act(self, options: Options) -> int:
        """How long a person can look away at no cost."""
        return self.timing(options).turn

    @abstractmethod
    def begin_round(self, table: Table, moment: Moment) -> Table:
        """Start the clocks of a round that has just been dealt."""

    @abstractmethod
    def after_entry(self, table: Table, moment: Moment, entry: Entry) -> Table:
        """Move the clocks on after an entry that did not end the round."""

    @abstractmethod
    def after_own_move(self, table: Table, moment: Moment, seat: int, turn: int) -> Table:
        """Credit a person with a move that they made, in the round's turn of that number."""

    def count_activity(self, table: Table, moment: Moment, seat: int) -> Table:
        """A person has pressed something that moved no card."""
        # A table with no clock is kept for 30 days from its last save, and a new value is saved.
        return table if table.format.clocked else replace(table)

    def reset_deadlines(self, table: Table, moment: Moment) -> Table:
        """Give everyone who may move all of their time."""
        waits = self._waits(table) if table.clocks_run else {}
        alarms = {alarm: moment.now + wait for alarm, wait in waits.items()}
        table = replace(table, alarms=alarms, reminded=False, extended=False)
        for seat in range(len(table.seats)):
            table = self.schedule_computer(table, moment, seat)
        return table

    def schedule_computer(self, table: Table, moment: Moment, seat: int) -> Table:
        """Set when this seat's computer moves next, if it has one and may move."""
        idle = table.seats[seat].present or table.paused
        delay = None if idle else self._computer_delay(table, moment, seat)
        moves_at = None if delay is None else moment.now + delay
        same = moves_at == table.seats[seat].moves_at
        return table if same else table.with_seat(seat, moves_at=moves_at)

    @abstractmethod
    def _waits(self, table: Table) -> dict[Alarm, float]: ...

    @abstractmethod
    def _computer_delay(self, table: Table, moment: Moment, seat: int) -> float | None: ...

    @abstractmethod
    def play_revision(self, table: TableFacts) -> int:
        """The revision in the id of a play or pile move.

        Discord refuses a tap whose id has left the message, so it changes as seldom as it can.
        """

    @abstractmethod
    def closing_revision(self, table: TableFacts, seat: int) -> int:
        """The revision that Draw or Pass needs, so that a double tap acts once."""

    @abstractmethod
    def old_move(self, table: Table, seat: int, move: Play | PileMove, stamp: Stamp) -> Move:
        """Check a move that was offered at an earlier revision, and refuse it if it is void."""

    @abstractmethod
    def is_outdated(self, table: TableFacts, revision: int) -> bool:
        """Whether what was typed or planned at that revision must be dropped."""

    @abstractmethod
    def moves_to_make(self, table: Table, seat: int, plan: Plan) -> Plan:
        """What a computer plays of a plan that is not outdated."""
