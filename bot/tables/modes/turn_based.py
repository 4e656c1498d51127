"""Play in turns, each on one clock."""

from dataclasses import replace

from bot.engine.events import Played
from bot.engine.legality import objection
from bot.engine.moves import Entry, Move, PileMove, Play
from bot.engine.views import seat_view
from bot.players import easy
from bot.players.levels import Plan
from bot.refusals import Refusal, Refused
from bot.tables.model import Alarm, Moment, Phase, Stamp, Table, TableFacts
from bot.tables.modes.base import Mode

REMIND_AFTER = 0.75
"""The share of the turn that passes before the reminder."""


class TurnBasedMode(Mode):
    def begin_round(self, table: Table, moment: Moment) -> Table:
        if table.round_number == 1:
            table = table.notifying(*table.present)
        first = table.round.state.first
        return self._begin_turn(replace(table, phase=Phase.PLAYING), moment, first)

    def after_entry(self, table: Table, moment: Moment, entry: Entry) -> Table:
        turn = table.round.state.turn
        return (
            table if turn is None or turn == entry.seat else self._begin_turn(table, moment, turn)
        )

    def after_own_move(self, table: Table, moment: Moment, seat: int, turn: int) -> Table:
        if table.phase == Phase.PLAYING and table.round.state.turn == seat:
            return table
        cards = sum(isinstance(e, Played) and e.turn == turn for e in table.round.events)
        best = max(cards, table.seats[seat].best_turn)
        return table.with_seat(seat, timeouts_in_a_row=0, best_turn=best)

    def _begin_turn(self, table: Table, moment: Moment, seat: int) -> Table:
        table = table.with_seat(seat, turns=table.seats[seat].turns + 1)
        # Someone who has only waited for computers is still looking at their hand.
        if table.seats[seat].present and table.last_presser != seat:
            table = table.notifying(seat)
        table = replace(table, turn_start_revision=table.revision, undos=0, runs=())
        return self.reset_deadlines(table, moment)

    def _waits(self, table: Table) -> dict[Alarm, float]:
        turn = self.timing(table.options).turn
        return {Alarm.REMIND: turn * REMIND_AFTER, Alarm.TIMEOUT: turn}

    def _computer_delay(self, table: Table, moment: Moment, seat: int) -> float | None:
        return 0 if table.round.state.turn == seat else None

    def play_revision(self, table: TableFacts) -> int:
        return max(table.turn_start_revision, *(seat.drew_at for seat in table.seats))

    def closing_revision(self, table: TableFacts, seat: int) -> int:
        return table.revision

    def old_move(self, table: Table, seat: int, move: Play | PileMove, stamp: Stamp) -> Move:
        """It stands if it is still legal, and lands on the card that it was offered on."""
        state = table.round.state
        target = state.piles[move.to]
        if objection(state, Entry(seat, move)) or (target[-1] if target else None) != stamp.onto:
            raise Refused(Refusal.OVERTAKEN)
        return move

    def is_outdated(self, table: TableFacts, revision: int) -> bool:
        return revision != table.revision

    def moves_to_make(self, table: Table, seat: int, plan: Plan) -> Plan:
        return plan or easy.plan(seat_view(table.round, seat))
