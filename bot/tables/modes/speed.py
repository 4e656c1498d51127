"""Speed Kings: a countdown, then everyone moves at once while the table deals into the pauses."""

import math
from dataclasses import replace

from bot.engine.legality import IllegalMove, legal_moves, objection
from bot.engine.moves import Draw, Entry, Move, PileMove, Play
from bot.engine.views import changed_places
from bot.players.levels import Level, Plan
from bot.refusals import Refusal, Refused
from bot.tables.guards import LostRace
from bot.tables.model import Alarm, Moment, Phase, Stamp, Table, TableFacts
from bot.tables.modes.base import Mode
from bot.tables.options import TIMINGS, Options, Pace, Timing
from bot.tables.seat import Idling

COUNTDOWN_SECONDS = 5
DEAL_SECONDS = 10
IDLE_SECONDS = 60
WARNING_SECONDS = 15
_REACTION_SECONDS = {Level.EASY: (4.0, 7.0), Level.MEDIUM: (3.0, 5.5), Level.HARD: (2.5, 4.0)}


class SpeedMode(Mode):
    ignored_options = ("draw", "must_play", "must_play_kings", "full_lap", "pace")
    fixed_buttons = True
    shows_every_move = True
    hint_seconds = 8.0
    can_pause = False
    has_turns = False
    has_shortcuts = False
    undo_refusal = Refusal.NO_UNDO_IN_SPEED

    def timing(self, options: Options) -> Timing:
        return TIMINGS[Pace.LIVE]

    def seconds_to_act(self, options: Options) -> int:
        return IDLE_SECONDS

    def begin_round(self, table: Table, moment: Moment) -> Table:
        alarms = {Alarm.GO: moment.now + COUNTDOWN_SECONDS}
        table = table.notifying(*table.present).with_all_seats(idle=Idling())
        return replace(table, phase=Phase.COUNTDOWN, alarms=alarms)

    def end_countdown(self, table: Table, moment: Moment) -> Table:
        return self.reset_deadlines(replace(_count_turn(table, None), phase=Phase.PLAYING), moment)

    def after_entry(self, table: Table, moment: Moment, entry: Entry) -> Table:
        table = _count_turn(table, entry.seat)
        if not isinstance(entry.move, Draw):
            table = table.with_alarm(Alarm.DEAL, moment.now + DEAL_SECONDS)
        return _watch_idlers(table, moment)

    def after_own_move(self, table: Table, moment: Moment, seat: int, turn: int) -> Table:
        return self.count_activity(table, moment, seat)

    def count_activity(self, table: Table, moment: Moment, seat: int) -> Table:
        if table.phase != Phase.PLAYING:
            return table
        return _watch_idlers(table.with_seat(seat, idle=Idling()), moment)

    def reset_deadlines(self, table: Table, moment: Moment) -> Table:
        table = super().reset_deadlines(table.with_all_seats(idle=Idling()), moment)
        return _watch_idlers(table, moment)

    def warn_idlers(self, table: Table, moment: Moment) -> tuple[Table, list[int]]:
        """Warn those whose minute is up. Also gives the seats that let the warning run out."""
        table = _watch_idlers(table, moment)
        due = [seat for seat in table.present if idle_until(table.seats[seat].idle) <= moment.now]
        gone = [seat for seat in due if table.seats[seat].idle.warned]
        for seat in due:
            table = table.with_seat(seat, idle=Idling(IDLE_SECONDS, warned=True))
        return _watch_idlers(table.notifying(*set(due) - set(gone)), moment), gone

    def _waits(self, table: Table) -> dict[Alarm, float]:
        return {Alarm.DEAL: DEAL_SECONDS}

    def _computer_delay(self, table: Table, moment: Moment, seat: int) -> float | None:
        return moment.rng.uniform(*_REACTION_SECONDS[table.seats[seat].level])

    def play_revision(self, table: TableFacts) -> int:
        return table.turn_start_revision

    def closing_revision(self, table: TableFacts, seat: int) -> int:
        return max(table.turn_start_revision, table.seats[seat].drew_at)

    def old_move(self, table: Table, seat: int, move: Play | PileMove, stamp: Stamp) -> Move:
        """It stands if it is still legal. If not, say who got there first."""
        state = table.round.state
        reason = objection(state, Entry(seat, move))
        if reason is None:
            return move
        if isinstance(move, Play) and move.card.held not in state.hands[seat]:
            raise Refused(Refusal.OVERTAKEN)
        wanted = {move.to, move.source} if isinstance(move, PileMove) else {move.to}
        for event in reversed(table.round.events):
            if taken := wanted & changed_places((event,)):
                if event.seat == seat:
                    raise Refused(Refusal.OVERTAKEN)
                raise LostRace(table, event.seat, min(taken))
        raise IllegalMove(reason, move, state.piles)

    def is_outdated(self, table: TableFacts, revision: int) -> bool:
        return False

    def moves_to_make(self, table: Table, seat: int, plan: Plan) -> Plan:
        return tuple(move for move in plan if not objection(table.round.state, Entry(seat, move)))


def _count_turn(table: Table, mover: int | None) -> Table:
    """There are no turns, so the forfeit rule counts the start, each deal and each own move."""
    for seat in range(len(table.seats)) if mover is None else (mover,):
        table = table.with_seat(seat, turns=table.seats[seat].turns + 1)
    return table


def _watch_idlers(table: Table, moment: Moment) -> Table:
    """Count the time for which each person has had a move. Waiting with none is no idling."""
    for seat in table.present:
        idle, moves = table.seats[seat].idle, legal_moves(table.round.state, seat)
        seconds = idle.seconds + (0 if idle.since is None else moment.now - idle.since)
        since = moment.now if any(not isinstance(move, Draw) for move in moves) else None
        table = table.with_seat(seat, idle=Idling(seconds, since, idle.warned))
    soonest = min((idle_until(table.seats[seat].idle) for seat in table.present), default=math.inf)
    return table.with_alarm(Alarm.IDLE, None if soonest == math.inf else soonest)


def idle_until(idle: Idling) -> float:
    left = IDLE_SECONDS + WARNING_SECONDS * idle.warned - idle.seconds
    return math.inf if idle.since is None else idle.since + round(left, 3)
