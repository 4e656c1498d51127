"""Every change to a search, its deadlines, and the dealing of a table to those who are ready."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import replace
from typing import Any

from bot.features.finder import lapses, rules, sql
from bot.features.finder.rules import FOUND, Ending, Group, Pool, Search
from bot.features.finder.sentences import FinderRefusal
from bot.refusals import OneAtATime, Refused
from bot.results.people import Person
from bot.storage.database import Session
from bot.storage.people import people_by_key, save_person, set_dm_channel
from bot.storage.tables import mark_rematched, was_rematched
from bot.tables.model import Table
from bot.tables.registry import Tables
from bot.watchers import Watchers
from bot.workers import Workers

FindBarred = Callable[[int | None, list[int]], Awaitable[set[int]]]
"""Given a server and some users, those who are banned, gone or timed out there. It may be slow."""
Also = Callable[[Session], Awaitable[None]]


class Finder:
    """One change at a time, and memory changes only after the database has."""

    def __init__(
        self, tables: Tables, find_barred: FindBarred, had_time: Callable[[Search], bool]
    ) -> None:
        """`had_time` says whether a search's question reached its person in good time."""
        self.changed = Watchers[Search]()
        self.pool = Pool()
        self.starting = OneAtATime(FinderRefusal.STARTING)
        self.now = tables.clock.steady
        self.workers = Workers[int]("a search moving on", self.now, self._move_on)
        self._tables, self._database = tables, tables.database
        self._find_barred, self._had_time = find_barred, had_time
        self._lock = asyncio.Lock()
        self._running = False
        self._untold: list[Search] = []
        self._seated: dict[int, bool] = {}
        """By user: whether they chose the moment."""
        self._lapses = lapses.Lapses(tables)

    async def load(self) -> None:
        searches = await self._database.read(sql.load)
        self._untold = [search for search in searches if search.ended]
        for search in searches:
            self.pool.put(search)

    async def resume(self) -> None:
        """Once Discord is there. Until then no deadline passes."""
        async with self._lock:
            if not self._running:
                self._running = True
                for search in self._untold:
                    self.changed.tell(self.pool.get(search.user_id) or search)
                self._untold.clear()
                await self._commit([rules.after_restart(each, self.now()) for each in self.pool])

    async def suspend(self) -> None:
        """No press can reach us, so nobody is asked or dropped until `resume`."""
        async with self._lock:
            self._running = False

    def draft(self, person: Person, dm_channel_id: int, **fields: Any) -> Search:
        id_ = int(self.now() * 1000)
        return Search(person=person, dm_channel_id=dm_channel_id, id=id_, **fields)

    def is_playing(self, user_id: int) -> bool:
        found = (t for t in self._tables.of_user(user_id) if t.format.name == FOUND.name)
        return any(table.seat_of(user_id) in table.present for table in found)

    async def require_free(self, person: Person) -> None:
        search = self.pool.get(person.user_id)
        if search and search.group:
            raise Refused(FinderRefusal.BEING_ASKED)
        if self.is_playing(person.user_id or 0):
            raise Refused(FinderRefusal.PLAYING)
        self._tables.require_room_for(person)
        await self._lapses.require_few(person)

    async def begin(self, search: Search) -> None:
        async def store_person(session: Session) -> None:
            await save_person(session, search.person, only_if_new=True)
            await set_dm_channel(session, search.person.key, search.dm_channel_id)

        async with self._lock:
            await self.require_free(search.person)
            await self._commit([search], store_person)

    async def amend(self, user_id: int, **changes: Any) -> Search | None:
        """Change these fields of a search, if it is still waiting."""
        async with self._lock:
            if not ((search := self.pool.get(user_id)) and search.is_waiting):
                return None
            await self._commit([search := replace(search, **changes)])
            return search

    async def ready(self, user_id: int, search_id: int, ask: int) -> None:
        async with self._lock:
            search = self.pool.get(user_id)
            if not (search and search.group and (search.id, search.asks) == (search_id, ask)):
                if self.is_playing(user_id):
                    return  # A second tap.
                raise Refused(FinderRefusal.TOO_LATE)
            if not search.ready:
                await self._commit([replace(search, ready=True)])

    async def stop(self, user_id: int) -> Search | None:
        async with self._lock:
            search = self.pool.get(user_id)
            return await self._end(search, Ending.STOPPED) if search else None

    async def _end(self, search: Search, why: Ending, *, by_choice: bool = True) -> Search:
        """Backing out of a game that was found is a lapse: the others were asked for nothing."""
        backs_out = by_choice and search.group and not search.group.is_rematch
        ended = search.ending(why)
        await self._commit([ended], self._lapses.adding(search.user_id) if backs_out else None)
        return ended

    async def decline(self, user_id: int, table_id: int) -> None:
        async with self._lock:
            search = self.pool.get(user_id)
            if not (search and search.group and search.group.id == -table_id):
                raise Refused(FinderRefusal.TOO_LATE)
            await self._commit([search.released()])

    async def play_again(
        self, played: Table, person: Person, dm_channel_id: int, barred: Collection[int]
    ) -> None:
        """The first to press asks the others. While they are asked, another press is Ready."""
        async with self._lock:
            own, asked = self.pool.get(person.user_id), self.pool.members(-played.id)
            if own and own in asked:
                return await self._commit([replace(own, ready=True)])
            await self.require_free(person)
            group = asked[0].group if asked else None
            others = [] if group else await self._to_ask_again(played, person, barred)
            group = group or Group(-played.id, played.scope, played.options, self.now())
            own = (own or self.draft(person, dm_channel_id)).asked(group, self.now(), ready=True)
            return await self._commit(
                [own, *(each.asked(group, self.now()) for each in others)],
                lambda session: mark_rematched(session, played.id),
            )

    async def _to_ask_again(
        self, played: Table, asker: Person, barred: Collection[int]
    ) -> list[Search]:
        async with self._database.snapshot() as session:
            if await was_rematched(session, played.id):
                raise Refused(FinderRefusal.ASKED_ONCE)
            ended_at = await sql.ended_at(session, played.id)
            stayed = await people_by_key(session, map(played.key_at, played.present))
        if not ended_at or self._tables.clock.wall() > ended_at + rules.PLAY_AGAIN_SECONDS:
            raise Refused(FinderRefusal.NOBODY_TO_ASK)
        searches = []
        for person in stayed.values():
            reachable = person.user_id and person.user_id not in barred and person.invitations
            if person.key != asker.key and reachable and person.dm_channel_id:
                try:
                    await self.require_free(person)
                except Refused:
                    continue
                looking = self.pool.get(person.user_id)
                searches.append(looking or self.draft(person, person.dm_channel_id))
        if not searches:
            raise Refused(FinderRefusal.NOBODY_TO_ASK)
        return searches

    def took_seat(self, user_id: int, by_choice: bool) -> None:
        """Someone has found a game by another way, so they are no longer looking."""
        if self.pool.get(user_id):
            self._seated[user_id] = by_choice
            self.workers.run(user_id)

    async def leave_servers(self, is_gone: Callable[[int], bool]) -> None:
        async with self._lock:
            gone = (search for search in self.pool if any(map(is_gone, search.servers)))
            await self._commit([search.ending(Ending.UNABLE) for search in gone])

    async def forget(self, user_id: int, key: int) -> None:
        async with self._lock:
            if search := self.pool.get(user_id):
                await self._end(search, Ending.WITHDRAWN)
        await self._tables.forget(user_id, key)  # In case one was dealt to them meanwhile.

    async def _move_on(self, user_id: int) -> None:
        search = self.pool.get(user_id)
        if search is None or not self._running:
            return
        members, barred = self.pool.group_of(search), set[int]()
        if search.group and rules.all_ready(members):
            user_ids = [each.user_id for each in members]
            barred = await self._find_barred(search.group.scope.guild_id, user_ids)
        async with self._lock:
            if self.pool.get(user_id) is not search or self.pool.group_of(search) != members:
                return  # That change has asked for another run.
            if seated := [each for each in members or [search] if each.user_id in self._seated]:
                await self._end(seated[0], Ending.SEATED, by_choice=self._seated[seated[0].user_id])
            elif search.group and rules.all_ready(members):
                await self._deal(search.group, members, barred)
            elif changes := rules.next_step(self.pool, search, self.now()):
                missed = changes[0].ended == Ending.MISSED and self._had_time(search)
                await self._commit(changes, self._lapses.adding(user_id) if missed else None)
            elif search.due:
                self.workers.run_by(user_id, search.due)

    async def _deal(self, group: Group, members: list[Search], barred: set[int]) -> None:
        people = await self._database.read(people_by_key, [each.person.key for each in members])
        unable = [
            each.ending(Ending.UNABLE)
            for each in members
            if each.user_id in barred or not self._has_room(people[each.person.key])
        ]
        if unable:
            return await self._commit(unable)
        dealt = [each.ending(Ending.DEALT) for each in members]

        async def end_searches(session: Session, table: Table) -> None:
            await sql.save(session, dealt)
            await self._lapses.presume(session, table)

        seats = [people[each.person.key] for each in sorted(members, key=lambda each: each.id)]
        await self._tables.deal(rules.table_for(group, seats), end_searches)
        return self._apply(dealt)

    def _has_room(self, person: Person) -> bool:
        try:
            self._tables.require_room_for(person)
        except Refused:
            return False
        return person.user_id is not None

    async def _commit(self, searches: Sequence[Search], also: Also | None = None) -> None:
        if not searches:
            return
        async with self._database.transaction() as session:
            if also:
                await also(session)
            await sql.save(session, searches)
        self._apply(searches)

    def _apply(self, searches: Sequence[Search]) -> None:
        concerned = []
        for search in searches:
            concerned += self.pool.group_of(self.pool.get(search.user_id))
            self.pool.put(search)
            concerned += [search, *self.pool.group_of(search)]
            if search.ended:
                self._seated.pop(search.user_id, None)
            self.changed.tell(search)
        for user_id in dict.fromkeys(each.user_id for each in concerned):
            if self.pool.get(user_id):
                self.workers.run(user_id)
            else:
                self.workers.run_at(user_id, None)
