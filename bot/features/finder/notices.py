"""The DMs that a waiting search brings: new lobbies to its person, and calls to other people.

Each is stored before it is sent, so a kill may lose one, but never repeats one.
"""

import logging
import random
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.features.finder import screens, sql
from bot.features.finder.lobbies import Lobbies, member_of
from bot.features.finder.rules import Search
from bot.features.finder.sentences import CALLS
from bot.features.finder.service import Finder
from bot.refusals import Refusal, Refused
from bot.results.people import Person
from bot.results.scope import Scope
from bot.storage.database import Session
from bot.storage.tallies import Tally
from bot.tables.options import Pace
from bot.text.language import use_language
from bot.ui.pages import Page
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.services import Services
from bot.ui.trouble import FAILURES, describe
from bot.workers import Workers

log = logging.getLogger(__name__)
MOST_OFFERS = 3
MOST_CALLED = 10
CALL_SECONDS = 3600
_MOST_TRIED = 30
"""Each costs a request, even if they have left the server."""
_SETTLING_SECONDS = 1.0
"""Time for a search to be matched, in which case nobody need be called."""
_CALLED = Tally("called to play")


class Notices:
    def __init__(self, services: Services, finder: Finder, lobbies: Lobbies) -> None:
        self._services, self._finder, self._lobbies = services, finder, lobbies
        self.workers = Workers[int]("a search's notices", finder.now, self._send)
        finder.changed.add(self._on_change)
        lobbies.opened.add(self._on_lobby)

    def _on_change(self, search: Search) -> None:
        if search.is_waiting and search.guild_id:
            self.workers.run_by(search.user_id, self._finder.now() + _SETTLING_SECONDS)

    def _on_lobby(self, scope: Scope) -> None:
        for search in self._finder.pool.waiting_in(scope):
            self._on_change(search)

    def _waiting(self, user_id: int) -> Search | None:
        search = self._finder.pool.get(user_id)
        return search if search and search.is_waiting else None

    async def _send(self, user_id: int) -> None:
        if not ((search := self._waiting(user_id)) and search.guild_id):
            return
        if not search.has_called and await self._finder.amend(user_id, has_called=True):
            await self._call(search, search.guild_id)
        newest = self._lobbies.newest(search.guild_id)
        if newest > search.last_lobby and search.offers < MOST_OFFERS:
            await self._offer(search, newest)

    async def _offer(self, search: Search, newest: int) -> None:
        try:
            member = await member_of(self._services, search.guild_id, search.user_id)
            found = await self._lobbies.open_to(member, after=search.last_lobby)
        except Refused as refusal:
            if refusal.why == Refusal.BUSY:
                raise  # The worker tries again.
            found = []
        tables = [table for table, _ in found if table.id <= newest][: MOST_OFFERS - search.offers]
        offers = search.offers + len(tables)
        if await self._finder.amend(search.user_id, last_lobby=newest, offers=offers):
            for table in tables:
                page = partial(screens.offer_page, table, member.guild.name)
                await self._post(search.person, page, search.dm_channel_id)

    async def _call(self, search: Search, guild_id: int) -> None:
        database = self._services.database
        people = await database.read(sql.wanting_calls, CALLS.name, guild_id)
        random.Random(search.id).shuffle(people)
        called = tried = 0
        for person in people:
            if called == MOST_CALLED or tried == _MOST_TRIED or not self._waiting(search.user_id):
                return
            user_id = person.user_id or 0
            if self._is_busy(user_id) or await database.read(self._was_called, user_id):
                continue
            tried += 1
            with suppress(Refused):
                member = await member_of(self._services, guild_id, user_id)
                if await database.write(self._claim_call, user_id):
                    page = partial(screens.call_page, guild_id, member.guild.name)
                    called += await self._post(person, page, person.dm_channel_id)

    def _is_busy(self, user_id: int) -> bool:
        return self._finder.pool.get(user_id) is not None or any(
            table.under_way
            and table.format.clocked
            and table.options.pace == Pace.LIVE
            and table.seat_of(user_id) in table.present
            for table in self._services.tables.of_user(user_id)
        )

    async def _was_called(self, session: Session, user_id: int) -> bool:
        now = self._services.tables.clock.wall()
        return bool(await _CALLED.of(session, self._services.digest(user_id), now))

    async def _claim_call(self, session: Session, user_id: int) -> bool:
        if await self._was_called(session, user_id):
            return False
        until = self._services.tables.clock.wall() + CALL_SECONDS
        await _CALLED.add(session, self._services.digest(user_id), until=until)
        return True

    async def _post(self, person: Person, compose: Callable[[], Page], dm: int | None) -> bool:
        sender = self._services.publisher.sender
        with use_language(self._services.languages.of_user(person.user_id, person.locale)):
            page = compose()
        try:
            dm = dm or await sender.open_dm(person.user_id or 0, person.key)
            await sender.post(dm, page, Priority.LOBBY_DM)
        except FAILURES as error:
            log.warning("a DM about a search was not delivered: %s", describe(error))
            return False
        return True
