"""Keeps each night's messages up to date in its channel."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from bot.features.nights import screens
from bot.features.nights.rules.model import Night, Stage, night_id_of
from bot.features.nights.service import Nights
from bot.tables.model import Table
from bot.text.language import use_language
from bot.timers import Timers
from bot.ui.pages import Page
from bot.ui.permissions import may_show_pictures
from bot.ui.publishing.bulletins import Compose
from bot.ui.publishing.message import Desired, Message, MessageKind
from bot.ui.services import Services

THREAD_WAIT_SECONDS = 10
"""After this, those who get no DM and have no thread are called in the night's channel."""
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
        self._closed = False
        services.tables.saved.add(self._on_table_change)

    def show(self, night: Night) -> None:
        self._show(night, "main", partial(self._main, night))
        if night.stage == Stage.OVER:
            ending = Desired("ending", "", partial(screens.ending_page, night), notifies=True)
            self._show(night, "ending", lambda _: ending)
        reminded = {each.player: 1 for each in night.entrants if each.reminded and night.starts_at}
        asked = {each.player: each.joins for each in night.unconsenting if night.takes_entrants}
        self._alert(night, "reminder", reminded, screens.reminder_page)
        self._alert(night, "consent", asked, screens.consent_page)
        self._call_soon(night.id)

    def are_behind(self, night: Night) -> bool:
        return any(self._bulletins.is_behind(_name(night, part)) for part in _KINDS)

    def release(self, night: Night) -> None:
        for part in _KINDS:
            self._bulletins.release(_name(night, part))

    def close(self) -> None:
        self._closed = True
        self._call_timers.clear()

    def _main(self, night: Night, message: Message) -> Desired:
        def page() -> Page:
            threads = {n: thread for n, thread in night.threads.items() if n < len(night.tables)}
            behind, as_text = self._services.tables.clock.behind, self._as_text(night, message)
            return screens.night_page(night, threads, behind, as_text=as_text)

        return Desired("main", "", page)

    def _on_table_change(self, table: Table) -> None:
        if night_id := night_id_of(table):
            self._call_soon(night_id)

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

            def page() -> Page:
                locale = self._services.publisher.server_locale(night.guild_id)
                with use_language(locale or night.locale):
                    whole = desired.page()
                return whole.as_text() if self._as_text(night, message) else whole

            return replace(desired, page=page)

        self._bulletins.show(_name(night, part), night.channel_id, for_channel, _KINDS[part])

    def _as_text(self, night: Night, message: Message) -> bool:
        guild = self._services.client.get_guild(night.guild_id)
        return message.as_text or not may_show_pictures(guild, night.channel_id)


def _name(night: Night, part: str) -> str:
    return f"night={night.id} {part}"
