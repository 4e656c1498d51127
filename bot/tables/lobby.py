"""The lobby: who sits down, under which rules, and the first deal."""

import math
from collections.abc import Sequence
from dataclasses import replace

from bot.engine.rules import MAX_PLAYERS
from bot.players.levels import Level
from bot.refusals import Refusal, Refused
from bot.results.people import Person
from bot.results.scope import Scope
from bot.tables import consent
from bot.tables.formats import STANDARD, Format
from bot.tables.guards import seated
from bot.tables.match import deal_round
from bot.tables.model import Alarm, Closure, Moment, Phase, Table, TableFacts
from bot.tables.options import Options
from bot.tables.places import TablePlace
from bot.tables.seat import Consent, Seat

TEAM_SIZE = 2
_HELD_SHARE = 1 / 3
"""A rematch holds its rivals' seats for this much of a lobby's time."""


def new_table(
    place: TablePlace,
    scope: Scope,
    options: Options,
    players: Sequence[Person | Level],
    format: Format = STANDARD,
) -> Table:
    """It has no id yet. Pass it to `as_lobby` or to `as_dealt`."""
    seats = tuple(Seat(p.key) if isinstance(p, Person) else Seat(level=p) for p in players)
    people = {person.key: person for person in players if isinstance(person, Person)}
    locale = next((person.speaks for person in people.values()), None)
    return Table(
        id=0,
        place=place,
        scope=scope,
        format=format,
        options=options,
        seats=seats,
        people=people,
        locale=locale,
    )


def as_lobby(table: Table, moment: Moment) -> Table:
    return consent.mark_active(table, moment, 0)


def as_dealt(table: Table, moment: Moment) -> Table:
    if not table.rules.allows(len(table.seats)):
        raise Refused(Refusal.PAIRS_NEEDS_TEAMS if table.rules.pairs else Refusal.TOO_FEW_PLAYERS)
    return deal_round(table, moment)


def new_rematch(moment: Moment, played: Table, host: Person, *, hold_seats: bool) -> Table:
    """The same rules, computers and teams. Seats may be held for those who stayed to the end."""
    computers = [seat.level for seat in played.seats if seat.player is None]
    table = new_table(played.place, played.scope, played.options, [host, *computers])
    table = as_lobby(table, moment)
    sides = played.teams if played.rules.pairs else (0, 1) * len(played.seats)
    former = [
        Seat(
            seat.player,
            team=sides[number],
            away=seat.away,
        )
        for number, seat in enumerate(played.seats)
        if seat.player is not None
    ]
    table = replace(table, rivals=tuple(seat for seat in former if seat.player != host.key))
    table = table.with_seat(0, team=next((s.team for s in former if s.player == host.key), 0))
    table = table.with_people(*played.people.values(), host)
    if not hold_seats:
        return table
    return table.with_alarm(Alarm.RELEASE_SEATS, moment.now + consent.lifetime(table) * _HELD_SHARE)


def held_for(table: TableFacts) -> list[int]:
    """The keys of the rivals whose seats are being kept."""
    if Alarm.RELEASE_SEATS not in table.alarms:
        return []
    stayed = [seat.player for seat in table.rivals if seat.player and not seat.away]
    return [key for key in stayed if table.people[key].user_id]


def join(table: Table, moment: Moment, person: Person) -> Table:
    """Someone who is seated, and has been asked to agree, agrees by joining again."""
    if (seat := table.seat_of_key(person.key)) is not None:
        if seat not in consent.unconsenting(table):
            raise Refused(Refusal.ALREADY_SEATED)
        return consent.mark_active(table, moment, seat)
    open_teams = range(_team_count(len(table.seats) + 1))
    smaller_team = min(open_teams, key=lambda team: len(_people_in(table, team)))
    team = next((seat.team for seat in table.rivals if seat.player == person.key), smaller_team)
    table = replace(
        table,
        rivals=tuple(seat for seat in table.rivals if seat.player != person.key),
        removed=tuple(key for key in table.removed if key != person.key),
    )
    table = _seat(table, Seat(person.key, team=team)).with_people(person)
    return _tell_host(consent.mark_active(table, moment, len(table.seats) - 1))


def unseat(table: Table, moment: Moment, seat: int) -> Table:
    was_host = seat == table.host
    table = replace(table, seats=table.seats[:seat] + table.seats[seat + 1 :]).with_people()
    if not table.present:
        return table.closed(Closure.EMPTIED)
    table = _tell_host(replace(table, host_told=0)) if was_host else table
    return consent.set_deadlines(table, moment)


def add_computer(table: Table, moment: Moment, user_id: int) -> Table:
    """Seat a computer, at the level of the last one."""
    levels = [seat.level for seat in table.seats if seat.player is None]
    return _seat(_by_host(table, moment, user_id), Seat(level=levels[-1] if levels else Level.EASY))


def set_level(table: Table, moment: Moment, user_id: int, seat: int, level: Level) -> Table:
    table = _by_host(table, moment, user_id)
    _require_seat(table, seat, None)
    return table.with_seat(seat, level=level)


def remove(table: Table, moment: Moment, user_id: int, seat: int, player: int | None) -> Table:
    """Clear a seat, if it still holds that person, or a computer (None)."""
    table = _by_host(table, moment, user_id)
    _require_seat(table, seat, player)
    if player is not None:
        table = replace(table, removed=(*table.removed[-MAX_PLAYERS:], player))
    return unseat(table, moment, seat)


def pick_team(table: Table, moment: Moment, user_id: int, team: int) -> Table:
    """A team may hold three for a while, or two full teams could never swap players."""
    seat = seated(table, user_id)
    _require_lobby(table)
    if not table.rules.pairs:
        raise Refused(Refusal.NO_TEAMS)
    if team >= _team_count(len(table.seats)):
        raise Refused(Refusal.NO_THIRD_TEAM)
    table = table.with_seat(seat, team=team)
    return (
        table if seat in consent.unconsenting(table) else consent.mark_active(table, moment, seat)
    )


def set_options(table: Table, moment: Moment, user_id: int, options: Options) -> Table:
    """A guest is asked to agree if they would have less time to move, or a rating at stake."""
    require_host(table, user_id)
    table = _by_host(replace(table, options=options), moment, user_id)
    return consent.ask(
        table, [seat for seat in table.present if not consent.has_agreed(table, seat)]
    )


def agree(table: Table, moment: Moment, user_id: int, shown: consent.Terms) -> Table:
    """Agree to the rules, unless they have become harder than those that were shown."""
    seat = seated(table, user_id)
    _require_lobby(table)
    if not shown.cover(table.options):
        raise Refused(Refusal.RULES_CHANGED)
    return consent.mark_active(table, moment, seat)


def start(table: Table, moment: Moment, user_id: int, *, fill: bool = False) -> Table:
    """Deal, unless a guest has first to agree: the lobby that is returned then asks them.

    With `fill`, computers first take as many seats as the rules need.
    """
    table = _by_host(table, moment, user_id)
    for seat in consent.long_silent(table, moment):
        table = consent.ask_again(table, seat)
    if consent.unconsenting(table):
        return table
    table = table.with_alarm(Alarm.RELEASE_SEATS, None)
    while fill and len(table.seats) < seats_needed(table):
        table = add_computer(table, moment, user_id)
    if table.rules.pairs and len(table.seats) == seats_needed(table):
        line_ups = teams(table)
        if any(len(team) != TEAM_SIZE for team in line_ups):
            raise Refused(Refusal.TEAM_TOO_BIG)
        order = [seat for opponents in zip(*line_ups, strict=True) for seat in opponents]
        table = replace(table, seats=tuple(table.seats[seat] for seat in order))
    table = replace(table.with_all_seats(consent=Consent()), rivals=(), removed=())
    return as_dealt(table.with_people(), moment)


def pass_host(table: Table, moment: Moment) -> Table:
    """The host has been silent for a lobby's lifetime, and goes behind those who have not."""
    silent = consent.long_silent(table, moment)
    order = sorted(range(len(table.seats)), key=lambda seat: seat in silent)
    table = replace(table, seats=tuple(table.seats[seat] for seat in order), host_told=0)
    return _tell_host(consent.set_deadlines(table, moment))


def seats_needed(table: TableFacts) -> int:
    """The smallest table that the rules allow, with room for all who are seated."""
    return min(size for size in table.rules.table_sizes if size >= len(table.seats))


def teams(table: TableFacts) -> list[list[int]]:
    """The seats of each team in a Pairs lobby: people as they picked, and the rest in the gaps."""
    line_ups = [_people_in(table, team) for team in range(_team_count(len(table.seats)))]
    for seat in range(len(table.seats)):
        if not any(seat in team for team in line_ups):
            min(line_ups, key=len).append(seat)
    return line_ups


def _team_count(seats: int) -> int:
    return max(2, math.ceil(seats / TEAM_SIZE))


def require_room_to_invite(table: Table, user_id: int, invitee_id: int) -> None:
    seated(table, user_id)
    _require_lobby(table)
    if table.seat_of(invitee_id) is not None:
        raise Refused(Refusal.INVITEE_SEATED)
    if invitee_id not in (table.people[key].user_id for key in held_for(table)):
        _seat(table, Seat())


def require_host(table: TableFacts, user_id: int) -> int:
    seat = seated(table, user_id)
    _require_lobby(table)
    if seat != table.host:
        raise Refused(Refusal.HOST_ONLY)
    return seat


def _require_lobby(table: TableFacts) -> None:
    if table.phase != Phase.LOBBY:
        raise Refused(Refusal.ALREADY_STARTED)


def _require_seat(table: Table, seat: int, player: int | None) -> None:
    if seat >= len(table.seats) or table.seats[seat].player != player:
        raise Refused(Refusal.SEAT_GONE)


def _people_in(table: TableFacts, team: int) -> list[int]:
    return [seat for seat in table.present if table.seats[seat].team == team]


def _seat(table: Table, seat: Seat) -> Table:
    if len(table.seats) == MAX_PLAYERS:
        raise Refused(Refusal.FULL_WITH_COMPUTERS if table.has_computers else Refusal.TABLE_FULL)
    if len(table.seats) + len(held_for(table)) >= MAX_PLAYERS:
        raise Refused(Refusal.SEATS_HELD)
    return replace(table, seats=(*table.seats, seat))


def _tell_host(table: Table) -> Table:
    """Once when there are enough to start, and once when the table is full."""
    seats = len(table.seats)
    first_time = not table.host_told or table.host_told < seats == MAX_PLAYERS
    if seats < seats_needed(table) or not first_time:
        return table
    return replace(table.notifying(table.present[0]), host_told=seats)


def _by_host(table: Table, moment: Moment, user_id: int) -> Table:
    return consent.mark_active(table, moment, require_host(table, user_id))
