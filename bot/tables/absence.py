"""People who leave, time out and come back, and those they leave behind."""

from collections.abc import Iterable
from dataclasses import replace

from bot.engine.moves import DRAW, PASS, Entry, Play
from bot.engine.scoring import rank_keys
from bot.engine.views import seat_view
from bot.players import easy
from bot.refusals import Refusal, Refused
from bot.results.people import Person
from bot.tables import lobby, pauses, verdict
from bot.tables.guards import present, seated
from bot.tables.match import apply_entry, deal_if_ready, start_absence
from bot.tables.model import Closure, Moment, Phase, SeatEventKind, Table, TableFacts
from bot.tables.modes import mode_of, timing_of
from bot.tables.play import has_moved_this_turn

TIMEOUTS_IN_A_ROW = 2
TIMEOUTS_IN_A_ROUND = 3
CARDS_OF_GRACE = 2
"""A no-show risks nothing, so they may not take over more of a lead than so many cards."""


def sit_down(table: Table, moment: Moment, person: Person) -> Table:
    """Join a lobby, or take a seat back from its substitute."""
    if table.phase == Phase.LOBBY:
        return lobby.join(table, moment, person)
    seat = table.seat_of_key(person.key)
    if seat is None:
        raise Refused(Refusal.ALREADY_STARTED)
    if not table.seats[seat].away:
        raise Refused(Refusal.ALREADY_SEATED)
    if person.key in table.removed:
        raise Refused(Refusal.EXPELLED)
    if verdict.is_no_show(table, table.seats[seat]):
        table = table.with_seat(seat, showed_up=True, for_fun=not _within_grace(table, seat))
    table = pauses.wake(_take_back(table, seat), moment)
    return mode_of(table.rules).count_activity(
        table.with_event(SeatEventKind.RETURNED, seat), moment, seat
    )


def _take_back(table: Table, seat: int) -> Table:
    now = (table.round_number, len(table.round.moves))
    spells = (replace(a, end=now) if (a.seat, a.end) == (seat, None) else a for a in table.absences)
    table = replace(table, absences=tuple(each for each in spells if each.start != each.end))
    return table.with_seat(seat, away=False, timeouts_in_a_row=0, ran_out=False, moves_at=None)


def leave(table: Table, moment: Moment, user_id: int) -> Table:
    seat = present(table, user_id)
    if table.phase == Phase.LOBBY:
        return lobby.unseat(table, moment, seat)
    return substitute(
        table.with_seat(seat, showed_up=True, ran_out=False), moment, seat, SeatEventKind.LEFT
    )


def unseat_barred(table: Table, moment: Moment, user_ids: Iterable[int]) -> Table:
    """They may not play in the table's server. Once they may, they can sit down again."""
    for user_id in sorted(user_ids):
        if (seat := table.seat_of(user_id)) is None or seat not in table.present:
            continue
        if table.phase == Phase.LOBBY:
            table = lobby.unseat(table, moment, seat)
        elif table.under_way:
            table = substitute(table, moment, seat, SeatEventKind.BARRED)
    return table


def expel(table: Table, moment: Moment, user_id: int) -> Table:
    """Give a person's seat at a dealt table to a computer for good."""
    seat = seated(table, user_id)
    table = replace(table, removed=(*table.removed, table.key_at(seat)))
    return leave(table, moment, user_id) if seat in table.present else table


def timeout_costs_seat(table: Table, seat: int) -> bool:
    """Whether letting the clock run out now would hand the seat to a computer."""
    held = table.seats[seat]
    in_a_row, in_round = held.timeouts_in_a_row + 1, held.timeouts_in_round + 1
    at_limit = in_a_row >= TIMEOUTS_IN_A_ROW or in_round >= TIMEOUTS_IN_A_ROUND
    never_came = table.format.has_no_shows and not held.showed_up
    costly = never_came or (at_limit and not _would_sleep(table, seat))
    return costly and not has_moved_this_turn(table)


def _would_sleep(table: Table, seat: int) -> bool:
    """Whether this timeout would be the last of everyone's, at a pace that allows for sleep.

    Someone who is drawn for has no timeout, so their silence counts once a whole lap has passed.
    """
    others = [table.seats[other] for other in table.present if other != seat]
    lapped = table.seats[seat].ran_out
    others_too = all(other.ran_out or (lapped and other.only_drawn_for) for other in others)
    return timing_of(table.options).sleeps and others_too and not table.slept


def time_out(table: Table, moment: Moment, seat: int) -> Table:
    """End the turn with only the moves that the rules compel."""
    held, costs_seat = table.seats[seat], timeout_costs_seat(table, seat)
    missed = not has_moved_this_turn(table)
    sleeps = _would_sleep(table, seat) and not costs_seat
    table = replace(table, last_presser=None).with_seat(
        seat,
        ran_out=True,
        timeouts_in_a_row=held.timeouts_in_a_row + 1 if missed else 0,
        timeouts_in_round=held.timeouts_in_round + missed,
    )
    if costs_seat:
        table = substitute(table, moment, seat, SeatEventKind.REPLACED)
    else:
        table = table.with_event(SeatEventKind.TIMED_OUT, seat)
    while table.phase == Phase.PLAYING and table.round.state.turn == seat:
        view = seat_view(table.round, seat)
        closer = next((move for move in (DRAW, PASS) if move in view.legal), None)
        at = (table.round_number, len(table.round.moves))
        table = replace(table, timed_out=(*table.timed_out, at))
        table = apply_entry(table, moment, Entry(seat, closer or easy.plan(view)[0]))
    return _sleep(table, moment) if sleeps and not table.closure else table


def _sleep(table: Table, moment: Moment) -> Table:
    """Everyone's latest timeout is forgiven, and any seat that it cost is given back."""
    for seat, held in enumerate(table.seats):
        if held.ran_out and not verdict.is_no_show(table, held):
            in_round = max(held.timeouts_in_round - (held.timeouts_in_a_row > 0), 0)
            table = _take_back(table, seat) if held.away else table
            table = table.with_seat(seat, timeouts_in_a_row=0, timeouts_in_round=in_round)
    return pauses.fall_asleep(table, moment)


def lately_replaced(table: TableFacts) -> list[int]:
    """The seats that the clock has given to a computer in the last few turns."""
    seats = {
        n.seat for n in table.seat_events if n.what in (SeatEventKind.REPLACED, SeatEventKind.IDLED)
    }
    return [seat for seat in sorted(seats) if table.under_way and table.seats[seat].away]


def claim_objection(table: TableFacts, seat: int) -> Refusal | None:
    """A win may be taken when every person who opposed the seat has gone, unless taking it would
    be a way out of losing to a computer."""
    if not table.under_way or len(table.present) == len(table.seats):
        return Refusal.NOT_LEFT_ALONE
    teams = table.teams
    rivals = {n: other for n, other in enumerate(table.seats) if teams[n] != teams[seat]}
    people = [other for other in rivals.values() if other.player is not None]
    if not (seat in table.present and people and all(p.away for p in people)):
        return Refusal.NOT_LEFT_ALONE
    standing = list(zip(rank_keys(table.rules, table.totals), table.hand_sizes, strict=True))
    behind = any(s.player is None and standing[n] < standing[seat] for n, s in rivals.items())
    return Refusal.BEHIND_A_COMPUTER if behind else None


def may_claim(table: TableFacts, seat: int) -> bool:
    return claim_objection(table, seat) is None


def claim(table: Table, moment: Moment, user_id: int) -> Table:
    if refusal := claim_objection(table, present(table, user_id)):
        raise Refused(refusal)
    return table.closed(Closure.CLAIMED)


def substitute(table: Table, moment: Moment, seat: int, why: SeatEventKind) -> Table:
    """Hand a person's seat to a computer, and tell whoever should know."""
    mode, announced = mode_of(table.rules), table.seats[seat].announced_away
    early = not table.sheet and any(other.turns < 2 for other in table.seats)
    table = table.with_seat(seat, away=True, left_early=early, announced_away=True)
    table = replace(
        table.with_event(why, seat), last_presser=None
    )  # So whoever is next is notified.
    if why != SeatEventKind.LEFT:
        table = table.notifying(seat)
    if not (announced or mode.fixed_buttons):  # A new hand would move their buttons.
        table = table.notifying(*table.present)
    if table.phase != Phase.BETWEEN_ROUNDS:
        table = start_absence(table, seat)
    if all(table.seats[other].for_fun for other in table.present):
        return table.closed(Closure.ABANDONED)
    table = pauses.settle(table.with_seat(seat, wants_pause=False), moment)
    if table.phase == Phase.BETWEEN_ROUNDS:
        return deal_if_ready(table, moment)
    return mode.schedule_computer(table, moment, seat) if table.phase == Phase.PLAYING else table


def _within_grace(table: Table, seat: int) -> bool:
    played = sum(entry.seat == seat and isinstance(entry.move, Play) for entry in table.round.moves)
    return not (table.sheet or table.seats[seat].for_fun) and played <= CARDS_OF_GRACE
