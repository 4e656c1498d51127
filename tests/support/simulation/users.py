"""A person on the simulated Discord: what they can see, and what they can press or type."""

from collections.abc import Awaitable, Iterator, Mapping
from dataclasses import replace
from heapq import merge
from typing import TYPE_CHECKING, Any

import discord
from simcord import ChannelHandle, InteractionResult, MemberActor, UserHandle, actors
from simcord._modal import _submit_modal
from simcord.backend.access import channel_accessible
from simcord.interactions import resolve_handle

from tests.support.simulation.gate import InjectedFault
from tests.support.simulation.messages import MessageVersion, ShownButton, ShownSelect, plain
from tests.support.simulation.replies import InteractionReply, fill_in

if TYPE_CHECKING:
    from tests.support.simulation.world import SimulatedDiscord


class SimulatedUser:
    """Every action checks that the bot answered, then lets `wait` seconds pass (`world.wait`).

    The actions bypass simcord's one-at-a-time guard, so `asyncio.gather` can race them.
    """

    def __init__(self, world: "SimulatedDiscord", user: UserHandle, channel: ChannelHandle) -> None:
        self.user = user
        self.id, self.name, self.mention = user.id, user.name, user.mention
        self.channel = channel
        """Where this person is looking, besides their DM. Assign to move them."""
        self.locale = "en-US"
        """The language of their Discord app, which each interaction carries. Assign to change."""
        self._world = world
        self._dm_faults: list[InjectedFault] = []

    def __repr__(self) -> str:
        return self.name

    @property
    def dm(self) -> ChannelHandle:
        return self.user.dm_channel

    @property
    def dms(self) -> list[MessageVersion]:
        return self.sees(self.dm)

    @property
    def ephemerals(self) -> list[MessageVersion]:
        return [message for message in self.sees() if message.ephemeral]

    def sees(self, where: ChannelHandle | None = None) -> list[MessageVersion]:
        """The messages in a channel, oldest first, with this person's ephemeral ones."""
        return list(self._newest_first(where or self.channel))[::-1]

    def screen(self) -> Iterator[MessageVersion]:
        """The messages in this person's channel and DM together, newest first."""
        places = map(self._newest_first, (self.channel, self.dm))
        return merge(*places, key=lambda message: -message.id)

    def button(self, name: str, on: MessageVersion | None = None) -> ShownButton | None:
        """The newest button that can be pressed and has this label or custom id."""
        buttons = (
            button for version in ([on] if on else self.screen()) for button in version.buttons
        )
        return next((b for b in buttons if not b.disabled and name in (b.label, b.custom_id)), None)

    async def slash(
        self,
        command: str,
        /,
        *,
        where: ChannelHandle | None = None,
        wait: float | None = None,
        **options: Any,
    ) -> InteractionReply:
        where = where or self.channel
        given = {
            name: value._handle_in(where.id) if isinstance(value, SimulatedUser) else value
            for name, value in options.items()
        }
        return await self._act(actors._slash(self.actor(where.id), where, command, given), wait)

    async def autocomplete(
        self, command: str, option: str, typed: str = "", where: ChannelHandle | None = None
    ) -> dict[str, Any]:
        """The value of each name that is offered. No time passes."""
        where = where or self.channel
        asking = actors._autocomplete_result(
            self.actor(where.id), where, command, option, typed, {}
        )
        choices = (await self._act(asking, 0)).result.autocomplete_choices
        return {plain(choice["name"]): choice["value"] for choice in choices or ()}

    async def click(
        self,
        button: ShownButton | str,
        on: MessageVersion | None = None,
        *,
        wait: float | None = None,
    ) -> InteractionReply:
        """Press a button. One from an older version of a message makes a late or second tap."""
        found = self.button(button, on) if isinstance(button, str) else button
        assert found, f"{self} has no {button!r} to press on {on or list(self.screen())[:3]}."
        assert found.custom_id and not found.disabled, f"{found} cannot be pressed."
        data = {"custom_id": found.custom_id, "component_type": discord.ComponentType.button.value}
        return await self._use(found.message, data, wait)

    async def double_tap(self, label: str) -> MessageVersion:
        """Press a button; then again before the redraw shows; then whatever is drawn in its place.

        Returns the message as that leaves it.
        """
        button = self.button(label)
        assert button, f"{self} has no {label!r} to press."
        before = button.message
        (cell,) = (at for at, each in before.cells.items() if each["custom_id"] == button.custom_id)

        def redrawn() -> MessageVersion:
            return next(message for message in self.screen() if message.id == before.id)

        await self.click(button)
        await self.click(button)
        if under_finger := redrawn().cells.get(cell):
            await self.click(under_finger["custom_id"], redrawn())
        return redrawn()

    async def click_id(
        self, custom_id: str, on: MessageVersion, *, wait: float | None = None
    ) -> InteractionReply:
        """Press a button that `on` does not have, such as one from another release."""
        row = {"type": 1, "components": [{"type": 2, "style": 2, "custom_id": custom_id}]}
        forged = replace(on, raw=replace(on.raw, components=[row]))
        return await self.click(custom_id, forged, wait=wait)

    async def choose(
        self,
        option: str,
        on: ShownSelect | MessageVersion | None = None,
        *,
        wait: float | None = None,
    ) -> InteractionReply:
        """Pick an option, by label or value, from the newest select that has it."""
        messages = [on] if isinstance(on, MessageVersion) else self.screen()
        selects = [on] if isinstance(on, ShownSelect) else (s for m in messages for s in m.selects)
        for select in selects:
            value = select.options.get(option, option)
            if not select.disabled and value in select.options.values():
                kind = discord.ComponentType.string_select.value
                data = {"custom_id": select.custom_id, "component_type": kind, "values": [value]}
                return await self._use(select.message, data, wait)
        raise AssertionError(f"{self} has no {option!r} to choose on {on or 'the screen'}.")

    async def choose_user(
        self, *users: "SimulatedUser", on: MessageVersion | None = None, wait: float | None = None
    ) -> InteractionReply:
        """Pick users in the newest user select."""
        selects = (s for m in ([on] if on else self.screen()) for s in m.user_selects)
        select = next((select for select in selects if not select.disabled), None)
        assert select, f"{self} has no user select on {on or 'the screen'}."
        channel_id, resolved = select.message.channel_id, {}
        for user in users:
            handle = user._handle_in(channel_id)
            resolve_handle(self.actor(channel_id), handle, resolved, channel_id=channel_id)
        data = {
            "custom_id": select.custom_id,
            "component_type": discord.ComponentType.user_select.value,
            "values": [str(user.id) for user in users],
            "resolved": resolved,
        }
        return await self._use(select.message, data, wait)

    async def submit(
        self,
        opened: InteractionReply,
        answers: Mapping[str, Any] | None = None,
        *,
        wait: float | None = None,
    ) -> InteractionReply:
        """Send the form that `opened` showed. Name its fields and options by label or by id."""
        actor = self.actor(opened.result._interaction.channel_id)
        values = fill_in(opened.form, answers or {})
        return await self._act(_submit_modal(actor, opened.result, values), wait)

    def say(self, text: str, where: ChannelHandle | None = None) -> None:
        self._world.env.backend.create_message((where or self.channel).id, self.id, text)

    def close_dms(self, code: int = 50007) -> InjectedFault:
        """Refuse new DMs and edits of old ones. 50007, 50278 and 40003 are Discord's codes."""
        path = f"/channels/{self.dm.id}/messages*"
        fault = self._world.fail("*", path, status=403, code=code, times=None)
        self._dm_faults.append(fault)
        return fault

    def open_dms(self) -> None:
        for fault in self._dm_faults:
            fault.clear()

    def actor(self, channel_id: int) -> MemberActor | UserHandle:
        """simcord's handle for this person there: a member cannot act in a DM."""
        guild_id = self._world.env.backend.get_channel(channel_id).guild_id
        if guild_id is None:
            return self.user
        return MemberActor(self._world.env, self._world.servers[guild_id], self.user)

    def _handle_in(self, channel_id: int) -> MemberActor | UserHandle:
        """This user as an option's value there: a member if they are one, or else a plain user."""
        handle = self.actor(channel_id)
        is_member = isinstance(handle, MemberActor) and self.id in handle.guild.member_ids()
        return handle if is_member else self.user

    def _newest_first(self, where: ChannelHandle) -> Iterator[MessageVersion]:
        if channel_accessible(self._world.env.backend, where.id, self.id):
            yield from self._world.newest_first(where, self.id)

    async def _use(
        self, on: MessageVersion, data: dict[str, Any], wait: float | None
    ) -> InteractionReply:
        assert on.raw.visible_to(self.id), f"{self} cannot see {on}."
        actor = self.actor(on.channel_id)
        return await self._act(actors._component_interaction(actor, on.raw, data), wait)

    async def _act(
        self, action: Awaitable[InteractionResult], wait: float | None
    ) -> InteractionReply:
        world = self._world
        result = await action
        await world.advance(world.wait if wait is None else wait)
        interaction = result._interaction
        assert result.acknowledged, f"{self} saw “This interaction failed”."
        assert wait is not None or not interaction.loading, f"{self} was left at “thinking…”."
        messages = list(world.gate.by_token[interaction.token].values())
        # A press on a board also pays for the board's redraws, which are no part of its answer.
        pressed = interaction.source_message_id
        answers = [message for message in messages if message.private or message.id != pressed]
        return InteractionReply(answers or messages, result)
