"""Times of day and time zones as people type them, and days as they read them."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import cache, partial
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale, dates

from bot.refusals import Refused
from bot.results.local_time import WEEKDAYS
from bot.text.language import _, current_language
from bot.text.typed.words import fold, simplified

_TIME = re.compile(
    r"(?P<hour>[0-9]{1,2}) ?(?:[:.,hч]? ?(?P<minute>[0-9]{2})(?::00)?)? ?"
    r"(?:(?P<half>[ap])\.? ?(?:m\.?)?|(?P<unit>h|hs|hrs?|uhr|ч)\.?)?"
)
_NAMED_TIMES = {"noon": "12:00", "midday": "12:00", "midnight": "00:00"}
_FIRST_OFFERED = (
    *("America/Los_Angeles", "America/Denver", "America/Chicago", "America/Mexico_City"),
    *("America/New_York", "America/Sao_Paulo", "UTC", "Europe/London", "Europe/Madrid"),
    *("Europe/Paris", "Europe/Berlin", "Europe/Moscow", "Asia/Kolkata", "Asia/Singapore"),
    *("Asia/Tokyo", "Australia/Sydney"),
)
_REGIONS = {"Africa", "America", "Antarctica", "Arctic", "Asia", "Atlantic", "Australia"}
_REGIONS |= {"Europe", "Indian", "Pacific"}


def read_time(typed: str, *, for_event: bool = False) -> tuple[time, ...]:
    """What it may mean: one time, or two if it is unclear. Few meet at `7:30` in the morning, so
    for an event that is unclear too, though `07:30` is not."""
    from dateutil import parser  # Only someone who types a time needs it.

    text = simplified(typed)
    # The library would find a date in "8" or "20.00", and drop the minutes of "8.30pm".
    found = _TIME.fullmatch(_NAMED_TIMES.get(text, text))
    try:
        if found is None:
            raise ValueError("not a time of day")
        hour, minute, half, unit = found.groups()
        read = parser.parse(f"{hour}:{minute or '00'} {f'{half}m' if half else ''}").time()
    except ValueError:
        raise Refused(
            _("I cannot read that as a time of day. Write it like `20:00` or `8pm`.")
        ) from None
    plain = not (half or unit or hour.startswith("0") or "h" in text) and read.hour <= 12
    if plain and (minute is None or (for_event and len(hour) == 1)):
        return read.replace(hour=read.hour % 12), read.replace(hour=read.hour % 12 + 12)
    return (read,)


def which_time() -> str:
    return _("That time comes twice a day. Which do you mean?")


def time_name(at: time) -> str:
    return f"{at:%H:%M}"


def weekday_name(weekday: int) -> str:
    names = dates.get_day_names("wide", "stand-alone", current_language().formats)
    return str(names[weekday]).capitalize()


WEEKDAY_NAMES = {name: partial(weekday_name, number) for number, name in enumerate(WEEKDAYS)}


def days_name(first: date, last: date) -> str:
    """Such as "January 2026", "Jan – Mar 2026" or "5 – 31 Jan 2026"."""
    locale = current_language().formats
    whole_months = first.day == 1 and (last + timedelta(1)).day == 1
    if whole_months and first == last.replace(day=1):
        return dates.format_skeleton("yMMMM", datetime.combine(first, time()), locale=locale)
    return dates.format_interval(first, last, "yMMM" if whole_months else "yMMMd", locale=locale)


def timestamp(unix_time: float, style: str = "F") -> str:
    """Discord shows it on each reader's own clock: `t` is the hour, `f` adds the date, and `F`
    the day of the week."""
    return f"<t:{int(unix_time)}:{style}>"


def zones_like(typed: str) -> Iterator[tuple[str, str]]:
    """IANA names, each with its label. A city that begins so comes before one that only has it."""
    cities, wanted = _cities(current_language().formats), _words(typed)
    found = list(_FIRST_OFFERED)
    if wanted:
        found = [zone for zone, names in cities.items() if wanted in f"{_words(zone)} {names[1]}"]
        found.sort(key=lambda zone: not any(name.startswith(wanted) for name in cities[zone][1:]))
    return ((zone, zone if zone == "UTC" else f"{cities[zone][0]} · {zone}") for zone in found)


def read_zone(typed: str) -> str:
    """An IANA name in any case, a label from the list, or a city that is in the list."""
    wanted = typed.rpartition("·")[2].strip().replace(" ", "_").casefold()
    named = [zone for zone in _zones() if zone.casefold() == wanted]
    cities = _cities(current_language().formats)
    if found := named or [zone for zone, names in cities.items() if _words(typed) in names[1:]]:
        return found[0]
    raise Refused(
        _(
            "I know no such time zone. Type a large city that keeps your time, and pick it "
            "from the list, or give a name such as `Europe/Berlin`."
        )
    )


@cache
def _zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


@cache
def _cities(locale: Locale) -> dict[str, tuple[str, str, str]]:
    """By zone: its city in this language; then, for searching, the same and the English one."""
    cities = {"UTC": ("UTC", "utc", "gmt")}
    for zone in _zones():
        if zone.partition("/")[0] in _REGIONS:
            city = dates.get_timezone_location(ZoneInfo.no_cache(zone), locale, return_city=True)
            cities[zone] = city, _words(city), _words(zone.rpartition("/")[2])
    return cities


def _words(text: str) -> str:
    return fold(re.sub("[/_-]", " ", text))
