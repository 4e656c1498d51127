"""The service for solo games: one for each person, in their DM, and in memory only while in use."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import TypeAdapter

from bot.players.levels import Level
from bot.results.people import Person
from bot.storage import solo as rows
from bot.storage.database import Session
from bot.tables import absence, deadlines, lobby, store
from bot.tables.model import Closure, Moment, Table
from bot.tables.options import Options, Pace
from bot.tables.refusals import Refused
from bot.tables.registry import SOLO_AWAKE_SECONDS, Tables
from bot.tables.venue import Venue

KEPT_SECONDS = 30 * 24 * 3600


@dataclass(frozen=True, slots=True)
class SoloChoice:
    level: Level = Level.EASY
    opponents: int = 1
    options: Options = field(default_factory=Options)

    @classmethod
    def of(cls, played: Table) -> "SoloChoice":
        return cls(played.seats[-1].level, len(played.seats) - 1, played.options)

    def amended(
        self, level: Level | None = None, opponents: int | None = None, **rules: Any
    ) -> "SoloChoice":
        options = self.options.amended(**rules).amended(pairs=False, speed=False, pace=Pace.LIVE)
        return SoloChoice(level or self.level, opponents or self.opponents, options)


_CHOICE = TypeAdapter(SoloChoice)


class SoloGames:
    def __init__(
        self,
        tables: Tables,
        on_wake: Callable[[list[Table]], Awaitable[None]],
        on_sleep: Callable[[int], None],
    ) -> None:
        """The callbacks are told of each table that comes into memory, and that leaves it."""
        self._tables = tables
        self._now = tables.clock.now
        self._on_wake = on_wake
        self._on_sleep = on_sleep
        self._asleep: dict[int, int] = {}
        """By user: their open game that is only in the database."""
        self._used_at: dict[int, float] = {}
        self._waking = asyncio.Lock()

    async def load(self) -> None:
        """Call this once the tables are loaded."""
        async with self._tables.database.snapshot() as session:
            stored = await rows.open_solo_games(session, self._now())
        self._asleep = {user: id_ for user, id_ in stored.items() if not self._tables.get(id_)}

    async def wake(self, user_id: int) -> Table | None:
        """The person's game, brought into memory. For most people this costs no query."""
        if user_id in self._asleep:
            async with self._waking:
                await self._fetch(user_id, show=True)
        table = next((t for t in self._tables.of_user(user_id) if t.venue.is_dm), None)
        if table:
            self._used_at[table.id] = self._now()
        return table

    async def last_choice(self, person: Person) -> SoloChoice | None:
        async with self._tables.database.snapshot() as session:
            stored = await rows.read_choice(session, person.key)
        return _CHOICE.validate_json(stored) if stored else None

    async def deal(
        self, person: Person, guild_id: int | None, choice: SoloChoice, *, remember: bool = False
    ) -> Table:
        """For someone who has no game in hand."""

        async def save_choice(session: Session, _: Table) -> None:
            await rows.write_choice(session, person.key, _CHOICE.dump_json(choice).decode())

        venue, computers = Venue.dm(person.key, guild_id), [choice.level] * choice.opponents
        return await self._tables.open(
            lambda moment: lobby.new_game(moment, venue, choice.options, [person, *computers]),
            save_choice if remember else None,
        )

    async def tidy(self) -> None:
        """Put unused games to sleep, and close as losses those untouched for 30 days."""
        used_at, self._used_at = self._used_at, {}
        for table in self._tables:
            if not table.venue.is_dm:
                continue
            used = used_at.get(table.id, self._now())
            unused = self._now() - used >= SOLO_AWAKE_SECONDS and not deadlines.next_due(table)
            if unused and self._tables.release(table):
                self._asleep[_user_of(table)] = table.id
                self._on_sleep(table.id)
            else:
                self._used_at[table.id] = used
        async with self._tables.database.snapshot() as session:
            overdue = await rows.open_solo_games(session, self._now() - KEPT_SECONDS)
        for user_id, table_id in overdue.items():
            async with self._waking:
                await self._fetch(user_id, show=False)
                with suppress(Refused):
                    await self._tables.change(table_id, _close_untouched)

    async def _fetch(self, user_id: int, *, show: bool) -> None:
        if (table_id := self._asleep.get(user_id)) is None:
            return
        if table := await store.load_open(self._tables.database, table_id):
            if show:
                await self._on_wake([table])
            self._tables.adopt(table)
        del self._asleep[user_id]


def _user_of(table: Table) -> int:
    return table.people[table.venue.dm_player or 0].user_id or 0


def _close_untouched(table: Table, moment: Moment) -> Table:
    return replace(absence.leave(table, moment, _user_of(table)), closure=Closure.UNTOUCHED)
