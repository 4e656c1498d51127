"""Keeps each night's messages up to date in its channel."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.features.nights import screens
from bot.features.nights.rules.model import Night, night_id_of
from bot.features.nights.service import Nights
from bot.tables.model import Table
from bot.text.language import use_language
from bot.timers import Timers
from bot.ui.pages import Page
from bot.ui.permissions import may_show_pictures
from bot.ui.publishing.bulletins import Compose
from bot.ui.publishing.message import Desired, Message, MessageKind
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.services import Services
from bot.ui.trouble import FAILURES

THREAD_WAIT_SECONDS = 10
"""After this, those who get no DM and have no thread are called in the night's channel."""
ENDING_WAIT_SECONDS = 24 * 3600
"""For so long, an ending is offered again to a channel that refuses it."""
_SHORTEST_WAIT = 20.0
_KINDS = {
    "main": MessageKind.BOARD,
    "ending": MessageKind.SUMMARY,
    "reminder": MessageKind.ALERT,
    "consent": MessageKind.ALERT,
    "call": MessageKind.ALERT,
}


class NightMessages:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._bulletins = services.publisher.bulletins
        self._call_timers = Timers[int](services.tables.clock.steady, self._call_the_stranded)
        self._linked: dict[int, int] = {}
        """The thread of each table in play, by the table's id."""
        self._closed = False
        for table in filter(night_id_of, services.tables):
            self._link(table)
        services.tables.saved.add(self._on_table_change)

    def show(self, night: Night) -> None:
        self._show(night, "main", partial(self._main, night))
        if screens.has_ending(night):
            ending = Desired("ending", "", partial(screens.ending_page, night), notifies=True)
            self._show(night, "ending", lambda _: ending)
        reminded = {each.player: 1 for each in night.entrants if each.reminded and night.starts_at}
        asked = {each.player: each.joins for each in night.unconsenting if night.takes_entrants}
        self._alert(night, "reminder", reminded, screens.reminder_page)
        self._alert(night, "consent", asked, screens.consent_page)
        self._call_soon(night.id)

    async def finish(self, night: Night) -> float | None:
        """See that an ended night's people are told. Gives the seconds after which to ask again."""
        refused = self._bulletins.is_refused(_name(night, "ending"))
        guild = self._services.client.get_guild(night.guild_id)
        since_end = self._services.tables.clock.now() - (night.ended_at or 0)
        if (
            refused
            and guild
            and guild.get_channel(night.channel_id)
            and since_end < ENDING_WAIT_SECONDS
        ):
            self.show(night)
            return max(since_end / 4, _SHORTEST_WAIT)
        if any(self._bulletins.is_behind(_name(night, part)) for part in _KINDS):
            return _SHORTEST_WAIT
        if refused and guild:
            await self._end_by_dm(night)
        return None

    def release(self, night: Night) -> None:
        for part in _KINDS:
            self._bulletins.release(_name(night, part))

    def close(self) -> None:
        self._closed = True
        self._call_timers.clear()

    async def _end_by_dm(self, night: Night) -> None:
        """Silently, and only where they were told that their hand would come."""
        sender, languages = self._services.publisher.sender, self._services.languages
        for person in (night.people[each.player] for each in night.entrants if not each.dropped):
            if person.hands_by_dm and (dm := person.dm_channel_id):
                with use_language(languages.of_user(person.user_id, person.locale)):
                    page = screens.ending_dm_page(night)
                with suppress(*FAILURES):
                    once = _name(night, "ending")
                    await sender.post(dm, page, Priority.TIDYING, once=once, silent=True)

    def _main(self, night: Night, message: Message) -> Desired:
        def page() -> Page:
            behind, as_text = self._services.tables.clock.behind, self._as_text(night, message)
            return screens.night_page(night, self._linked, behind, as_text=as_text)

        return Desired("main", "", page)

    def _on_table_change(self, table: Table) -> None:
        if night := self._services[Nights].get(night_id_of(table) or 0):
            self._call_soon(night.id)
            if self._link(table) and self._services.client.is_ready():
                self.show(night)

    def _link(self, table: Table) -> bool:
        """Note the table's thread while it is in play, and say whether that is news."""
        before = self._linked.pop(table.id, None)
        if table.channel_id and not table.closure:
            self._linked[table.id] = table.channel_id
        return self._linked.get(table.id) != before

    def _call_soon(self, night_id: int) -> None:
        if not self._closed:
            soon = self._services.tables.clock.steady() + THREAD_WAIT_SECONDS
            self._call_timers.set_no_later(night_id, soon)

    def _call_the_stranded(self, night_id: int) -> None:
        if night := self._services[Nights].get(night_id):
            out_of_reach = self._services.publisher.out_of_reach
            keys = [key for t in night.tables if t.table_id for key in out_of_reach(t.table_id)]
            self._alert(night, "call", dict.fromkeys(keys, len(night.games)), screens.call_page)

    def _alert(
        self, night: Night, part: str, calls: Mapping[int, int], page: Callable[[Night], Page]
    ) -> None:
        self._show(night, part, partial(screens.alert, night, calls, partial(page, night)))

    def _show(self, night: Night, part: str, compose: Compose) -> None:
        def for_channel(message: Message) -> Desired | None:
            if (desired := compose(message)) is None:
                return None

            locale = self._services.publisher.server_locale(night.guild_id) or night.locale

            def page() -> Page:
                with use_language(locale):
                    whole = desired.page()
                return whole.as_text() if self._as_text(night, message) else whole

            return replace(desired, page=page, urgent_key=f"{desired.urgent_key} {locale}")

        # Nights that open by themselves do so in many servers at once.
        gives_way = night.opener is None and not night.games
        self._bulletins.show(
            _name(night, part), night.channel_id, for_channel, _KINDS[part], gives_way=gives_way
        )

    def _as_text(self, night: Night, message: Message) -> bool:
        guild = self._services.client.get_guild(night.guild_id)
        return message.as_text or not may_show_pictures(guild, night.channel_id)


def _name(night: Night, part: str) -> str:
    return f"night={night.id} {part}"
