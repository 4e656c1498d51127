"""The demo's web site: one page on loopback that shows a channel and a DM side by side."""

import asyncio
import json
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import asdict
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from aiohttp import web
from simcord import ChannelHandle
from simcord.preview import _server

from bot.demo.command_line import CommandLineError, read_command
from bot.demo.guests import MOST_GUESTS, Guests
from bot.demo.guide import Guide
from bot.demo.languages import LanguageSwitch
from bot.demo.messages import nonces_and_mentions
from bot.demo.panes import Pane
from bot.demo.redraws import quick_redraws
from bot.demo.simulation import TIMEOUT_SECONDS, RealTime, real_bot

_OWN_FILES = files("bot.demo") / "static"
_STOCK_FILES = files("simcord.preview") / "static"
_WATCH_SECONDS = 0.04
_GUEST_COUNTS = [str(count) for count in range(MOST_GUESTS + 1)]
_Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


@asynccontextmanager
async def open_demo(listener: socket.socket) -> AsyncIterator["Site"]:
    """Start the bot, open a lobby, and serve it on a socket that is bound to loopback."""
    async with AsyncExitStack() as stack:
        stack.enter_context(quick_redraws())
        stack.enter_context(nonces_and_mentions())
        data_dir = Path(stack.enter_context(TemporaryDirectory(prefix="kings-corner-")))
        # A backup's thread can outlive the bot, and would write in the folder as it is deleted.
        stack.push_async_callback(asyncio.get_running_loop().shutdown_default_executor)
        env = RealTime(real_bot(data_dir))
        await stack.enter_async_context(env.running())
        await env.bot.wait_until_ready()
        site = Site(env, listener.getsockname()[1])
        stack.push_async_callback(site.guests.close)
        await site.people[0].slash(env.channel, "kings new")
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while not env.channel.history():  # noqa: ASYNC110
                await asyncio.sleep(_WATCH_SECONDS)
        runner = web.AppRunner(site.app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        await web.SockSite(runner, listener).start()
        yield site


class Site:
    def __init__(self, env: RealTime, port: int) -> None:
        self.env = env
        self.people = [
            # An admin, so that every command can be tried.
            env.add_member("Player 1", env.server, admin=True),
            env.add_member("Player 2", env.server),
        ]
        bot: Any = env.bot
        self._guide = Guide(env, bot.services, self.people)
        self._language = LanguageSwitch(env)
        self.guests = Guests(env)
        self._port = port
        self._panes: dict[tuple[int, str], Pane] = {}
        for member in self.people:
            # simcord offers only a DM's recipients for a user option or a user select there.
            dm = env.backend.get_dm_channel(member.id)
            dm.recipient_ids += [other.id for other in self.people if other is not member]
        self._stopping = False
        self.url = f"http://127.0.0.1:{port}/"
        self.app = self._build_app()

    def _build_app(self) -> web.Application:
        @web.middleware
        async def loopback_only(request: web.Request, handler: _Handler) -> web.StreamResponse:
            # Against DNS rebinding, where another site points its own name at this machine.
            if request.url.host not in ("127.0.0.1", "localhost"):
                raise web.HTTPForbidden
            return await handler(request)

        # simcord imports this name only when it starts a server of its own.
        vars(_server)["web"] = web
        app = web.Application(middlewares=[loopback_only])
        app.add_routes(
            [
                web.get("/", _page),
                web.get("/pane", _pane_page),
                web.get("/news", self._news),
                web.post("/api/language", self._set_language),
                web.post("/api/guests", self._add_guests),
                web.post("/api/pages", self._to_pane("_pages")),
                web.delete("/api/pages/{context_id}", self._to_pane("_delete_page")),
                web.get("/api/state", self._to_pane("_state")),
                web.get("/api/commands", self._to_pane("_commands")),
                web.post("/api/command-line", self._read_command_line),
                web.post("/api/action", self._to_pane("_action")),
                web.get("/api/action-result", self._to_pane("_action_result")),
                web.get("/api/assets/{asset_id}", self._to_pane("_asset")),
                web.static("/card-fonts", str(files("bot.pictures") / "fonts")),
                web.static("/demo", str(_OWN_FILES)),
                web.static("/", str(_STOCK_FILES)),
            ]
        )
        app.on_response_prepare.append(_set_file_headers)
        app.on_shutdown.append(self._stop)
        return app

    def _pane_for(self, request: web.Request) -> Pane:
        for pane in self._panes.values():
            if pane.capability == request.headers.get("X-Simcord-Capability"):
                return pane
        raise web.HTTPUnauthorized

    async def _choice(self, request: web.Request, offered: Collection[str]) -> str:
        """What was picked in one of the page's menus. Only the page knows a pane's key."""
        self._pane_for(request)
        if (choice := await request.text()) not in offered:
            raise web.HTTPBadRequest(text=f"Choose one of {', '.join(offered)}.")
        return choice

    async def _set_language(self, request: web.Request) -> web.Response:
        self._language.choose(await self._choice(request, self._language.offered))
        return web.Response()

    async def _add_guests(self, request: web.Request) -> web.Response:
        self.guests.add_up_to(int(await self._choice(request, _GUEST_COUNTS)))
        return web.Response()

    def _to_pane(self, handler: str) -> _Handler:
        async def forward(request: web.Request) -> web.StreamResponse:
            handle: _Handler = getattr(self._pane_for(request)._server, handler)
            return await handle(request)

        return forward

    async def _read_command_line(self, request: web.Request) -> web.Response:
        """Answer with the command for the page to run, or with what is wrong in the line."""
        commands = self._pane_for(request).commands
        users = {member.name: member.id for member in (*self.people, *self.guests.members)}
        channels = {str(self.env.channel.name): self.env.channel.id}
        try:
            return web.json_response(read_command(await request.text(), commands, users, channels))
        except CommandLineError as error:
            return web.json_response({"error": str(error)})

    async def _news(self, request: web.Request) -> web.StreamResponse:
        """Server-sent events: the menus, and each seat's tip and panes, whenever they change."""
        stream = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await stream.prepare(request)
        sent = None
        with suppress(ConnectionError):
            while request.transport and not self._stopping:
                if (news := self._state()) != sent:
                    await stream.write(f"data: {json.dumps(news)}\n\n".encode())
                    sent = news
                await asyncio.sleep(_WATCH_SECONDS)
        return stream

    def _state(self) -> dict[str, Any]:
        return {
            "language": {"chosen": self._language.locale, "offered": self._language.offered},
            "guests": {"chosen": len(self.guests.members), "most": MOST_GUESTS},
            "seats": [
                {
                    "name": person.name,
                    "tip": asdict(self._guide.tip_for(seat, len(self.guests.members))),
                    "panes": dict(self._pane_states(seat)),
                }
                for seat, person in enumerate(self.people)
            ],
        }

    def _pane_states(self, seat: int) -> Iterator[tuple[str, dict[str, Any]]]:
        """The channel, the DM and each thread, whose pane is made when it first appears."""
        env, person = self.env, self.people[seat]
        places = {"channel": env.channel, "dm": person.user.dm_channel} | {
            str(channel.id): ChannelHandle(env, env.server, channel)
            for channel in env.backend.channels.values()
            if channel.is_thread
        }
        for place, channel in places.items():
            if (pane := self._panes.get((seat, place))) is None:
                pane = Pane(env, person.user if place == "dm" else person, channel)
                pane._server.port = self._port
                self._panes[seat, place] = pane
            thread = env.backend.channels[channel.id].thread_metadata
            state = {
                "name": "@ Your DM" if place == "dm" else f"# {channel.name}",
                "url": f"/pane#{pane.capability}",
                "stamp": str(pane.stamp),
                "archived": bool(thread and thread.archived),
            }
            yield place, state

    async def _stop(self, _: web.Application) -> None:
        self._stopping = True


async def _page(_: web.Request) -> web.Response:
    return web.Response(body=(_OWN_FILES / "page.html").read_bytes(), content_type="text/html")


async def _pane_page(_: web.Request) -> web.Response:
    stock = (_STOCK_FILES / "index.html").read_text("utf-8")
    extra = (_OWN_FILES / "pane.html").read_text("utf-8")
    return web.Response(text=stock.replace("</head>", extra + "</head>"), content_type="text/html")


async def _set_file_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.setdefault("Cache-Control", "no-cache")
    if request.path.endswith(".js") and response.status == 200:
        # Windows' registry may call a script plain text, which no browser loads as a module.
        response.headers["Content-Type"] = "text/javascript"
