"""Finding, storing, exporting and forgetting people."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

from bot.results.people import Person, Profile
from bot.storage import people as rows
from bot.storage.database import Database, StorageError
from bot.storage.export import export_corrections, export_games
from bot.storage.forgetting import forget, scrub
from bot.storage.kept import KeptData
from bot.tables.registry import Tables
from bot.watchers import Watchers

log = logging.getLogger(__name__)
_REMEMBERED_PROFILES = 20_000


class People:
    """Changes to one person are made one at a time, and reach their open tables too."""

    def __init__(self, database: Database, tables: Tables, kept: Sequence[KeptData] = ()) -> None:
        self.changed = Watchers[int, Person]()
        """Told a user's id and their row, once it is changed or erased."""
        self._kept = kept
        self._database = database
        self._tables = tables
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._on_forgotten: list[Callable[[int, int], Awaitable[None]]] = []
        self._checked: dict[int, int] = {}
        """By user, a hash of the last profile that was compared with the database."""

    def on_forgotten(self, hook: Callable[[int, int], Awaitable[None]]) -> None:
        """Have `hook` called with the user's id and key, once they are erased."""
        self._on_forgotten.append(hook)

    async def find(self, user_id: int) -> Person | None:
        """Stores nothing: looking at a board puts nobody on file."""
        return await self._database.read(rows.find_person, user_id)

    async def refresh(self, profile: Profile) -> None:
        """Bring a stored person's names up to date. Seated and unchanged, they cost no query."""
        user_id = profile.user_id
        tables = self._tables.of_user(user_id)
        seated = [p for table in tables for p in table.people.values() if p.user_id == user_id]
        if seated and all(person.updated(profile) == person for person in seated):
            return
        if not seated and self._checked.get(user_id) == hash(profile):
            return
        try:
            async with self._lock(user_id):
                person = await self.find(user_id)
                if person and (seated or person.updated(profile) != person):
                    await self._save(user_id, person.updated(profile))
                self._checked[user_id] = hash(profile)
        except StorageError as error:
            log.warning("a person's names could not be brought up to date: %s", error)
        if len(self._checked) > _REMEMBERED_PROFILES:
            del self._checked[next(iter(self._checked))]

    @asynccontextmanager
    async def acting(self, profile: Profile) -> AsyncIterator[Person]:
        """The person who asks for a seat. Seat them inside the block, so none is half forgotten.

        A newcomer only has a key reserved. The transaction that seats them is what stores them,
        so a refused request stores nobody.
        """
        await self.refresh(profile)
        async with self._lock(profile.user_id):
            async with self._database.transaction() as session:
                person = await rows.keep_person(session, profile.user_id)
                person = person or Person(await rows.reserve_key(session), profile.user_id, "")
            yield person.updated(profile)

    async def preferences(self, profile: Profile, **chosen: Any) -> Person:
        """Change these fields of `Person`. With none, nobody is stored."""
        if not chosen:
            return await self.find(profile.user_id) or Person(0, profile.user_id, profile.name)
        async with self.acting(profile) as person:
            return await self._save(profile.user_id, replace(person, **chosen))

    async def amend(self, user_id: int, **changes: Any) -> None:
        """Change these fields of a stored person. Someone who is forgotten stays so."""
        async with self._lock(user_id):
            if person := await self.find(user_id):
                await self._save(user_id, replace(person, **changes))

    async def export(self, user_id: int) -> bytes | None:
        """A JSON file. Discord ids are strings, as many readers round numbers that long."""
        async with self._database.snapshot() as session:
            person = await rows.find_person(session, user_id)
            if person is None:
                return None
            data: dict[str, Any] = {
                "user_id": str(user_id),
                "username": person.username,
                "name": person.name,
                "nicknames": {str(guild): name for guild, name in person.nicknames.items()},
                "locale": person.locale,
                "language": person.language,
                "dm_channel_id": person.dm_channel_id and str(person.dm_channel_id),
                "settings": {
                    "hands_by_dm": person.hands_by_dm,
                    "pictures": person.pictures,
                    "invitations": person.invitations,
                    "auto_draw": person.auto_draw,
                    "auto_draw_offered": person.auto_draw_offered,
                },
                **await export_games(session, person.key),
                **await export_corrections(session, person.key),
            }
            for export in (part.export for part in self._kept if part.export):
                data |= await export(session, person.key)
        return (await asyncio.to_thread(json.dumps, data, ensure_ascii=False, indent=2)).encode()

    def seats_held(self, user_id: int) -> int:
        tables = self._tables.of_user(user_id)
        return sum(table.seat_of(user_id) in table.present for table in tables)

    async def forget(self, user_id: int, key: int) -> bool:
        """False if `key` is not the user's: they were forgotten after the question was asked."""
        async with self._lock(user_id):
            person = await self.find(user_id)
            if person is None or person.key != key:
                return False
            await self._tables.forget(user_id, key)
            await self._database.write(forget, [key], self._kept)
            self.changed.tell(user_id, Person(key, None, ""))
            for hook in self._on_forgotten:
                await hook(user_id, key)
        try:
            await scrub(self._database)
        except StorageError as error:
            log.warning("old copies of a forgotten name stay until the next sweep: %s", error)
        return True

    def _lock(self, user_id: int) -> asyncio.Lock:
        return self._locks.setdefault(user_id, asyncio.Lock())

    async def _save(self, user_id: int, person: Person) -> Person:
        await self._database.write(rows.save_person, person)
        self.changed.tell(user_id, person)
        await self._tables.refresh(user_id, person)
        return person
