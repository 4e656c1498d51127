"""The numbered migrations, and which of them a database has had. Everything here blocks."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from bot.storage.database import StorageError
from bot.storage.files import connect

OLDEST_SQLITE = (3, 35)  # For RETURNING, and ON CONFLICT DO UPDATE with no column named.


def check_sqlite() -> None:
    """Refuse a SQLite library that cannot run the bot's SQL."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        fault = "is too old"
    else:
        try:
            with closing(sqlite3.connect(":memory:")) as connection:
                connection.execute("SELECT json_valid('1')")
            return
        except sqlite3.OperationalError:
            fault = "was built without JSON"
    raise StorageError(
        f"this Python's SQLite, {sqlite3.sqlite_version}, {fault}: the bot needs "
        f"{OLDEST_SQLITE[0]}.{OLDEST_SQLITE[1]} or newer, with JSON; upgrade the system, or "
        "install the bot under a Python that brings its own SQLite, as those of uv and conda do"
    )


def migrations() -> list[str]:
    """The scripts in order. A database's version is the number of them that it has had."""
    shipped = (files("bot.storage") / "migrations").iterdir()
    found = [file for file in shipped if file.name.endswith(".sql")]
    scripts = {int(file.name[:3]): file for file in found}
    # A number that is missing, or used twice, is a `KeyError` here.
    return [scripts[number].read_text("utf-8") for number in range(1, len(found) + 1)]


def schema_version(path: Path) -> int:
    """0 for an empty database. Refuses one from a newer release or from another program."""
    with connect(path) as connection:
        [(version,)] = connection.execute("PRAGMA user_version").fetchall()
        names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if version > (latest := len(migrations())):
        raise StorageError(
            f"{path} is from a newer release (schema {version}; this one knows {latest}); "
            "upgrade kings-corner, or restore the backup from before the upgrade"
        )
    if not ("moves" in names if version > 0 else version == 0 and not names):
        raise StorageError(f"{path} is not a Kings Corner database; move it out of the way")
    return int(version)


def migrate(path: Path, version: int, scripts: Sequence[str]) -> None:
    """Run the scripts past `version` in one transaction, so a failure leaves the old schema."""
    with connect(path) as connection:
        _migrate(connection, path, version, scripts)


def rehearse_migration(path: Path, version: int) -> None:
    """Fail as `migrate` would, but on a copy, which SQLite deletes however the process ends."""
    with connect(path) as original, closing(sqlite3.connect("", isolation_level=None)) as copy:
        original.backup(copy)
        _migrate(copy, path, version, migrations())


def _migrate(
    connection: sqlite3.Connection, path: Path, version: int, scripts: Sequence[str]
) -> None:
    # executescript commits before it starts, so BEGIN has to be part of the script.
    steps = ["BEGIN IMMEDIATE", *scripts[version:], f"PRAGMA user_version = {len(scripts)}"]
    try:
        # Foreign keys are off, as rebuilding a table requires, so they are checked at the end.
        connection.executescript("\n;\n".join(steps))
        if orphan := connection.execute("PRAGMA foreign_key_check").fetchone():
            raise sqlite3.IntegrityError(f"a row of {orphan[0]} refers to nothing")
        connection.execute("COMMIT")
    except sqlite3.Error as error:
        raise StorageError(
            f"cannot upgrade {path} to schema {len(scripts)} ({error}); it is unchanged"
        ) from error
