"""Very many solo games that nobody has touched for a day."""

import sqlite3
from contextlib import closing

from bot.storage.database import FILE_NAME
from tests.support.wire.seeding import anywhere

PLAYED, DAY = 100, 24 * 3600
_STEP = 1000
"""Copy number n has the ids and keys of its original, plus n times this."""
_CHANGES = {
    "players": {"id": "id + shift", "user_id": "id + shift", "dm_channel_id": "NULL"},
    "tables": {
        "id": "id + shift",
        "dm_player": "dm_player + shift",
        "facts": """json_set(facts, '$.id', id + shift, '$.seats[0].player', dm_player + shift)""",
    },
    "rounds": {"table_id": "table_id + shift"},
    "moves": {"table_id": "table_id + shift"},
    "displays": {
        "table_id": "table_id + shift",
        "state": "replace(state, 'dm:' || table_id, 'dm:' || (table_id + shift))",
    },
}


async def seed_old_solo_games(club, count):
    """In an empty folder. A hundred are played, and the rest are their copies, with other people.

    Gives the user id of the last copy's player.
    """
    await club.seed(PLAYED, sizes=(1,), stage=anywhere)
    club.parties.clear()
    with closing(sqlite3.connect(club.data_dir / FILE_NAME)) as database, database:
        database.execute("UPDATE tables SET saved_at = saved_at - ?", (DAY,))
        database.execute("CREATE TEMP TABLE shifts (shift)")
        shifts = [(n * _STEP,) for n in range(1, count // PLAYED)]
        database.executemany("INSERT INTO shifts VALUES (?)", shifts)
        for table, changes in _CHANGES.items():
            columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(changes.get(column, column) for column in columns)
            database.execute(f"INSERT INTO {table} SELECT {values} FROM shifts, {table}")
        return database.execute("SELECT user_id FROM players ORDER BY id DESC").fetchone()[0]
