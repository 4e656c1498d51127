"""Open the data folder's database, bringing its schema up to date."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from bot.storage.database import FILE_NAME, Database


async def open_database(folder: Path) -> Database:
    _migrate(folder / FILE_NAME)
    database = Database(folder / FILE_NAME)
    await database.connect()
    return database


def _migrate(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    scripts = sorted((files("bot.storage") / "migrations").iterdir(), key=lambda file: file.name)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        for number, script in enumerate(scripts[version:], version + 1):
            sql = script.read_text(encoding="utf-8")
            connection.executescript(f"BEGIN; {sql}; PRAGMA user_version = {number}; COMMIT;")
