"""The two connections to SQLite, and the transactions on them."""

import asyncio
import hmac
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import aiosqlite
from pydantic import TypeAdapter

Parameters = Sequence[Any] | Mapping[str, Any]
Statement = tuple[str, Parameters]
Row = sqlite3.Row
Rest = ParamSpec("Rest")
Found = TypeVar("Found")
Query = Callable[Concatenate["Session", Rest], Awaitable[Found]]
FILE_NAME = "kings.db"


def from_row(kind: type[Found], row: Row, **others: object) -> Found:
    """A dataclass whose fields are the row's columns of the same names, and `others`."""
    return cast(Found, _adapter(kind).validate_python(dict(row) | others))


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class StorageError(Exception):
    """The database could not be opened, read or written. The message names the cause."""

    @property
    def cause(self) -> str | None:
        """For players: in SQLite's or the system's own words, without the message's paths."""
        match self.__cause__:
            case StorageError(cause=cause) | OSError(strerror=cause):
                return cause
            case sqlite3.Error() as error:
                return str(error)
        return None


def new_connection(path: Path) -> sqlite3.Connection:
    """Every connection to a file starts here, as even one that only reads may checkpoint."""
    connection = sqlite3.connect(path.absolute(), isolation_level=None)
    # For commits and checkpoints alike. On macOS a plain fsync leaves them in the drive's cache.
    connection.execute("PRAGMA fullfsync = ON")
    return connection


class _Connection(aiosqlite.Connection):
    # aiosqlite's public methods take a trip to its thread for each statement. `_conn` and
    # `_execute` are private, so pyproject.toml caps its version: run the tests before raising that.
    async def run_in_order(self, statements: Sequence[Statement]) -> list[Row]:
        """Gives the rows of the last. It stops at the first that fails."""

        def run() -> list[Row]:
            # Always fetch: a cursor left open would break a later commit.
            return [self._conn.execute(*statement).fetchall() for statement in statements][-1]

        return await self._execute(run)  # type: ignore[no-untyped-call,no-any-return]


class Session:
    """Runs statements on one connection, for the one task that holds it."""

    def __init__(self, connection: _Connection) -> None:
        self._connection = connection
        self._queued: list[Statement] = []

    def queue(self, sql: str, parameters: Parameters = ()) -> None:
        """Have this run just before the next statement, which also raises its error.

        Each trip to the connection's thread waits for the event loop, so under load the number of
        trips decides how many moves can be saved. Not for inserts that `watch_ids` must see.
        """
        self._queued.append((sql, parameters))

    async def roll_back(self) -> None:
        self._queued.clear()
        # After some failures, such as a full disk, SQLite has rolled back already.
        with suppress(sqlite3.Error):
            await self.run("ROLLBACK")

    async def all(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        statements, self._queued = [*self._queued, (sql, parameters)], []
        return await self._connection.run_in_order(statements)

    async def one(self, sql: str, parameters: Parameters = ()) -> Row | None:
        return next(iter(await self.all(sql, parameters)), None)

    async def run(self, sql: str, parameters: Parameters = ()) -> None:
        await self.all(sql, parameters)

    async def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        if statements := [(sql, row) for row in rows]:
            self._queued += statements[:-1]
            await self.run(*statements[-1])

    async def define(self, name: str, function: Callable[..., None]) -> None:
        """Let SQL on this connection call the function."""
        await self._connection.create_function(name, -1, function)


class _Draft(Session):
    """Collects statements for a commit that comes later."""

    def __init__(self) -> None:
        self.statements: list[Statement] = []
        self._queued = self.statements
        self.committed: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def all(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        raise TypeError("a shared transaction cannot read")

    async def run(self, sql: str, parameters: Parameters = ()) -> None:
        self.queue(sql, parameters)


class Database:
    """One connection writes; another reads, so that a slow query never holds up a move."""

    secret: bytes
    """The key of `digest`, which `open_database` sets."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.resources = AsyncExitStack()
        """Whatever is entered here is released by `close`, last in first out."""
        self._writing = asyncio.Lock()
        self._reading = asyncio.Lock()
        self._new_ids: dict[str, int] = {}
        self._drafts: list[_Draft] = []
        self._committing: set[asyncio.Task[None]] = set()

    def digest(self, *user_ids: int | None) -> int:
        """Stands for these ids in what must outlast being forgotten. It tells nothing without the
        secret, which is not in the database."""
        return int.from_bytes(hmac.digest(self.secret, repr(user_ids).encode(), "sha256")[:7])

    async def connect(self) -> None:
        """Connect to a file whose schema is current. `open_database` sees to that."""
        try:
            self._writer = await self._connect(
                "journal_mode = WAL",
                "synchronous = FULL",
                "foreign_keys = ON",
                "secure_delete = ON",
            )
            self._reader = await self._connect("query_only = ON")
        except sqlite3.Error as error:
            await self.close()
            raise StorageError(f"cannot open {self.path}: {error}") from error

    async def watch_ids(
        self, tables: Iterable[str], record: Callable[[dict[str, int]], None]
    ) -> None:
        """Before a commit that adds rows to these tables, give `record` the ids, in a thread."""

        def note(table: str, id_: int) -> None:
            self._new_ids[table] = max(id_, self._new_ids.get(table, 0))

        self._record_ids = record
        await self._writer.define("note_id", note)
        async with self.transaction() as session:
            for table in tables:
                await session.run(
                    f"""
                    CREATE TEMP TRIGGER "note_id_of_{table}" AFTER INSERT ON main."{table}"
                    BEGIN SELECT note_id('{table}', new.rowid); END
                    """
                )

    async def close(self) -> None:
        await asyncio.gather(*self._committing)
        async with self._writing, self._reading:
            await self.resources.aclose()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        """Commit all of the block or none of it. A failure is a `StorageError`."""
        async with self._writing, _atomic(self._writer, "BEGIN IMMEDIATE") as session:
            self._new_ids = {}
            yield session
            if self._new_ids:
                await asyncio.to_thread(self._record_ids, self._new_ids)

    @asynccontextmanager
    async def shared_transaction(self) -> AsyncIterator[Session]:
        """As `transaction`, for a block that reads nothing and adds no row that `watch_ids` must
        see. All such blocks that are waiting share one commit, and so one wait for the disk."""
        yield (draft := _Draft())
        if not self._drafts:
            task = asyncio.create_task(self._commit_drafts())
            self._committing.add(task)
            task.add_done_callback(self._committing.discard)
        self._drafts.append(draft)
        await draft.committed

    async def _commit_drafts(self) -> None:
        async with self._writing:
            drafts, self._drafts = self._drafts, []
            await self._commit_together(drafts)

    async def _commit_together(self, drafts: list[_Draft]) -> None:
        drafts = [draft for draft in drafts if not draft.committed.cancelled()]
        failure = None
        try:
            async with _atomic(self._writer, "BEGIN IMMEDIATE") as session:
                for statement in chain.from_iterable(draft.statements for draft in drafts):
                    session.queue(*statement)
        except Exception as error:
            failure = error
        for draft in drafts:
            if draft.committed.cancelled():
                continue
            if failure is None:
                draft.committed.set_result(None)
            elif len(drafts) == 1:
                draft.committed.set_exception(failure)
            else:  # The fault may be another's.
                await self._commit_together([draft])

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Session]:
        """Read one consistent state, beside any writing."""
        async with self._reading, _atomic(self._reader, "BEGIN") as session:
            yield session

    async def read(self, query: Query[Rest, Found], *args: Rest.args, **kw: Rest.kwargs) -> Found:
        """One query, in a snapshot of its own."""
        async with self.snapshot() as session:
            return await query(session, *args, **kw)

    async def write(self, query: Query[Rest, Found], *args: Rest.args, **kw: Rest.kwargs) -> Found:
        async with self.transaction() as session:
            return await query(session, *args, **kw)

    async def give_way(self) -> None:
        """For long work to call often, outside a transaction. It waits out any that is open,
        whose thread would otherwise have to win Python's lock back for each statement."""
        await asyncio.sleep(0)
        async with self._writing:
            pass

    async def _connect(self, *pragmas: str) -> Session:
        connection = _Connection(partial(new_connection, self.path), 64)
        await self.resources.enter_async_context(connection)
        connection.row_factory = sqlite3.Row
        session = Session(connection)
        for pragma in pragmas:
            await session.run(f"PRAGMA {pragma}")
        return session


@asynccontextmanager
async def _atomic(session: Session, begin: str) -> AsyncIterator[Session]:
    try:
        session.queue(begin)
        yield session
        await session.run("COMMIT")
    except BaseException as error:
        await session.roll_back()
        if isinstance(error, sqlite3.Error):
            raise StorageError(str(error)) from error
        raise
