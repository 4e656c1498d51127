"""Takes every command, press and form through the same steps: acknowledge, act, answer."""

import asyncio
import logging
import math
import re
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

import discord

from bot.tables.deliveries import Delivery
from bot.tables.refusals import Refusal, Refused
from bot.text.language import ngettext, use_language
from bot.ui.calls import Ack, Call, Declined
from bot.ui.components import FORMAT
from bot.ui.errors import present_error
from bot.ui.limits import Limits
from bot.ui.services import Services

log = logging.getLogger(__name__)
Handler = Callable[[Call], Awaitable[None]]
_REMEMBERED_INTERACTIONS = 4096
_MOST_AT_ONCE = 600
"""Each holds memory and a socket. With so many in hand, another would not be answered in time."""
_LONGEST_WAIT_IN_LINE = 2.0
_SECONDS_TO_ACKNOWLEDGE = 3.0
_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Route(NamedTuple):
    handler: Handler
    ack: Ack
    arguments: str = ""
    """A regular expression for what follows the action, in which `#` is a whole number."""
    choice: str | None = None
    """The same for the value that a select gives."""

    def accepts(self, call: Call) -> bool:
        values = call.data.get("values") or [""]
        picked = self.choice is None or _matches(self.choice, str(values[0]))
        return picked and _matches(self.arguments, ":".join(call.arguments))


class Router:
    """Controls are routed by their id alone, so each one works after any restart."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self._limits = Limits(services.tables.clock.steady)
        self._dropped = 0
        self._routes: dict[str, Route] = {}
        self._seen: dict[int, None] = {}
        self._last_in: dict[str, asyncio.Event] = {}
        self._serving: set[asyncio.Task[Any]] = set()

    def add(self, routes: Mapping[str, Route]) -> None:
        if taken := routes.keys() & self._routes.keys():
            raise ValueError(f"actions routed twice: {sorted(taken)}")
        self._routes.update(routes)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _CONTROLS:
            return
        version, _colon, rest = (interaction.custom_id or "").partition(":")
        action, *arguments = rest.split(":")
        route = self._routes.get(action) if version == FORMAT else None
        call = Call(interaction, self.services, route.ack if route else Ack.PRIVATE, arguments)
        if route and route.accepts(call):
            await self._serve(call, route.handler, action)
        else:
            await self._serve(Call(interaction, self.services, Ack.PRIVATE), _retired, "")

    async def serve(
        self, interaction: discord.Interaction, handler: Handler, ack: Ack = Ack.PRIVATE
    ) -> None:
        """Run a slash command's handler."""
        name = interaction.command.qualified_name if interaction.command else ""
        await self._serve(Call(interaction, self.services, ack), handler, name)

    @contextmanager
    def suggesting(self, interaction: discord.Interaction) -> Iterator[Call]:
        """For autocomplete, which needs no acknowledgement, in the caller's language."""
        call = Call(interaction, self.services, Ack.NONE)
        with use_language(call.locale):
            yield call

    async def drain(self, seconds: float) -> None:
        if self._serving:
            await asyncio.wait(self._serving, timeout=seconds)

    async def _serve(self, call: Call, handler: Handler, name: str) -> None:
        if self._is_repeat(call.interaction.id):
            return
        if len(self._serving) >= _MOST_AT_ONCE:
            self._drop(call)
            return
        if task := asyncio.current_task():
            self._serving.add(task)
            task.add_done_callback(self._serving.discard)
        with use_language(call.locale):
            try:
                self._require_within_limits(call, name)
                await self._acknowledge_in_order(call)
                await handler(call)
            except Exception as error:
                await present_error(call, error)

    def _drop(self, call: Call) -> None:
        """Discord tells the person that it failed, and their turn does not time out meanwhile."""
        self._report(call, Delivery.PRESS_UNANSWERED)
        if self._dropped % 1000 == 0:
            log.warning("overloaded: leaving presses unanswered (%d before this)", self._dropped)
        self._dropped += 1

    def _require_within_limits(self, call: Call, name: str) -> None:
        """The refusal is the acknowledgement, so it costs one request, outside the rate limit."""
        if wait := self._limits.wait_for(call.user_id, name):
            raise Declined(
                ngettext(
                    "That was too often, so it did not count. Try again in {count} second.",
                    "That was too often, so it did not count. Try again in {count} seconds.",
                    math.ceil(wait),
                )
            )

    async def _acknowledge(self, call: Call) -> None:
        """The caller's tables are told if Discord does not take the answer."""
        report = partial(self._report, call)
        loop = asyncio.get_running_loop()
        overdue = loop.call_later(_SECONDS_TO_ACKNOWLEDGE, report, Delivery.PRESS_UNANSWERED)
        try:
            await call.acknowledge()
        finally:
            overdue.cancel()
        if call.ack != Ack.NONE:
            report(Delivery.PRESS_ANSWERED if call.acknowledged else Delivery.PRESS_UNANSWERED)

    def _report(self, call: Call, delivery: Delivery) -> None:
        for table in self.services.tables.of_user(call.user_id):
            if table.seat_of(call.user_id) in table.awaited:
                self.services.deliveries.report(table.id, delivery)

    async def _acknowledge_in_order(self, call: Call) -> None:
        """Acknowledgements come back in any order, but a table takes presses as they arrived."""
        here = self.services.tables.in_channel(call.interaction.channel_id)
        named = call.arguments[0] if call.arguments else ""
        queue = named if named.isdigit() else str(here.id if here else call.user_id)
        ahead = self._last_in.get(queue)
        mine = self._last_in[queue] = asyncio.Event()
        try:
            await self._acknowledge(call)
            await self.services.solo.wake(call.user_id)
            await self.services.people.refresh(call.profile)
            if ahead and not ahead.is_set() and call.ack != Ack.NONE:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_LONGEST_WAIT_IN_LINE):
                        await ahead.wait()
        finally:
            mine.set()
            if self._last_in.get(queue) is mine:
                del self._last_in[queue]

    def _is_repeat(self, interaction_id: int) -> bool:
        """The gateway may deliver an event twice."""
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > _REMEMBERED_INTERACTIONS:
            del self._seen[next(iter(self._seen))]
        return False


def _matches(pattern: str, text: str) -> bool:
    return re.fullmatch(pattern.replace("#", "[0-9]{1,15}"), text) is not None


async def _retired(call: Call) -> None:
    raise Refused(Refusal.RETIRED_CONTROL)
