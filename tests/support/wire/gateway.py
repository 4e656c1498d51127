"""The gateway: shards identify, get events in sequence, and resume where they left off."""

import asyncio
import json
import secrets
import time
import zlib
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.support.wire.payloads import BOT

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID, HELLO, ACK = 0, 1, 2, 6, 7, 9, 10, 11
GOODBYE = (1000, 1001)
AUTHENTICATION_FAILED = 4004


class Connection:
    """One websocket. Its frames share a zlib stream, so one task writes them, in order."""

    def __init__(self, request, socket):
        self.transport = request.transport
        self._socket = socket
        self._zlib = zlib.compressobj() if request.query.get("compress") == "zlib-stream" else None
        self._outbox = asyncio.Queue()

    def send(self, op, data=None, **more):
        self._outbox.put_nowait(json.dumps({"op": op, "d": data, **more}))

    async def write(self):
        with suppress(ConnectionError):
            while text := await self._outbox.get():
                if self._zlib:
                    frame = self._zlib.compress(text.encode()) + self._zlib.flush(zlib.Z_SYNC_FLUSH)
                    await self._socket.send_bytes(frame)
                else:
                    await self._socket.send_str(text)


@dataclass(eq=False)
class Session:
    shard: int
    intents: int
    connection: Connection | None
    id: str = field(default_factory=secrets.token_hex)
    began_at: float = field(default_factory=time.monotonic)
    sequence: int = 0
    backlog: deque = field(default_factory=lambda: deque(maxlen=1000), repr=False)
    resumes: int = 0
    ended: bool = False
    close_code: int | None = None

    def dispatch(self, event, data):
        self.sequence += 1
        self.backlog.append((self.sequence, event, data))
        if self.connection:
            self.connection.send(DISPATCH, data, s=self.sequence, t=event)


class Gateway:
    def __init__(self, token, shards, guilds):
        self.url = None
        self.shards = shards
        self.sessions = []
        """One for each identify there has been."""
        self._token, self._guilds = token, guilds

    @property
    def connected(self):
        return all(self._live(shard) for shard in range(self.shards))

    def shard_of(self, guild_id):
        return (guild_id >> 22) % self.shards if guild_id else 0

    def dispatch(self, guild_id, event, data):
        for session in self.sessions:
            if session.shard == self.shard_of(guild_id) and not session.ended:
                session.dispatch(event, data)

    def cut(self, shard=0):
        """Break the connection as a network would. The session waits to be resumed."""
        for session in self._live(shard):
            session.connection.transport.abort()
            session.connection = None

    def ask_to_reconnect(self, shard=0):
        for session in self._live(shard):
            session.connection.send(RECONNECT)

    def invalidate(self, shard=0):
        """End the session, so that the shard must identify again."""
        for session in self._live(shard):
            session.connection.send(INVALID, False)
            session.connection, session.ended = None, True

    async def serve(self, request):
        socket = web.WebSocketResponse(max_msg_size=0)
        await socket.prepare(request)
        connection, session = Connection(request, socket), None
        writer = asyncio.create_task(connection.write())
        connection.send(HELLO, {"heartbeat_interval": 41_250})
        try:
            while (frame := await socket.receive()).type is WSMsgType.TEXT:
                op, data = map(frame.json().get, ("op", "d"))
                if op == HEARTBEAT:
                    connection.send(ACK)
                elif op in (IDENTIFY, RESUME) and data["token"] != self._token:
                    await socket.close(code=AUTHENTICATION_FAILED)
                elif op == IDENTIFY:
                    session = self._identify(connection, data)
                elif op == RESUME:
                    session = self._resume(connection, data)
            if session and frame.type is WSMsgType.CLOSE:
                session.close_code = frame.data
                session.ended |= frame.data in GOODBYE
        finally:
            writer.cancel()
            if session and session.connection is connection:
                session.connection = None
        return socket

    def _live(self, shard):
        return [each for each in self.sessions if each.shard == shard and each.connection]

    def _identify(self, connection, data):
        shard, count = data.get("shard", (0, 1))
        for old in self.sessions:
            if old.shard == shard and not old.connection:
                old.ended = True
                old.backlog.clear()
        session = Session(shard, data["intents"], connection)
        self.sessions.append(session)
        guilds = [guild for guild in self._guilds if self.shard_of(guild.id) == shard]
        ready = {
            "v": 10,
            "user": BOT.json(),
            "application": {"id": str(BOT.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, count],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", guild.json())
        return session

    def _resume(self, connection, data):
        session = next((each for each in self.sessions if each.id == data["session_id"]), None)
        if not session or session.ended:
            connection.send(INVALID, False)
            return None
        session.connection = connection
        session.resumes += 1
        for sequence, event, missed in session.backlog:
            if sequence > data["seq"]:
                connection.send(DISPATCH, missed, s=sequence, t=event)
        session.dispatch("RESUMED", {})
        return session
