"""The real bot on a simulated Discord, with a throwaway data folder."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self, TypeVar
from unittest.mock import patch

import discord
from simcord import ChannelHandle, GuildHandle
from simcord.backend.models import Overwrite
from simcord.backend.serializers import guild_create_payload
from simcord.enums import OverwriteType

from bot.app import create_bot
from bot.demo.clocks import PATIENCE, Simulation, VirtualTime
from bot.demo.gate import Fault, Gate
from bot.demo.people import Person
from bot.demo.seen import Seen
from bot.settings import Settings

T = TypeVar("T")


def real_bot(data_dir: Path) -> discord.Client:
    """With no token, and none of this machine's settings."""
    return create_bot(Settings(data_dir=data_dir))


class World:
    """`async with World() as world` starts the bot in one server with one channel."""

    def __init__(
        self,
        make_bot: Callable[[Path], discord.Client] = real_bot,
        clock: type[Simulation] = VirtualTime,
    ) -> None:
        self.make_bot = make_bot
        self.wait = 2.0
        """The seconds that pass after each action: enough for every redraw."""
        self.servers: dict[int, GuildHandle] = {}
        self._clock = clock

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as stack:
            self.data_dir = Path(stack.enter_context(TemporaryDirectory(prefix="kings-corner-")))
            self.env = self._clock(self.make_bot(self.data_dir))
            self.env.backend.bot_user.name = "Kings Corner"
            self.gate = Gate(self.env.backend)
            stack.enter_context(patch("simcord.http.router.dispatch", self.gate))
            self.server = self.add_server("Card Room")
            self.channel = self.add_channel("kings-corner")
            stack.push_async_callback(self.env.shutdown)
            stack.push_async_callback(self.env.unplug)
            async with asyncio.timeout(PATIENCE):
                await self.env.start()
            self._stack = stack.pop_all()
        return self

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
        await self.env.unplug()
        yield
        async with asyncio.timeout(PATIENCE):
            await self.env.restart_bot(self.make_bot(self.data_dir))
        await self.advance(self.wait)

    async def restart(self, downtime: float = 0) -> None:
        async with self.stopped():
            await self.advance(downtime)

    def add_server(self, name: str = "Another Server") -> GuildHandle:
        server = self.env.create_guild(name)
        self.servers[server.id] = server
        # simcord grants the bot nearly everything. Leave it what any member may do.
        self.env.backend.edit_role(server.id, server.roles["Kings Corner"].id, {"permissions": 0})
        return server

    def add_channel(self, name: str = "more", server: GuildHandle | None = None) -> ChannelHandle:
        return (server or self.server).create_text_channel(name)

    def add_thread(self, name: str = "side", parent: ChannelHandle | None = None) -> ChannelHandle:
        parent = parent or self.channel
        assert parent.guild
        thread = self.env.backend.create_thread(parent.id, name, parent.guild.owner.id)
        return ChannelHandle(self.env, parent.guild, thread)

    def add_member(
        self, name: str, channel: ChannelHandle | None = None, *, admin: bool = False
    ) -> Person:
        """A new person, looking at `channel`. An admin has Manage Server."""
        person = Person(self, self.env.create_user(name), channel or self.channel)
        server = person.channel.guild
        assert server
        manage = discord.Permissions(manage_guild=True)
        roles = [server.create_role("Admin", permissions=manage)] if admin else []
        server.add_member(person.user, roles=roles)
        return person

    def messages(self, where: ChannelHandle | None = None) -> list[Seen]:
        """What everyone sees in a channel now, oldest first."""
        return list(self.newest_first(where or self.channel, None))[::-1]

    def newest_first(self, where: ChannelHandle, viewer_id: int | None) -> Iterator[Seen]:
        stored = self.env.backend.messages.get(where.id, {})
        return (self.gate.current(m) for m in reversed(stored.values()) if m.visible_to(viewer_id))

    def fail(self, method: str, path: str, **how: Any) -> Fault:
        """Make requests fail. Both arguments are globs, and `how` takes the fields of `Fault`."""
        self.gate.faults.append(Fault(method, path, **how))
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

    def delete(self, what: Seen | ChannelHandle | GuildHandle) -> None:
        """Delete a message or a channel, or remove the bot from a server."""
        if isinstance(what, Seen):
            self.env.backend.delete_message(what.channel_id, what.id)
        elif isinstance(what, ChannelHandle):
            self.env.backend.delete_channel(what.id)
        else:
            self.env.backend.remove_guild(what.id)

    def set_outage(self, server: GuildHandle, *, down: bool) -> None:
        """Tell the bot that a server is unavailable, or that it is back."""
        backend = self.env.backend
        if down:
            backend.emit("GUILD_DELETE", {"id": str(server.id), "unavailable": True})
        else:
            guild = guild_create_payload(backend, backend.get_guild(server.id))
            backend.emit("GUILD_CREATE", {**guild, "unavailable": False})
