"""Who in a lobby has agreed to its rules, and lately enough to be dealt in and to keep it open."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.tables.model import Alarm, Moment, Phase, Table, TableFacts
from bot.tables.modes import mode_of, timing_of
from bot.tables.options import Options
from bot.tables.seat import Consent


class Terms(NamedTuple):
    """What a guest agrees to."""

    seconds_to_act: int
    rated: bool

    @classmethod
    def of(cls, options: Options) -> "Terms":
        return cls(mode_of(options.rules).seconds_to_act(options), options.rated)

    def cover(self, options: Options) -> bool:
        """Whether those options leave as long to act, and put no rating newly at stake."""
        other = Terms.of(options)
        return other.seconds_to_act >= self.seconds_to_act and other.rated <= self.rated


def ask_again(table: Table, seat: int) -> Table:
    """What they agreed to no longer holds."""
    lapsed = replace(table.seats[seat].consent, options=None)
    return ask(table.with_seat(seat, consent=lapsed), [seat])


def with_consents(table: Table) -> Table:
    """1.0.0 stored none, so its lobbies' people are taken to have agreed at its last change."""
    if table.phase != Phase.LOBBY or any(seat.consent != Consent() for seat in table.seats):
        return table
    changed_at = table.alarms[Alarm.EXPIRE] - lifetime(table)
    return table.with_all_seats(consent=Consent(table.options, changed_at))


def unconsenting(table: TableFacts) -> list[int]:
    """The guests for whose agreement Start is waiting."""
    guests = table.present[1:] if table.phase == Phase.LOBBY else ()
    return [s for s in guests if table.seats[s].consent.asked and not has_agreed(table, s)]


def has_agreed(table: TableFacts, seat: int) -> bool:
    agreed = table.seats[seat].consent.options
    return agreed is not None and not asks_more(table.options, agreed)


def asks_more(now: Options, agreed: Options) -> bool:
    """Whether there is less time to move than was agreed to, or a rating newly at stake."""
    return not Terms.of(agreed).cover(now)


def ask(table: Table, seats: Sequence[int]) -> Table:
    """Each is notified once, however often the host changes the rules before they answer."""
    for seat in seats:
        if not (consent := table.seats[seat].consent).asked:
            table = table.with_seat(seat, consent=replace(consent, asked=True)).notifying(seat)
    return table


def mark_active(table: Table, moment: Moment, seat: int) -> Table:
    table = table.with_seat(seat, consent=Consent(table.options, moment.now))
    return set_deadlines(table, moment)


def lifetime(table: TableFacts) -> int:
    return timing_of(table.options).lobby


def _silent_at(table: Table, moment: Moment, seat: int) -> float:
    at = table.seats[seat].consent.at
    return (moment.now if at is None else at) + lifetime(table)


def long_silent(table: Table, moment: Moment) -> list[int]:
    return [seat for seat in table.present if _silent_at(table, moment, seat) <= moment.now]


def set_deadlines(table: Table, moment: Moment) -> Table:
    """Only those who are still seated keep a lobby open, so coming and going cannot."""
    host, *guests = (_silent_at(table, moment, seat) for seat in table.present)
    last = max([host, *guests])
    table = table.with_alarm(Alarm.PASS_HOST, host if max(host, moment.now) < last else None)
    return table.with_alarm(Alarm.EXPIRE, last)
