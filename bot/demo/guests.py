"""Scripted guests, who join game nights and invitations, and press what is on their screens."""

import asyncio
import logging
import random
from typing import Any

from simcord import MemberActor, UserHandle, actors
from simcord.backend import Backend

from bot.demo.screen import Control, controls_seen
from bot.demo.simulation import RealTime
from bot.features import modules_named

log = logging.getLogger(__name__)

MOST_GUESTS = 13
_PAUSE_SECONDS = 1.0
# A hand lists its plays before Draw and Pass, so the first of these sheds a card if any does.
_IN_THE_DM = ("move", "pick", "ready", "agree", "join")


class Guests:
    def __init__(self, env: RealTime) -> None:
        self._env = env
        features = modules_named("demo")
        self._in_channel = [a for f in features for a in getattr(f, "GUESTS_PRESS_IN_CHANNEL", ())]
        self._in_dm = [a for f in features for a in getattr(f, "GUESTS_PRESS_IN_DM", ())]
        self._commands = [f.guest_command for f in features if hasattr(f, "guest_command")]
        self.members: list[MemberActor] = []
        self._tasks: list[asyncio.Task[None]] = []

    def add_up_to(self, count: int) -> None:
        for number in range(len(self.members) + 1, count + 1):
            guest = self._env.add_member(f"Guest {number}", self._env.server)
            self.members.append(guest)
            self._tasks.append(asyncio.create_task(self._attend(guest)))

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _attend(self, guest: MemberActor) -> None:
        """Accept each sign-up and invitation once, and press once on each drawing of a hand."""
        backend, accepted, played = self._env.backend, set[int](), None
        while True:
            await asyncio.sleep(_PAUSE_SECONDS * random.uniform(0.7, 1.3))
            for channel_id in (self._env.channel.id, *backend.guilds[guest.guild.id].thread_ids):
                for control in _offers(backend, channel_id, guest.id, self._in_channel):
                    if control.message.id not in accepted:
                        accepted.add(control.message.id)
                        await _press(guest, control)
            dm = controls_seen(backend, guest.user.dm_channel.id, guest.id)
            wanted = (*_IN_THE_DM, *self._in_dm)
            if first := next((control for control in dm if control.action in wanted), None):
                drawing = (first.message.id, first.message.edited_timestamp)
                if drawing != played:
                    played = drawing
                    await _press(guest.user, first)
            await self._run_commands(guest)

    async def _run_commands(self, guest: MemberActor) -> None:
        """Whatever a feature would have this guest type just now."""
        bot: Any = self._env.bot
        for command_for in self._commands:
            if command := command_for(bot.services, guest.id, [each.id for each in self.members]):
                try:
                    await actors._slash(guest, self._env.channel, *command)
                except Exception:
                    log.exception("%s could not run a command", guest.name)


def _offers(backend: Backend, channel_id: int, user_id: int, others: list[str]) -> list[Control]:
    """The buttons that are meant for this person: a night's Join, an invitation's, or `others`."""
    return [
        control
        for control in controls_seen(backend, channel_id, user_id)
        if control.action in ("night-join", *others)
        or (control.action == "join" and user_id in control.message.mention_user_ids)
    ]


async def _press(guest: MemberActor | UserHandle, control: Control) -> None:
    component = control.component
    data = {"custom_id": component["custom_id"], "component_type": component["type"]}
    if options := component.get("options"):
        data["values"] = [options[0]["value"]]
    try:
        await actors._component_interaction(guest, control.message, data)
    except Exception:
        log.exception("%s could not press a control", guest.name)
