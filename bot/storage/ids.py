"""Never give out an id twice, even after the database has gone back to an older copy.

Posted buttons hold ids for ever. So the highest id of each AUTOINCREMENT table is also kept in a
file beside the database, where a restore does not touch it. Everything here blocks.
"""

import re
import sqlite3
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from bot.storage.backups import list_backups
from bot.storage.database import FILE_NAME, StorageError
from bot.storage.files import COPY_MARK, connect, read_json, size_of, write_json

IDS_FILE = "last-ids.json"
SKIPPED_IF_UNKNOWN = 100_000
RESTORED = "restored"
"""A note that stands from a restore until the open tables have been shown again."""
_updating = threading.Lock()


def record_ids(folder: Path, *used: Mapping[str, int]) -> None:
    """Add to the record. Each mapping is from a table's name to an id that it has used."""
    with _updating:
        try:
            write_json(folder / IDS_FILE, _highest(_recorded(folder) or {}, *used))
        except OSError as error:
            raise StorageError(f"cannot write {folder / IDS_FILE}: {error.strerror}") from error


def ids_used_in(path: Path) -> dict[str, int]:
    """Empty if the database cannot be read."""
    if size_of(path):
        with suppress(StorageError), connect(path) as connection:
            return dict(connection.execute("SELECT name, seq FROM sqlite_sequence"))
    return {}


def skip_used_ids(folder: Path) -> list[str]:
    """Move each counter past every id that has been used. Returns the tables that have one.

    If the database is a copy, this also leaves the note `RESTORED`.
    """
    recorded = _recorded(folder)
    backups = list_backups(folder) if recorded is None else []
    databases = [folder / FILE_NAME, *(backup.path for backup in backups)]
    used = _highest(recorded or {}, *map(ids_used_in, databases))
    with connect(folder / FILE_NAME) as connection:
        tables = _tables_with_counters(connection)
        connection.execute("BEGIN IMMEDIATE")
        if connection.execute("PRAGMA application_id").fetchall() == [(COPY_MARK,)]:
            connection.execute("PRAGMA application_id = 0")
            connection.execute("INSERT OR REPLACE INTO notes VALUES (?, '')", (RESTORED,))
            if recorded is None or any(
                _last_row(connection, table) > recorded.get(table, 0) for table in tables
            ):  # This folder has no record of what happened after the copy was made.
                used |= {table: used.get(table, 0) + SKIPPED_IF_UNKNOWN for table in tables}
        counters = dict(connection.execute("SELECT name, seq FROM sqlite_sequence"))
        for table in tables:
            if used.get(table, 0) > counters.get(table, 0):
                connection.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
                connection.execute(
                    "INSERT INTO sqlite_sequence VALUES (?, ?)", (table, used[table])
                )
        if used != recorded:
            record_ids(folder, used)
        connection.execute("COMMIT")
    return tables


def _recorded(folder: Path) -> dict[str, int] | None:
    return read_json(folder / IDS_FILE, dict[str, int])


def _highest(*used: Mapping[str, int]) -> dict[str, int]:
    return {table: max(ids.get(table, 0) for ids in used) for each in used for table in each}


def _tables_with_counters(connection: sqlite3.Connection) -> list[str]:
    schema = connection.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'")
    return [name for name, sql in schema if "AUTOINCREMENT" in re.sub("--.*", "", sql).upper()]


def _last_row(connection: sqlite3.Connection, table: str) -> int:
    [(last,)] = connection.execute(f'SELECT max(rowid) FROM "{table}"')
    return last or 0
