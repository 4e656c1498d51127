"""The real bot on a simulated Discord, with a throwaway data folder."""

import asyncio
import random
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self, TypeVar
from unittest.mock import patch

import discord
from simcord import ChannelHandle, GuildHandle
from simcord.backend.models import Overwrite
from simcord.backend.serializers import guild_create_payload
from simcord.enums import ChannelType, OverwriteType
from simcord.interactions import base_payload

from bot.demo.simulation import TIMEOUT_SECONDS, real_bot
from tests.support.simulation.gate import InjectedFault, RequestGate
from tests.support.simulation.messages import MessageVersion
from tests.support.simulation.users import SimulatedUser
from tests.support.simulation.virtual_time import VirtualTime

T = TypeVar("T")


class SimulatedDiscord:
    """`async with SimulatedDiscord() as world` starts the bot in one server with one channel."""

    def __init__(self, make_bot: Callable[[Path], discord.Client] = real_bot) -> None:
        self.make_bot = make_bot
        self.wait = 2.0
        """The seconds that pass after each action: enough for every redraw."""
        self.servers: dict[int, GuildHandle] = {}
        self._users: dict[int, SimulatedUser] = {}
        self._dice = random.Random(1)

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as stack:
            self.data_dir = Path(stack.enter_context(TemporaryDirectory(prefix="kings-corner-")))
            self.env = VirtualTime(self.make_bot(self.data_dir))
            self.gate = RequestGate(self.env.backend)
            stack.enter_context(patch("simcord.http.router.dispatch", self.gate))
            stack.enter_context(patch("simcord.interactions.base_payload", self._with_locales))
            await stack.enter_async_context(self.env.running())
            self.server, self.channel = self.env.server, self.env.channel
            self.servers[self.server.id] = self.server
            self._stack = stack.pop_all()
        self._load_dice()
        return self

    def _load_dice(self) -> None:
        """Every run deals the same cards. A few tests bring a bot that has no tables."""
        if services := getattr(self.bot, "services", None):
            services.tables.rng = self._dice

    async def __aexit__(self, *_: object) -> None:
        await self._stack.aclose()

    @property
    def bot(self) -> Any:
        """The bot that is running now. A restart makes another."""
        return self.env.bot

    @property
    def now(self) -> float:
        return self.env.now().timestamp()

    async def advance(self, seconds: float) -> None:
        """Let time pass: each timer fires at its own instant, and its work is finished."""
        await self.env.pass_time(seconds)

    async def as_bot(self, work: Coroutine[Any, Any, T]) -> T:
        """Await a call into the bot's own objects, so that it sees the bot's clock."""
        return await self.env.as_bot(work)

    @asynccontextmanager
    async def stopped(self) -> AsyncIterator[None]:
        """Close the bot for the length of the block, then start a new one on the same folder."""
        await self.env.close_bot()
        yield
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await self.env.restart_bot(self.make_bot(self.data_dir))
        self._load_dice()
        await self.advance(self.wait)

    async def restart(self, downtime: float = 0) -> None:
        async with self.stopped():
            await self.advance(downtime)

    def add_server(self, name: str = "Another Server") -> GuildHandle:
        server = self.env.add_server(name)
        self.servers[server.id] = server
        return server

    def set_locale(self, locale: str, server: GuildHandle | None = None) -> None:
        """Set a server's language, in the bot's cache and as each interaction's `guild_locale`."""
        self.env.backend.edit_guild((server or self.server).id, {"preferred_locale": locale})

    def add_channel(self, name: str = "more", server: GuildHandle | None = None) -> ChannelHandle:
        return (server or self.server).create_text_channel(name)

    def add_thread(self, name: str = "side", parent: ChannelHandle | None = None) -> ChannelHandle:
        parent = parent or self.channel
        assert parent.guild
        thread = self.env.backend.create_thread(parent.id, name, parent.guild.owner.id)
        return ChannelHandle(self.env, parent.guild, thread)

    def channel_with_id(self, channel_id: int) -> ChannelHandle:
        """Such as a thread that the bot has made."""
        channel = self.env.backend.get_channel(channel_id)
        return ChannelHandle(self.env, self.servers[channel.guild_id], channel)

    def add_private_thread(
        self,
        members: Sequence[SimulatedUser],
        *,
        with_bot: bool = False,
        parent: ChannelHandle | None = None,
    ) -> ChannelHandle:
        """A thread that only its members see. Unless it is one, the bot cannot post there."""
        backend, parent = self.env.backend, parent or self.channel
        thread = backend.create_thread(
            parent.id, "private", members[0].id, type=ChannelType.PRIVATE_THREAD, broadcast=False
        )
        joined = [*members, backend.bot_user] if with_bot else members
        thread.thread_members.update({user.id: backend.now_iso() for user in joined})
        if with_bot:
            backend.announce_thread_create(thread)
        return ChannelHandle(self.env, parent.guild, thread)

    def add_member(
        self, name: str, channel: ChannelHandle | None = None, *, admin: bool = False
    ) -> SimulatedUser:
        """A new user, looking at `channel`. An admin has Manage Server."""
        channel = channel or self.channel
        member = self.env.add_member(name, channel.guild, admin=admin)
        user = self._users[member.id] = SimulatedUser(self, member.user, channel)
        return user

    def set_nickname(
        self, user: SimulatedUser, nickname: str | None, server: GuildHandle | None = None
    ) -> None:
        self.env.backend.edit_member((server or self.server).id, user.id, {"nick": nickname})

    def time_out(
        self, user: SimulatedUser, seconds: float = 3600, server: GuildHandle | None = None
    ) -> None:
        """Time a member out, as a moderator does. Zero seconds lifts it."""
        until = (self.env.now() + timedelta(seconds=seconds)).isoformat() if seconds else None
        changes = {"timed_out_until": until}
        self.env.backend.edit_member((server or self.server).id, user.id, changes)

    def ban(self, user: SimulatedUser, server: GuildHandle | None = None) -> None:
        """To a bot with no privileged intent, a ban, a kick and leaving are the same."""
        self.env.backend.remove_member((server or self.server).id, user.id)

    def hide_channel(
        self, user: SimulatedUser, where: ChannelHandle | None = None, *, hidden: bool = True
    ) -> None:
        """Take View Channel from a member, or give it back."""
        denied = discord.Permissions(view_channel=hidden).value
        overwrite = Overwrite(user.id, OverwriteType.MEMBER, deny=denied)
        self.env.backend.set_overwrite((where or self.channel).id, overwrite)

    def messages(self, where: ChannelHandle | None = None) -> list[MessageVersion]:
        """What everyone sees in a channel now, oldest first."""
        return list(self.newest_first(where or self.channel, None))[::-1]

    def newest_first(self, where: ChannelHandle, viewer_id: int | None) -> Iterator[MessageVersion]:
        stored = self.env.backend.messages.get(where.id, {})
        return (self.gate.current(m) for m in reversed(stored.values()) if m.visible_to(viewer_id))

    def fail(self, method: str, path: str, **how: Any) -> InjectedFault:
        """Make requests fail. Both arguments are globs; `how` sets fields of `InjectedFault`."""
        self.gate.faults.append(InjectedFault(method, path, **how))
        return self.gate.faults[-1]

    def clear_faults(self) -> None:
        self.gate.faults.clear()

    def deny(self, *permissions: str, where: ChannelHandle | None = None) -> None:
        """Take exactly these permissions from the bot in a channel. Name none to restore all."""
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        overwrite = Overwrite(self.env.backend.bot_user.id, OverwriteType.MEMBER, deny=denied)
        self.env.backend.set_overwrite((where or self.channel).id, overwrite)

    def set_thread(self, thread: ChannelHandle, *, archived: bool, locked: bool = False) -> None:
        state = {"archived": archived, "locked": locked}
        self.env.backend.edit_channel(thread.id, {}, thread_metadata=state)

    def delete(self, what: MessageVersion | ChannelHandle | GuildHandle) -> None:
        """Delete a message or a channel, or remove the bot from a server."""
        if isinstance(what, MessageVersion):
            self.env.backend.delete_message(what.channel_id, what.id)
        elif isinstance(what, ChannelHandle):
            self.env.backend.delete_channel(what.id)
        else:
            self.env.backend.remove_guild(what.id)

    def invite_again(self, server: GuildHandle) -> None:
        """Remove the bot from a server and add it back, with the server's channels as they are."""
        backend = self.env.backend
        guild = backend.get_guild(server.id)
        guild.members[backend.bot_user.id].joined_at = backend.now_iso()
        backend.emit("GUILD_DELETE", {"id": str(server.id)})
        payload = guild_create_payload(backend, guild)
        payload.pop("unavailable", None)
        backend.emit("GUILD_CREATE", payload)

    def set_outage(self, server: GuildHandle, *, down: bool) -> None:
        """Tell the bot that a server is unavailable, or that it is back."""
        backend = self.env.backend
        if down:
            backend.emit("GUILD_DELETE", {"id": str(server.id), "unavailable": True})
        else:
            guild = guild_create_payload(backend, backend.get_guild(server.id))
            backend.emit("GUILD_CREATE", {**guild, "unavailable": False})

    def _with_locales(self, backend: Any, **interaction: Any) -> Any:
        """Stand in for simcord's `base_payload`, which says en-US whoever asks."""
        record, payload = base_payload(backend, **interaction)
        if user := self._users.get(interaction["user_id"]):
            payload["locale"] = user.locale
        if guild_id := interaction["guild_id"]:
            payload["guild_locale"] = backend.get_guild(guild_id).preferred_locale
        return record, payload
