"""Keeps one DM up to date for each search. Each question, and running out of time, is a new one."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from bot.features.finder import screens, sql
from bot.features.finder.rules import Ending, Search
from bot.features.finder.sentences import FinderRefusal
from bot.refusals import Refused
from bot.text.language import use_language
from bot.ui.pages import Page
from bot.ui.permissions import guild_of
from bot.ui.publishing.message import Desired, Message, MessageKind
from bot.ui.services import Services
from bot.workers import Workers

_PATIENCE_SECONDS = 20
_FAIR_SECONDS = 45
"""Of the minute in which to answer."""


@dataclass(slots=True)
class _Shown:
    search: Search
    message: Message | None = None
    settled: asyncio.Event = field(default_factory=asyncio.Event)


class SearchMessages:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._bulletins = services.publisher.bulletins
        self._shown: dict[str, _Shown] = {}
        self.workers = Workers[str]("putting {} away", services.tables.clock.steady, self._put_away)
        self._bulletins.settled.add(self._on_settled)

    def show(self, search: Search) -> None:
        name = self._name(search)
        shown = self._shown.setdefault(name, _Shown(search))
        shown.search = search
        shown.settled.clear()

        def compose(message: Message) -> Desired | None:
            shown.message = message
            return self._desired(search)

        self._bulletins.show(name, search.dm_channel_id, compose, MessageKind.ALERT)

    async def deliver(self, search: Search) -> None:
        """Show a search that has yet to begin, which is the only way to learn that DMs are open."""
        self.show(search)
        shown = self._shown[self._name(search)]
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await shown.settled.wait()
        if shown.search is not search:
            raise Refused(FinderRefusal.BEING_ASKED)
        if not self._delivered(search):
            answered = shown.settled.is_set()
            raise Refused(FinderRefusal.DMS_CLOSED if answered else FinderRefusal.DM_FAILED)

    def had_time(self, search: Search) -> bool:
        """Whether its question came, and soon enough that not answering is its person's fault."""
        message = self._delivered(search)
        return message is not None and message.written_at + _FAIR_SECONDS <= search.answer_by

    def _delivered(self, search: Search) -> Message | None:
        shown = self._shown.get(self._name(search))
        message = shown.message if shown else None
        return message if message and message.posted.message_key == _key(search) else None

    def page(self, search: Search) -> Page:
        services = self._services
        guild_id = search.group.scope.guild_id if search.group else search.guild_id
        guild = guild_of(services.client, guild_id)
        has_solo = any(
            not table.format.clocked for table in services.tables.of_user(search.user_id)
        )
        with use_language(services.languages.of_user(search.user_id, search.person.locale)):
            return screens.search_page(search, guild.name if guild else None, has_solo=has_solo)

    def _desired(self, search: Search) -> Desired | None:
        if search.ended in (Ending.DEALT, Ending.WITHDRAWN):
            return None
        page = self.page(search)
        asks = bool(search.group and not search.ready)
        loud = asks or search.ended == Ending.TIME_UP
        return Desired(_key(search), page.digest, lambda: page, notifies=asks, silent=not loud)

    def _name(self, search: Search) -> str:
        """Not by the person's key, which a newcomer has yet to be given."""
        return f"search={self._services.digest(search.user_id)}"

    def _on_settled(self, name: str) -> None:
        if shown := self._shown.get(name):
            shown.settled.set()
            if shown.search.ended:
                self.workers.run(name)

    async def _put_away(self, name: str) -> None:
        shown = self._shown.get(name)
        if shown and shown.search.ended and shown.settled.is_set():
            await self._services.database.write(sql.delete_if_ended, shown.search.person.key)
        if shown and shown.search.ended and shown.settled.is_set():  # No other has begun since.
            del self._shown[name]
            self._bulletins.release(name)


def _key(search: Search) -> str:
    return f"{search.id} {'over' if search.ended == Ending.TIME_UP else search.asks}"
