"""Days and hours on a server's own clock."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta, tzinfo
from itertools import count

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def day_in(zone: tzinfo, unix_time: float) -> date:
    return datetime.fromtimestamp(unix_time, zone).date()


def instant(zone: tzinfo, day: date, at: time = time()) -> float:
    """In Unix time. An hour that comes twice is the first, and one that is skipped is the next."""
    return datetime.combine(day, at, zone).timestamp()


def occurrences(zone: tzinfo, at: time, weekday: int | None, after: float) -> Iterator[float]:
    """Each coming of that time, every day or on one day of the week, where Monday is 0."""
    first = day_in(zone, after) - timedelta(1)  # A skipped hour may fall on the next day.
    days = (first + timedelta(ahead) for ahead in count())
    moments = (instant(zone, day, at) for day in days if weekday in (None, day.weekday()))
    return (moment for moment in moments if moment > after)
