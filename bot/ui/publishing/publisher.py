"""Follows every table, and takes in the presses and events that bear on its messages."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace

import discord

from bot.league.languages import Languages
from bot.storage.tables import read_displays
from bot.tables.deliveries import Deliveries
from bot.tables.model import Table
from bot.tables.modes import timing_of
from bot.tables.registry import Tables
from bot.timers import Timers
from bot.ui.permissions import guild_of, may_show_pictures, stated_locale
from bot.ui.publishing.bulletins import Bulletins
from bot.ui.publishing.desired import Surroundings, desired_for, superseded
from bot.ui.publishing.display import Display, Shown
from bot.ui.publishing.message import TOKEN_SECONDS, Message, MessageKind
from bot.ui.publishing.message_store import MessageStore
from bot.ui.publishing.rate_limiter import Priority, RateLimiter
from bot.ui.publishing.requests import Address, PutOff, Request, Send, Tidy, next_request
from bot.ui.publishing.restoration import Restoration
from bot.ui.publishing.scheduler import Scheduler
from bot.ui.publishing.sender import Sender
from bot.ui.publishing.timing import due
from bot.ui.tokens import Token

_TOLERATED_DRIFT = 0.05
"""After downtime, a shown deadline may be early by this share of a turn and not be redrawn."""


class Publisher:
    def __init__(
        self,
        client: discord.Client,
        tables: Tables,
        deliveries: Deliveries,
        languages: Languages,
        requests_per_second: int,
    ) -> None:
        self._languages = languages
        self._client = client
        self._tables = tables
        self._deliveries = deliveries
        self._clock = tables.clock
        self.limiter = RateLimiter(self._clock.steady, requests_per_second)
        self.sender = Sender(client, tables.database, self.limiter, self._clock.steady)
        self.restoration = Restoration(tables.database)
        self._store = MessageStore(tables.database, self._clock.steady)
        self._scheduler = Scheduler[Display](
            self.sender,
            self.limiter,
            now=self._clock.steady,
            due=self._due,
            plan=self._plan,
            on_progress=self._on_progress,
            on_up_to_date=self._on_up_to_date,
        )
        self.bulletins = Bulletins(self.sender, self.limiter, tables.database, self._clock.steady)
        self._displays: dict[int, Display] = {}
        self._touched: dict[Display, None] = {}
        self._token_expiry = Timers[Message](self._clock.steady, Message.drop_token)
        self._notifications = Timers[Display](self._clock.steady, self._touch)
        tables.saved.add(self._on_change)
        languages.server_changed.add(lambda guild_id: self.redraw(tables.in_guild(guild_id)))

    async def load(self, tables: list[Table]) -> None:
        stored = await self._tables.database.read(read_displays, (table.id for table in tables))
        for table in tables:
            self._displays[table.id] = Display(table, Shown.from_json(stored.get(table.id, "{}")))

    async def load_the_rest(self) -> None:
        """Once, after the tables have been loaded."""
        await self.restoration.load(self._displays.values())
        await self.bulletins.load(restored=self.restoration.under_way)

    def drop(self, table_id: int) -> None:
        """The table has left memory. `load` takes it up again."""
        self._displays.pop(table_id, None)

    def catch_up(self) -> None:
        """After a start, redraw what fell behind, giving way to the tables that are in play."""
        for display in list(self._displays.values()):
            table, shown = display.table, display.shown
            drift = abs(self._clock.behind - shown.clock_behind)
            late = drift > _TOLERATED_DRIFT * timing_of(table.options).turn
            self._report(display)
            behind = late or shown.version != table.version or table.closure
            if (display.catching_up and behind) or display in self.restoration:
                self._scheduler.check_all(display)

    def surroundings(self, table: Table) -> Surroundings:
        guild = guild_of(self._client, table.guild_id)
        return Surroundings(
            now=self._clock.steady(),
            clock_behind=self._clock.behind,
            server_name=guild.name if guild else None,
            server_locale=self.server_locale(table.guild_id) or table.locale,
            pictures_allowed=lambda: may_show_pictures(guild, table.channel_id),
            locales={
                key: self._languages.of_user(person.user_id, person.locale)
                for key, person in table.people.items()
            },
        )

    def server_locale(self, guild_id: int | None) -> str | None:
        """The language of the server's channels, if an admin has chosen one here or in Discord."""
        return self._languages.of_server(guild_id, stated_locale(guild_of(self._client, guild_id)))

    def redraw(self, tables: Iterable[Table]) -> None:
        """Something in their surroundings has changed."""
        for table in tables:
            if display := self._displays.get(table.id):
                self._touch(display)

    def show_hand(
        self,
        table_id: int,
        player: int,
        token: Token,
        pressed: discord.Message | None,
        remark: str,
    ) -> bool:
        """Redraw a hand through an acknowledged interaction: the message that was `pressed`, or
        else a new private answer. False if the table's messages are no longer followed."""
        display = self._displays.get(table_id)
        if display is None or player not in display.table.people:
            return False
        message = display.on_press(player, token, pressed, remark, self._clock.steady())
        self._token_expiry.set(message, message.token_expires)
        self._touch(display)
        return True

    def stand_by(self, table_id: int, player: int, reply: Token) -> None:
        """If the player's DMs are, or turn out to be, closed, this answer becomes their hand."""
        if display := self._displays.get(table_id):
            display.stand_by(player, reply, self._clock.steady())
            self._touch(display)

    def needs_token(self, press: discord.Interaction) -> bool:
        """Whether the press is on a lobby or a board whose token, if any, is half spent."""
        message, later = self._pressed_in_channel(press), self._clock.steady() + TOKEN_SECONDS / 2
        return bool(message and message.kind == MessageKind.BOARD and not message.has_token(later))

    def on_public_press(self, press: discord.Interaction) -> None:
        """A press that was acknowledged as an update can edit the channel's message for free."""
        if message := self._pressed_in_channel(press):
            message.take_token(Token(press), self._clock.steady())
            self._token_expiry.set(message, message.token_expires)

    def is_own_dm(self, table: Table, press: discord.Interaction) -> bool:
        """Whether the press is on the DM that is to show its owner's hand."""
        display = self._displays.get(table.id)
        pressed = display and display.find(press.message)
        return bool(pressed and pressed.kind == MessageKind.DM)

    def _pressed_in_channel(self, press: discord.Interaction) -> Message | None:
        table = self._tables.in_channel(press.channel_id)
        display = self._displays.get(table.id) if table else None
        pressed = display.find(press.message) if display else None
        return pressed if pressed and pressed.in_channel else None

    def move_hint_to_hand(self, table_id: int, player: int, hint: str, *, in_dm: bool) -> None:
        """A message below the hand would push its picture off a phone's screen."""
        if display := self._displays.get(table_id):
            display.move_hint_to_hand(player, hint, in_dm=in_dm, now=self._clock.steady())
            self._touch(display)

    def track_hint(self, table_id: int, player: int, reply: Token) -> None:
        if display := self._displays.get(table_id):
            display.track_hint(player, reply)
            self._touch(display)

    def out_of_reach(self, table_id: int) -> list[int]:
        """The keys of the table's players whom neither a DM nor its channel can call."""
        display, now = self._displays.get(table_id), self._clock.steady()
        if display is None or display.has_channel or display.table.closure:
            return []
        keys = map(display.table.key_at, display.table.present)
        return [key for key in keys if not display.takes_dms(key, now)]

    def bring_board_down(self, table_id: int) -> None:
        if display := self._displays.get(table_id):
            display.get(MessageKind.BOARD).send_again()
            self._touch(display)

    def try_channel_again(self, table_id: int) -> None:
        """Something suggests that a channel which refused us, or our pictures, no longer does."""
        if (display := self._displays.get(table_id)) and display.try_channel_again():
            self._touch(display)

    async def close(self, seconds: float) -> None:
        self._check_touched()
        await asyncio.gather(self._scheduler.close(seconds), self.bulletins.close(seconds))
        self._displays.clear()
        self._token_expiry.clear()
        self._notifications.clear()
        await self._store.close()

    def _on_change(self, table: Table) -> None:
        display = self._displays.get(table.id) or Display(table)
        self._displays[table.id] = display
        new_round = table.round_number != display.table.round_number
        display.on_change(table, self._clock.steady())
        for message in display if new_round else ():  # Two may have exchanged their tokens.
            self._token_expiry.set(message, message.token_expires if message.token else None)
        self._touch(display)

    def _touch(self, display: Display) -> None:
        """Its messages are checked in a moment, so a move and the press that made it count once."""
        display.mark_used()
        if not self._touched:
            asyncio.get_running_loop().call_soon(self._check_touched)
        self._touched[display] = None

    def _check_touched(self) -> None:
        while self._touched:
            display = self._touched.popitem()[0]
            self._notifications.set(display, display.next_notification(self._clock.steady()))
            self._scheduler.check_all(display)

    def _due(self, display: Display, messages: list[Message]) -> list[float | None]:
        around, busy = self.surroundings(display.table), self._scheduler.busy
        return [
            due(display, message, desired_for(display, message, around), around.now, busy=busy)
            for message in messages
        ]

    def _plan(self, display: Display, message: Message, overloaded: bool) -> Request | None:
        if display.is_blocked(message):
            return None
        table, around = display.table, self.surroundings(display.table)
        desired = desired_for(display, message, around)
        if desired is None:
            message.withdraw()
        person = table.people.get(message.player)
        to = Address(
            display.channel_of(message),
            person.user_id if person else None,
            scope=(table.channel_id, table.id),
        )
        request = next_request(
            message, desired, to, around.now, catching_up=display.catching_up, overloaded=overloaded
        )
        if request is None:
            message.mark_settled(desired)
        if isinstance(request, Tidy) and isinstance(request.old, int) and not message.in_channel:
            kept = message.kept_pages.get(request.old)
            # A hand that was pressed lately is deleted, or each slow turn would leave a stub.
            left = kept if kept or request.token else superseded(message, around)
            request = replace(request, leaving=left)
        if (
            request
            and table.closure
            and not isinstance(request, PutOff)
            and request.priority
            and not display.catching_up
        ):
            # It stays in memory until this is done, so it must not wait behind every new table.
            request = replace(request, priority=min(request.priority, Priority.HAND))
        return request

    def _on_progress(self, display: Display, request: Request | None) -> None:
        self._store.save(display, at_once=isinstance(request, Send))
        self._report(display)

    def _report(self, display: Display) -> None:
        self._deliveries.report(display.table.id, display.delivery(self._clock.steady()))

    def _on_up_to_date(self, display: Display) -> None:
        if display in self._touched:
            return
        self.restoration.mark_shown(display)
        if display.table.closure:
            self._displays.pop(display.table.id, None)
            self._store.drop(display)
            for message in display:
                self._token_expiry.set(message, None)
        else:
            display.mark_up_to_date(self._clock.behind, self._clock.steady())
            self._report(display)
            self._store.save(display)
