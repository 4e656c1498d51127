"""What comes next on a calendar, where clocks and zones make that hard."""

from datetime import date, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.features.calendar import rules
from bot.features.calendar.rules import Calendar, Daily, Every, Post
from bot.results.local_time import day_in, instant


@pytest.mark.parametrize(
    ("name", "at"),
    [
        ("America/New_York", time(19, 30)),  # On either side of midnight UTC, by the season.
        ("America/Santiago", time(0)),  # Its clocks change at midnight.
        ("Australia/Lord_Howe", time(2, 15)),  # By half an hour.
        ("Pacific/Kiritimati", time(23, 59)),
    ],
)
def test_each_local_day_has_one_post(name, at):
    zone = ZoneInfo(name)
    now = instant(zone, date(2026, 1, 1)) - 1
    calendar, days = Calendar(guild_id=1, daily=Daily(at, now)), []
    for _ in range(365):
        now = rules.next_post(calendar, zone, now)
        calendar = rules.with_post(calendar, zone, Post(now, 1))
        days.append(day_in(zone, now))
    assert days == [date(2026, 1, 1) + timedelta(number) for number in range(365)]


def test_periods_begin_on_the_first():
    assert rules.period_of(Every.MONTH, date(2028, 2, 29)) == (date(2028, 2, 1), date(2028, 3, 1))
    last_quarter = rules.period_of(Every.QUARTER, date(2026, 12, 31))
    assert last_quarter == (date(2026, 10, 1), date(2027, 1, 1))
