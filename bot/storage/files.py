"""Check, copy and write the data folder's files, even beside a running bot. All of it blocks."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from bot.storage.database import StorageError, new_connection

_Value = TypeVar("_Value")
UNFINISHED = ".partial"
SUFFIXES = ("", "-wal", "-shm", "-journal")
"""A database's file, and those that SQLite may keep beside it."""
COPY_MARK = int.from_bytes(b"KCbk")
"""The `application_id` of a copy, until the bot opens it. It shows a restore, even one by hand."""


class DamagedDatabase(StorageError):
    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(
            f"{path} is damaged ({fault}); put a backup in its place with `kings-corner restore`"
        )
        self.fault = fault


@contextmanager
def connect(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection to a file that exists already. A failure is a `StorageError`."""
    if not path.exists():  # Not by a URI with mode=rw: SQLite refuses that of a network share.
        raise StorageError(f"cannot use {path}: there is no such file")
    try:
        with closing(new_connection(path)) as connection:
            yield connection
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise DamagedDatabase(path, str(error)) from error
        raise StorageError(f"cannot use {path}: {error}") from error


def check_integrity(path: Path, *, thorough: bool = False) -> None:
    """Raise `DamagedDatabase` on any fault. `thorough` compares each index with its table too."""
    with connect(path) as connection:
        _check(connection, path, "integrity_check" if thorough else "quick_check")


def copy_database(source: Path, target: Path) -> None:
    """Copy one committed state. `target` appears only once it is whole, checked and on disk."""
    if not size_of(source):
        raise DamagedDatabase(source, "it is empty or missing")
    unfinished = target.with_name(f"{target.name}.{os.getpid()}{UNFINISHED}")
    try:
        unfinished.touch(mode=0o600)
        try:
            with connect(source) as original:
                _write_copy(original, source, unfinished)
            unfinished.replace(target)
        finally:
            delete_database(unfinished)
    except OSError as error:
        raise StorageError(f"cannot write {target}: {error.strerror or error}") from error


def delete_database(path: Path) -> None:
    """Delete the file and whatever SQLite has left beside it."""
    for suffix in reversed(SUFFIXES):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def size_of(path: Path) -> int:
    """0 if it is missing. Ask before connecting: SQLite deletes the -wal file of an empty file."""
    return path.stat().st_size if path.exists() else 0


def read_json(path: Path, shape: type[_Value]) -> _Value | None:
    """None if the file is missing or damaged."""
    try:
        return TypeAdapter(shape).validate_json(path.read_bytes())
    except (FileNotFoundError, ValidationError):
        return None


def write_json(path: Path, value: object, mode: int = 0o666) -> None:
    """Replace the file in one step."""
    unfinished = path.with_name(f"{path.name}{UNFINISHED}")
    unfinished.unlink(missing_ok=True)  # One that was left behind may be another user's.
    unfinished.touch(mode)
    with unfinished.open("wb") as file:
        file.write(to_json(value))
        file.flush()
        os.fsync(file.fileno())
    unfinished.replace(path)


def _write_copy(original: sqlite3.Connection, source: Path, path: Path) -> None:
    try:
        with closing(new_connection(path)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE").fetchall()  # One file, with no -wal.
            _check(copy, source, "quick_check")
            if not copy.execute("SELECT 1 FROM sqlite_master").fetchall():
                raise DamagedDatabase(source, "it is empty")
            copy.execute(f"PRAGMA application_id = {COPY_MARK}")
    except sqlite3.OperationalError as error:  # Such as a full disk: no fault of the source's.
        raise OSError(str(error)) from error


def _check(connection: sqlite3.Connection, path: Path, pragma: str) -> None:
    [(verdict,)] = connection.execute(f"PRAGMA {pragma}(1)").fetchall()
    if verdict != "ok":
        raise DamagedDatabase(path, verdict.splitlines()[-1])
