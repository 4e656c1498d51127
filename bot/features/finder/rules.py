"""A search, who is matched with whom, and what happens next. Times are Unix time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import islice
from typing import Annotated

from pydantic import Field

from bot.engine.rules import MIN_PLAYERS
from bot.results.people import Person
from bot.results.scope import OWN_RECORDS, Scope
from bot.tables.formats import Format
from bot.tables.lobby import new_table
from bot.tables.model import Table
from bot.tables.options import Options, Pace
from bot.tables.places import InDms

FOUND = Format(name="found", offers_rematch=False)
SEARCH_SECONDS = 30 * 60
READY_SECONDS = 60
MOST_PLAYERS = 4
MOST_LAPSES = 3
"""So many missed calls to be ready, or games left, within `LAPSE_SECONDS` stop a new search."""
LAPSE_SECONDS = 3600
PLAY_AGAIN_SECONDS = 3600
_NOBODY = Person(0, None, "")


class Ending(StrEnum):
    DEALT = "dealt"
    STOPPED = "stopped"
    TIME_UP = "time up"
    MISSED = "missed"
    SEATED = "seated"
    UNABLE = "unable"
    NO_REMATCH = "no rematch"
    WITHDRAWN = "withdrawn"
    """It never began, or its person has been forgotten."""


@dataclass(frozen=True, slots=True)
class Group:
    """People who are being asked to play one game."""

    id: int
    """For Play again, the id of the table that was played, negated."""
    scope: Scope
    options: Options
    opened_at: float

    @property
    def is_rematch(self) -> bool:
        return self.id < 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Search:
    """A person has one at most. It is stored as JSON."""

    person: Annotated[Person, Field(exclude=True)] = _NOBODY
    dm_channel_id: int
    id: int
    """When it began, in milliseconds."""
    until: float | None = None
    """None for someone who is not looking, but only being asked to play again."""
    guild_id: int | None = None
    anywhere: bool = False
    options: Options = Options()  # noqa: RUF009
    """Those of its server."""
    group: Group | None = None
    asks: int = 0
    """How often they have been asked, which tells one Ready button from the next."""
    answer_by: float = 0
    ready: bool = False
    last_lobby: int = 0
    """No table up to this id is offered to them."""
    offers: int = 0
    has_called: bool = False
    ended: Ending | None = None

    @property
    def user_id(self) -> int:
        assert self.person.user_id
        return self.person.user_id

    @property
    def is_waiting(self) -> bool:
        return not (self.group or self.ended)

    @property
    def scopes(self) -> list[Scope]:
        """Where it may be matched, the better first."""
        server = [Scope(self.guild_id)] if self.guild_id else []
        return [*server, OWN_RECORDS] if self.anywhere else server

    @property
    def servers(self) -> list[int]:
        """Its own and its group's, which may differ after Play again."""
        return [id_ for id_ in (self.guild_id, self.group and self.group.scope.guild_id) if id_]

    @property
    def due(self) -> float | None:
        return (None if self.ready else self.answer_by) if self.group else self.until

    def asked(self, group: Group, now: float, *, ready: bool = False) -> "Search":
        answer_by = now + READY_SECONDS
        return replace(self, group=group, asks=self.asks + 1, answer_by=answer_by, ready=ready)

    def released(self, ending: Ending = Ending.NO_REMATCH) -> "Search":
        """Out of its group, to go on looking. `ending` is for someone who never was."""
        return replace(self, group=None, ready=False, ended=None if self.until else ending)

    def ending(self, why: Ending) -> "Search":
        return replace(self, group=None, ready=False, ended=why)


class Pool:
    """Every search that has not ended, indexed so that no step depends on how many there are."""

    def __init__(self) -> None:
        self._searches: dict[int, Search] = {}
        self._waiting: defaultdict[Scope, dict[int, Search]] = defaultdict(dict)
        self._members: defaultdict[int, dict[int, Search]] = defaultdict(dict)
        self._newest_group: dict[Scope, Group] = {}
        self._last_group_id = 0

    def __iter__(self) -> Iterator[Search]:
        return iter(list(self._searches.values()))

    def get(self, user_id: int | None) -> Search | None:
        return self._searches.get(user_id or 0)

    def members(self, group_id: int) -> list[Search]:
        return list(self._members.get(group_id, {}).values())

    def group_of(self, search: Search | None) -> list[Search]:
        return self.members(search.group.id) if search and search.group else []

    def waiting_in(self, scope: Scope) -> Iterator[Search]:
        return iter(self._waiting.get(scope, {}).values())

    def put(self, search: Search) -> None:
        if old := self._searches.pop(search.user_id, None):
            self._remove(old)
        if search.ended:
            return
        self._searches[search.user_id] = search
        if group := search.group:
            self._members[group.id][search.user_id] = search
            newest = self._newest_group.get(group.scope)
            if not group.is_rematch and (newest is None or newest.id < group.id):
                self._newest_group[group.scope] = group
            self._last_group_id = max(self._last_group_id, group.id)
        for scope in () if group else search.scopes:
            self._waiting[scope][search.user_id] = search

    def match(self, search: Search, now: float) -> list[Search]:
        """Those who are to be asked, now that this person is waiting.

        A group takes latecomers only in its first minute, so nobody who is ready waits for long.
        """
        for scope in search.scopes:
            group = self._newest_group.get(scope)
            is_new = group and now < group.opened_at + READY_SECONDS
            if group and is_new and len(self._members[group.id]) < MOST_PLAYERS:
                return [search.asked(group, now)]
            waiting = (s for s in self.waiting_in(scope) if s is not search and _has_time(s, now))
            if others := list(islice(waiting, MOST_PLAYERS - 1)):
                options = search.options.amended(pace=Pace.LIVE) if scope.guild_id else Options()
                group = Group(self._last_group_id + 1, scope, options, now)
                return [each.asked(group, now) for each in (*others, search)]
        return []

    def _remove(self, search: Search) -> None:
        if group := search.group:
            del self._members[group.id][search.user_id]
            if not self._members[group.id]:
                del self._members[group.id]
                if self._newest_group.get(group.scope) == group:
                    del self._newest_group[group.scope]
        for scope in () if group else search.scopes:
            del self._waiting[scope][search.user_id]
            if not self._waiting[scope]:
                del self._waiting[scope]


def _has_time(search: Search, now: float) -> bool:
    return search.until is not None and now < search.until


def next_step(pool: Pool, search: Search, now: float) -> list[Search]:
    """The searches that change, as time passes and others come and go. A deal is not among them."""
    if search.group is None:
        return (
            pool.match(search, now) if _has_time(search, now) else [search.ending(Ending.TIME_UP)]
        )
    if not search.ready and now >= search.answer_by:
        return [search.released() if search.group.is_rematch else search.ending(Ending.MISSED)]
    return [search.released()] if len(pool.group_of(search)) < MIN_PLAYERS else []


def all_ready(group: Sequence[Search]) -> bool:
    return len(group) >= MIN_PLAYERS and all(search.ready for search in group)


def after_restart(search: Search, now: float) -> Search:
    """The minute begins again. After a longer break, whoever was ready may have gone."""
    if search.group is None:
        return search
    if now > search.answer_by + READY_SECONDS:
        return search.released()
    return replace(search, answer_by=now + READY_SECONDS)


def table_for(group: Group, people: Sequence[Person]) -> Table:
    options = group.options
    if not options.rules.allows(len(people)):
        options = options.amended(pairs=False)
    return new_table(InDms(), group.scope, options, people, FOUND)
