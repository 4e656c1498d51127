"""Stopping a table's clocks when everyone asks, and starting them again without a surprise."""

from dataclasses import replace

from bot.refusals import Refusal, Refused
from bot.tables.guards import present
from bot.tables.match import deal_if_ready, wait_for_next_round
from bot.tables.model import Moment, Pause, Phase, Table, TableFacts
from bot.tables.modes import mode_of

LONGEST_SECONDS = 30 * 24 * 3600
RESUMING_SECONDS = 24 * 3600
"""How long the clocks wait for everyone after a resume. A pause's last day is spent so too."""
SLEEP_SECONDS = 24 * 3600


def ask(table: Table, moment: Moment, user_id: int) -> Table:
    seat = present(table, user_id)
    if refusal := _objection(table):
        raise Refused(refusal)
    table = settle(table.with_seat(seat, wants_pause=True), moment)
    if table.paused or table.seats[seat].announced_pause_in == table.round_number:
        return table
    table = table.with_seat(seat, announced_pause_in=table.round_number)
    return table.notifying(*awaited_by_pause(table))


def resume(table: Table, moment: Moment, user_id: int) -> Table:
    """Where a pause has only been asked for, this takes the request back."""
    seat = present(table, user_id)
    if table.pause is None and not table.seats[seat].wants_pause:
        raise Refused(Refusal.NOT_PAUSED)
    if table.paused:
        table = _begin_resuming(table, moment, told=[s for s in table.present if s != seat])
    return after_move(table, moment, seat)


def after_move(table: Table, moment: Moment, seat: int) -> Table:
    """A move takes back one's request for a pause, and counts as resuming."""
    if table.seats[seat].wants_pause:
        table = table.with_seat(seat, wants_pause=False)
    return mark_resumed(table, moment, seat)


def fall_asleep(table: Table, moment: Moment) -> Table:
    pause = Pause(moment.now + SLEEP_SECONDS, resuming=True, asleep=True)
    return replace(table, pause=pause, slept=True, alarms={})


def wake(table: Table, moment: Moment) -> Table:
    return _start_clocks(table, moment) if table.pause and table.pause.asleep else table


def mark_resumed(table: Table, moment: Moment, seat: int) -> Table:
    table = wake(table, moment)
    return settle(table.with_seat(seat, resumed=True), moment) if table.pause else table


def run_out(table: Table, moment: Moment) -> Table:
    if table.paused:
        return _begin_resuming(table, moment, told=list(table.present))
    return _start_clocks(table, moment)


def settle(table: Table, moment: Moment) -> Table:
    """Stop or start the clocks, if nobody who is present is awaited for that any more."""
    seats = [table.seats[seat] for seat in table.present]
    if all(seat.wants_pause for seat in seats) and _objection(table) is None:
        pause = Pause(moment.now + LONGEST_SECONDS - RESUMING_SECONDS)
        table = table.with_all_seats(wants_pause=False, resumed=False, moves_at=None)
        return replace(table, pause=pause, alarms={}, reminded=False)
    if table.pause and table.pause.resuming and all(seat.resumed for seat in seats):
        return _start_clocks(table, moment)
    return table


def asking(table: TableFacts) -> list[int]:
    """The seats whose request for a pause stands."""
    wishes = [seat for seat in table.present if table.seats[seat].wants_pause]
    return wishes if wishes and _objection(table) is None else []


def awaited_by_pause(table: TableFacts) -> list[int]:
    """Those who have yet to join a request for a pause, or else to resume."""
    if askers := asking(table):
        return [seat for seat in table.present if seat not in askers]
    resuming = table.pause and table.pause.resuming
    return [seat for seat in table.present if resuming and not table.seats[seat].resumed]


def _objection(table: TableFacts) -> Refusal | None:
    if not table.under_way:
        return Refusal.NOT_STARTED
    if not table.format.clocked:
        return Refusal.NO_CLOCK_TO_PAUSE
    if not (table.format.may_pause and mode_of(table.rules).can_pause):
        return Refusal.NO_PAUSE_AT_THIS_TABLE
    if table.paused:
        return Refusal.PAUSED
    return Refusal.NO_PAUSE_ALONE if len(table.present) < 2 else None


def _begin_resuming(table: Table, moment: Moment, told: list[int]) -> Table:
    table = replace(table, pause=Pause(moment.now + RESUMING_SECONDS, resuming=True))
    return _go_on(table.notifying(*told), moment)


def _start_clocks(table: Table, moment: Moment) -> Table:
    """Whoever is to move gets a whole turn, and is told, unless they have just moved."""
    table = _go_on(replace(table, pause=None), moment)
    just_moved = table.last_presser if table.revision > table.turn_start_revision else None
    return table.notifying(*(seat for seat in table.awaited if seat != just_moved))


def _go_on(table: Table, moment: Moment) -> Table:
    if table.phase == Phase.BETWEEN_ROUNDS:
        return deal_if_ready(wait_for_next_round(table, moment), moment)
    return mode_of(table.rules).reset_deadlines(table, moment)
