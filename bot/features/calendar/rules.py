"""A server's calendar as a value, and what comes next on it. It is stored as JSON.

What has been done is listed, rather than what comes next, so that a date which was wrong for a
while neither silences a calendar nor makes it repeat itself.
"""

from dataclasses import dataclass, replace
from datetime import date, time, timedelta, tzinfo
from enum import StrEnum

from bot.features.nights.rules.entries import USUAL_GAMES
from bot.features.nights.rules.model import CalledOff, Night
from bot.features.puzzles.rules.attempts import DAY, day_at, start_of
from bot.results.local_time import day_in, instant, occurrences
from bot.tables.options import Options

SIGN_UP_SECONDS = 24 * 3600
QUIET_NIGHTS = 3
"""After so many in a row with too few people, the weekly night stops."""
_FAIR_SIGN_UP_SECONDS = 3600
"""A night that had less time than this to find people is not held against them."""
_LEAST_PUZZLE_SECONDS, _NEVER_TOO_LATE_SECONDS = 3600, 15 * 60
_REMEMBERED = 4


class Part(StrEnum):
    NIGHT = "night"
    SEASON = "season"
    PUZZLE = "puzzle"
    CHAMPION = "champion"


class Every(StrEnum):
    MONTH = "month"
    QUARTER = "quarter"


class News(StrEnum):
    """What the channel is told once."""

    SIGN_UP = "sign-up"
    NIGHTS_STOPPED = "nights stopped"
    NO_ROLE = "no role"


@dataclass(frozen=True, slots=True)
class Weekly:
    weekday: int
    at: time
    quiet: int = 0

    @property
    def stopped(self) -> bool:
        return self.quiet >= QUIET_NIGHTS


@dataclass(frozen=True, slots=True)
class SignUp:
    night_id: int
    starts_at: float
    opened_at: float


@dataclass(frozen=True, slots=True)
class Seasons:
    every: Every
    next_begins: date
    """A day, so that a change of zone neither skips this end nor brings it round again."""


@dataclass(frozen=True, slots=True)
class Daily:
    at: time
    since: float
    """When the time or the zone was last set."""


@dataclass(frozen=True, slots=True)
class Post:
    due_at: float
    channel_id: int

    @property
    def day(self) -> date:
        """Of its puzzle, which changes at midnight UTC everywhere."""
        return day_at(self.due_at)

    @property
    def worth_sending_until(self) -> float:
        last_hour = start_of(self.day + DAY) - _LEAST_PUZZLE_SECONDS
        return max(last_hour, self.due_at + _NEVER_TOO_LATE_SECONDS)

    @property
    def closes_at(self) -> float:
        """Until then, a result can be shared to it."""
        return start_of(self.day + 2 * DAY)


@dataclass(frozen=True, slots=True)
class Prize:
    role_id: int
    below_role_id: int | None
    """The highest role of the admin who chose it, which it must stay below. None for the owner."""
    season: int
    """Seasons up to this one have been seen to."""
    champions: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Holder:
    """Stored before the role is given, as only a privileged intent could list who has it."""

    player: int
    role_id: int
    confirmed: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Calendar:
    guild_id: int
    version: int = 0
    weekly: Weekly | None = None
    games: int = USUAL_GAMES
    options: Options | None = None
    """The weekly night's rules. None follows the server's."""
    sign_up: SignUp | None = None
    """The night that was opened last, until it begins or is called off."""
    nights_opened: tuple[float, ...] = ()
    seasons: Seasons | None = None
    daily: Daily | None = None
    posts: tuple[Post, ...] = ()
    days_posted: tuple[date, ...] = ()
    """On the server's own clock."""
    prize: Prize | None = None
    holders: tuple[Holder, ...] = ()
    news: frozenset[News] = frozenset()

    def has(self, part: Part) -> bool:
        return getattr(self, _FIELDS[part]) is not None

    def without(self, part: Part) -> "Calendar":
        return replace(self, **{_FIELDS[part]: None})  # type: ignore[arg-type]


_FIELDS = dict(zip(Part, ("weekly", "seasons", "daily", "prize"), strict=True))


def next_night(calendar: Calendar, zone: tzinfo, now: float) -> float | None:
    """The start of the first that has yet to be opened."""
    if (weekly := calendar.weekly) is None or weekly.stopped:
        return None
    starts = occurrences(zone, weekly.at, weekly.weekday, now)
    return next(start for start in starts if start not in calendar.nights_opened)


def is_planned(calendar: Calendar, zone: tzinfo, start: float) -> bool:
    return next_night(replace(calendar, nights_opened=()), zone, start - 1) == start


def with_sign_up(calendar: Calendar, sign_up: SignUp) -> Calendar:
    opened = (*calendar.nights_opened, sign_up.starts_at)[-_REMEMBERED:]
    return replace(calendar, sign_up=sign_up, nights_opened=opened)


def after_sign_up(calendar: Calendar, night: Night | None) -> Calendar:
    """The night has begun, or been called off. Only a lack of people counts towards stopping."""
    sign_up, weekly = calendar.sign_up, calendar.weekly
    calendar = replace(calendar, sign_up=None, news=calendar.news - {News.SIGN_UP})
    if sign_up is None or night is None:
        return calendar
    if night.called_off == CalledOff.WITHDRAWN:
        opened = tuple(start for start in calendar.nights_opened if start != sign_up.starts_at)
        return replace(calendar, nights_opened=opened)
    if weekly and night.games:
        return replace(calendar, weekly=replace(weekly, quiet=0))
    had_time = sign_up.starts_at - sign_up.opened_at >= _FAIR_SIGN_UP_SECONDS
    if not (weekly and had_time and night.called_off == CalledOff.TOO_FEW):
        return calendar
    weekly = replace(weekly, quiet=weekly.quiet + 1)
    news = calendar.news | {News.NIGHTS_STOPPED} if weekly.stopped else calendar.news
    return replace(calendar, weekly=weekly, news=news)


def period_of(every: Every, day: date) -> tuple[date, date]:
    """The first day of that month or quarter, and of the next."""
    months = 3 if every == Every.QUARTER else 1
    first = date(day.year, day.month - (day.month - 1) % months, 1)
    return first, (first + timedelta(31 * months)).replace(day=1)


def seasons_from(every: Every, zone: tzinfo, now: float) -> Seasons:
    return Seasons(every, period_of(every, day_in(zone, now))[1])


def season_end(calendar: Calendar, zone: tzinfo) -> float | None:
    return instant(zone, calendar.seasons.next_begins) if calendar.seasons else None


def next_post(calendar: Calendar, zone: tzinfo, now: float) -> float | None:
    """When it is due, which may have passed. Each local day has one, and a new time or zone does
    not bring a puzzle round again."""
    if (daily := calendar.daily) is None:
        return None
    known = {post.day for post in calendar.posts if post.due_at < daily.since}
    return next(
        due
        for due in occurrences(zone, daily.at, None, max(daily.since, now - DAY.total_seconds()))
        if now < Post(due, 0).worth_sending_until
        and day_in(zone, due) not in calendar.days_posted
        and day_at(due) not in known
    )


def with_post(calendar: Calendar, zone: tzinfo, post: Post) -> Calendar:
    days = (*calendar.days_posted, day_in(zone, post.due_at))[-_REMEMBERED:]
    return replace(calendar, posts=(*calendar.posts, post), days_posted=days)
