"""Takes every command, press and form through the same steps: acknowledge, act, answer."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple, TypeVarTuple, cast

import discord

from bot.refusals import Refusal, Refused
from bot.tables.deliveries import Delivery
from bot.text.language import ngettext, use_language
from bot.ui.calls import Call
from bot.ui.controls import FORMAT, Ack, Declared
from bot.ui.errors import present_error
from bot.ui.limits import Limit, Limits
from bot.ui.services import Services

log = logging.getLogger(__name__)
Arguments = TypeVarTuple("Arguments")
Handler = Callable[[Call], Awaitable[None]]
_REMEMBERED_INTERACTIONS = 4096
_MOST_AT_ONCE = 600
"""Each holds memory and a socket. With so many in hand, another would not be answered in time."""
_LONGEST_WAIT_IN_LINE = 2.0
_SECONDS_TO_ACKNOWLEDGE = 3.0
_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Route(NamedTuple):
    control: Declared[*tuple[Any, ...]]
    handler: Callable[..., Awaitable[None]]


def route(
    control: Declared[*Arguments], handler: Callable[[Call, *Arguments], Awaitable[None]]
) -> Route:
    """The type checker sees that the handler takes the control's arguments."""
    return Route(control, handler)


class Router:
    """Controls are routed by their id alone, so each one works after any restart."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self._limits = Limits(services.tables.clock.steady)
        self._dropped = 0
        self._routes: dict[str, Route] = {}
        self._seen: dict[int, None] = {}
        self._last_in: dict[int, asyncio.Event] = {}
        self._serving: set[asyncio.Task[Any]] = set()

    def add(self, *routes: Route) -> None:
        for each in routes:
            if self._routes.setdefault(each.control.name, each) is not each:
                raise ValueError(f"two controls are named {each.control.name}")

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _CONTROLS:
            return None
        try:
            (control, handler), arguments = self._find(interaction)
        except (KeyError, ValueError):
            return await self.serve(interaction, _retired)
        # A private answer must then be a follow-up, of which Discord is said to allow few.
        borrows = control.ack == Ack.PRIVATE and self.services.publisher.needs_token(interaction)
        call = Call(
            interaction,
            self.services,
            control.ack,
            lends_token=borrows or control.ack == Ack.UPDATE,
        )
        about = arguments[0] if arguments and isinstance(arguments[0], int) else None
        return await self._serve(call, lambda _: handler(call, *arguments), control.limit, about)

    async def serve(
        self,
        interaction: discord.Interaction,
        handler: Handler,
        limit: Limit | None = None,
        ack: Ack = Ack.PRIVATE,
    ) -> None:
        """Run a slash command's handler."""
        await self._serve(Call(interaction, self.services, ack), handler, limit, None)

    @contextmanager
    def suggesting(self, interaction: discord.Interaction) -> Iterator[Call]:
        """For autocomplete, which needs no acknowledgement, in the caller's language."""
        call = Call(interaction, self.services, Ack.NONE)
        with use_language(call.locale):
            yield call

    async def drain(self, seconds: float) -> None:
        if self._serving:
            await asyncio.wait(self._serving, timeout=seconds)

    def _find(self, interaction: discord.Interaction) -> tuple[Route, list[Any]]:
        version, name, *parts = (interaction.custom_id or "").split(":")
        found = self._routes[name if version == FORMAT else ""]
        picked, *_others = cast(dict[str, Any], interaction.data).get("values") or [""]
        return found, found.control.read(parts, str(picked))

    async def _serve(
        self, call: Call, handler: Handler, limit: Limit | None, about: int | None
    ) -> None:
        """`about` is a control's first argument, which is most often its table."""
        if self._is_repeat(call.interaction.id):
            return
        if isinstance(call.interaction.user, discord.Member):
            self.services.membership.saw(call.interaction.user)
        if len(self._serving) >= _MOST_AT_ONCE:
            self._drop(call)
            return
        if task := asyncio.current_task():
            self._serving.add(task)
            task.add_done_callback(self._serving.discard)
        with use_language(call.locale):
            try:
                self._require_within_limits(call, limit)
                await self._acknowledge_in_order(call, about)
                await handler(call)
            except Exception as error:
                await present_error(call, error)

    def _drop(self, call: Call) -> None:
        """Discord tells the person that it failed, and their turn does not time out meanwhile."""
        self._report(call, Delivery.PRESS_UNANSWERED)
        if self._dropped % 1000 == 0:
            log.warning("overloaded: leaving presses unanswered (%d before this)", self._dropped)
        self._dropped += 1

    def _require_within_limits(self, call: Call, limit: Limit | None) -> None:
        """The refusal is the acknowledgement, so it costs one request, outside the rate limit."""
        if wait := self._limits.wait_for(call.user_id, limit):
            raise Refused(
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
        if call.lends_token and call.acknowledged:
            self.services.publisher.on_public_press(call.interaction)
        if call.ack != Ack.NONE:
            report(Delivery.PRESS_ANSWERED if call.acknowledged else Delivery.PRESS_UNANSWERED)

    def _report(self, call: Call, delivery: Delivery) -> None:
        for table in self.services.tables.of_user(call.user_id):
            if table.seat_of(call.user_id) in table.awaited:
                self.services.deliveries.report(table.id, delivery)

    async def _acknowledge_in_order(self, call: Call, about: int | None) -> None:
        """Acknowledgements come back in any order, but a table takes presses as they arrived."""
        here = self.services.tables.in_channel(call.interaction.channel_id)
        queue = about or (here.id if here else call.user_id)
        ahead = self._last_in.get(queue)
        mine = self._last_in[queue] = asyncio.Event()
        try:
            await self._acknowledge(call)
            await self.services.unclocked.recall(call.user_id)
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


async def _retired(call: Call) -> None:
    raise Refused(Refusal.RETIRED_CONTROL)
