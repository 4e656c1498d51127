"""Forget people, so that no trace of their ids or names stays in the database's files."""

import asyncio
import json
import sqlite3
import time
from collections.abc import Collection, Sequence
from contextlib import closing
from pathlib import Path

from bot.storage.database import Database, Session, StorageError, new_connection
from bot.storage.kept import THESE_PEOPLE, KeptData
from bot.storage.notes import write_note
from bot.storage.own_records import delete_own_records

_ERASE = (
    f"""
    UPDATE players SET user_id = NULL, username = '', name = '', nicknames = '{{}}',
        dm_channel_id = NULL, hands_by_dm = 1, pictures = 1, locale = NULL, invitations = 1,
        language = NULL, auto_draw = 0, auto_draw_offered = 0, unused_since = NULL
    WHERE id IN {THESE_PEOPLE}
    """,
    f"DELETE FROM exclusions WHERE player IN {THESE_PEOPLE}",
)
_SCRUB_DUE = "scrub_due"
_CHECKPOINT_TRIES, _CHECKPOINT_PAUSE = 20, 0.05


async def forget(session: Session, keys: Collection[int], kept: Sequence[KeptData] = ()) -> None:
    """Erase these people's ids, names and settings. Results keep the key, so they stay whole.

    Call `scrub` once the transaction is committed.
    """
    for statement in (*_ERASE, *(sql for part in kept for sql in part.forget)):
        await session.run(statement, {"keys": json.dumps(list(keys))})
    await delete_own_records(session, keys)
    await ask_for_scrub(session)


async def ask_for_scrub(session: Session) -> None:
    """Stored, so that the next sweep does the scrub if the process dies first."""
    await write_note(session, _SCRUB_DUE, "yes")


async def scrub(database: Database) -> bool:
    """Wipe the old copies of what has been deleted.

    False if a long read, such as a backup, still pins the write-ahead log. The sweep tries again.
    """
    try:
        return await asyncio.to_thread(_scrub, database.path)
    except sqlite3.Error as error:
        raise StorageError(str(error)) from error


def _scrub(path: Path) -> bool:
    # Its own connection, as neither a checkpoint nor these pragmas work inside a transaction.
    with closing(new_connection(path)) as connection:
        if connection.execute("SELECT 1 FROM notes WHERE key = ?", (_SCRUB_DUE,)).fetchall():
            _rewrite_players(connection)
        return _empty_log(connection)


def _rewrite_players(connection: sqlite3.Connection) -> None:
    """`secure_delete` misses the copies that rebalancing leaves in the unused middle of a page."""
    connection.executescript(
        f"""
        PRAGMA foreign_keys = OFF;
        PRAGMA secure_delete = ON;
        PRAGMA temp_store = MEMORY;
        BEGIN IMMEDIATE;
        CREATE TEMP TABLE kept AS SELECT * FROM players;
        DELETE FROM players;
        INSERT INTO players SELECT * FROM kept;
        DELETE FROM notes WHERE key = '{_SCRUB_DUE}';
        COMMIT;
        """
    )


def _empty_log(connection: sqlite3.Connection) -> bool:
    # A checkpoint that waited for readers would keep moves waiting too, so ask again instead.
    connection.execute("PRAGMA busy_timeout = 0").fetchall()
    for _ in range(_CHECKPOINT_TRIES):
        ((busy, *_pages),) = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        if not busy:
            return True
        time.sleep(_CHECKPOINT_PAUSE)
    return False
