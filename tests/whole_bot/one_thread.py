"""Makes a run repeatable and cheap, by doing the work of threads and processes on the event loop.

The work itself is the bot's own. Only its place changes, so that its order is always the same.
"""

import asyncio
import sqlite3
from collections import Counter
from concurrent.futures import BrokenExecutor
from contextlib import suppress

import aiosqlite

from bot.players.worker import Worker

_ACTIONS_PER_SLOW_JOB = 700


class OneThread:
    def __init__(self, monkeypatch, actions_so_far):
        self.slow_jobs = Counter()
        self._actions_so_far = actions_so_far
        self._last_users = {}
        monkeypatch.setattr(asyncio, "to_thread", self._to_thread)
        monkeypatch.setattr(aiosqlite.Connection, "_connect", _connect)
        monkeypatch.setattr(aiosqlite.Connection, "_execute", lambda *a, **k: self._query(*a, **k))
        monkeypatch.setattr(Worker, "run", lambda _, job: self._think(job))

    async def _query(self, connection, function, *arguments, **keywords):
        self._last_users[connection._conn] = asyncio.current_task()
        try:
            return function(*arguments, **keywords)
        finally:
            await asyncio.sleep(0)

    async def _to_thread(self, function, *arguments, **keywords):
        await asyncio.sleep(0)
        while self._another_has_a_transaction():  # noqa: ASYNC110
            await asyncio.sleep(0.001)  # A thread could wait for SQLite's lock. The loop cannot.
        return function(*arguments, **keywords)

    def _another_has_a_transaction(self):
        holders = set()
        for connection, task in self._last_users.items():
            with suppress(sqlite3.ProgrammingError):  # It has been closed.
                holders |= {task} if connection.in_transaction else set()
        return bool(holders) and asyncio.current_task() not in holders

    def _think(self, job):
        """A few jobs of each kind are done. For the rest the process dies, as it may on a host."""
        loop = asyncio.get_running_loop()
        answer, kind = loop.create_future(), job.func.__name__
        if self.slow_jobs[kind] > self._actions_so_far() / _ACTIONS_PER_SLOW_JOB:
            loop.call_soon(answer.set_exception, BrokenExecutor("it was killed"))
        else:
            self.slow_jobs[kind] += 1
            loop.call_soon(answer.set_result, job())
        return answer


async def _connect(connection):
    connection._connection = connection._connector()
    return connection
