"""Makes a thread for each of a night's tables, which are already playing, and archives it."""

import logging

import discord

from bot.features.nights.messages import NightMessages
from bot.features.nights.rules.model import Night
from bot.features.nights.screens import seating_page
from bot.features.nights.sentences import thread_name
from bot.features.nights.service import Nights
from bot.tables.model import Table
from bot.tables.places import ThreadToCome
from bot.text.language import use_language
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.services import Services
from bot.ui.trouble import FAILURES, Trouble, describe, describe_if_discords, diagnose
from bot.workers import Workers

log = logging.getLogger(__name__)
_RETRY_SECONDS = 20.0


class NightThreads:
    """One request at a time for each night, as Discord can hold one up for minutes."""

    def __init__(self, services: Services, messages: NightMessages) -> None:
        self._client = services.client
        self._services = services
        self._nights = services[Nights]
        self._tables = services.tables
        self._messages = messages
        self.workers = Workers[int](
            "night={} seeing to threads",
            services.tables.clock.steady,
            self._work,
            retry_seconds=(_RETRY_SECONDS, _RETRY_SECONDS),
            describe=describe_if_discords,
        )

    async def _work(self, night_id: int) -> None:
        while (night := self._nights.get(night_id)) and await self._take_step(night):
            pass

    async def _take_step(self, night: Night) -> bool:
        """False if there is nothing more to do for now."""
        for seated in night.tables:
            table = self._tables.get(seated.table_id)
            if table and isinstance(table.place, ThreadToCome):
                await self._give_thread(night, table)
                return True
        for thread_id, game in night.threads.items():
            if game < len(night.games) or night.may_be_put_away:
                await self._archive(night, thread_id)
                return True
        if night.may_be_put_away:
            await self._put_away(night)
        return False

    async def _put_away(self, night: Night) -> None:
        if wait := await self._messages.finish(night):
            self.workers.run_by(night.id, self._tables.clock.steady() + wait)
        else:
            await self._nights.put_away(night.id)
            self._messages.release(night)

    async def _give_thread(self, night: Night, table: Table) -> None:
        """If no thread can be had, the table goes on by DM."""
        if thread_id := await self._find_or_make(night, table):
            await self._nights.change(night.id, lambda latest: latest.with_thread(thread_id))
            await self._bring_in(table, thread_id)
        await self._tables.give_thread(table.id, thread_id)

    async def _bring_in(self, table: Table, thread_id: int) -> None:
        """A mention makes someone a member, and can be silent. Adding them would notify them."""
        publisher = self._services.publisher
        with use_language(publisher.server_locale(table.guild_id) or table.locale):
            page = seating_page(table)
        try:
            await publisher.sender.post(thread_id, page, Priority.BOARD, once="seats", silent=True)
        except FAILURES as error:  # The board matters more.
            log.warning("table=%d was not called to its thread: %s", table.id, describe(error))

    async def _find_or_make(self, night: Night, table: Table) -> int | None:
        """One may have been made already, with the answer lost in a crash or an outage."""
        await self._services.publisher.limiter.wait(Priority.BOARD)
        channel = self._client.get_channel(night.channel_id)
        if not isinstance(channel, discord.TextChannel):
            return None
        with use_language(self._services.publisher.server_locale(night.guild_id) or night.locale):
            name = thread_name(night, table.id)
        for thread in channel.threads:
            ours = (thread.owner_id, thread.name) == (channel.guild.me.id, name)
            if ours and not thread.locked and not self._tables.in_channel(thread.id):
                return thread.id
        try:
            made = await channel.create_thread(name=name, type=discord.ChannelType.public_thread)
        except FAILURES as error:
            _raise_if_passing(error)
            return None
        return made.id

    async def _archive(self, night: Night, thread_id: int) -> None:
        if not self._tables.in_channel(thread_id):  # Someone may have a table of their own there.
            await self._services.publisher.limiter.wait(Priority.TIDYING)
            try:
                await self._client.http.edit_channel(thread_id, archived=True)
            except FAILURES as error:
                _raise_if_passing(error)
        await self._nights.change(night.id, lambda latest: latest.without_thread(thread_id))


def _raise_if_passing(error: Exception) -> None:
    if diagnose(error) == Trouble.PASSING:
        raise error
    if diagnose(error) != Trouble.CHANNEL_GONE:
        log.warning("a request about a night's thread was refused: %s", describe(error))
