"""Database files to open, copy and damage. What they hold is a few rows of `notes`."""

import sqlite3
from contextlib import closing

from bot.storage.schema import migrations


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def notes_in(path):
    return dict(query(path, "SELECT key, value FROM notes"))


def make_database(folder, version=None, **notes):
    """A data folder's database as the release with that schema left it."""
    scripts = migrations()[:version]
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / "kings.db")) as connection:
        connection.executescript("\n;".join(["BEGIN", *scripts]))
        connection.execute(f"PRAGMA user_version = {version or len(scripts)}")
        connection.executemany("INSERT INTO notes VALUES (?, ?)", notes.items())
        connection.commit()
    return folder / "kings.db"


def damage(path):
    """Overwrite the page that holds the moves. The file still opens."""
    [(page,)] = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'moves'")
    [(size,)] = query(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


async def steps_taken(database, work):
    """How many instructions SQLite runs on the reading connection while `work` is awaited."""
    steps = []
    connection = database._reader._connection
    await connection.set_progress_handler(lambda: steps.append(1), 1)
    await work
    await connection.set_progress_handler(None, 1)
    return len(steps)
