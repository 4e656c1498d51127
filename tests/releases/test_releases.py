"""What a release stored, and the buttons that it posted, work in this one.

Each `.sql` file here is a `.dump` of a release's database, with its `user_version` added. It was
made by playing on the test server, whose ids are the same in every run. Never edit one.
"""

import hashlib
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.storage.database import FILE_NAME
from bot.storage.schema import migrations
from tests.support.play import board, hand, play_on, table_at

RELEASED_MIGRATIONS = [
    "fbe0a9883b0f41a1b0c0834003a3c1ef2ff5dd9813be4014bf521716becdb63c",
    "82b69be74cb06d2b5a90d951fae978e763b624a0086bc0c1e7423555c760f935",
]


def test_no_released_migration_has_changed():
    checksums = [hashlib.sha256(script.encode()).hexdigest() for script in migrations()]
    assert checksums[: len(RELEASED_MIGRATIONS)] == RELEASED_MIGRATIONS


async def start_from(world, release):
    async with world.stopped():
        for file in world.data_dir.glob(f"{FILE_NAME}*"):
            file.unlink()
        with closing(sqlite3.connect(world.data_dir / FILE_NAME)) as connection:
            connection.executescript(Path(__file__).with_name(f"{release}.sql").read_text("utf-8"))


async def test_a_match_from_1_0_0_goes_on_by_its_old_buttons(world, ann, bob):
    await start_from(world, "1.0.0")
    table = table_at(world)
    assert (table.round_number, table.totals, table.rules.jokers) == (2, (0, 68), True)
    assert "Ann" in (await ann.slash("leaderboard")).text
    await ann.slash("kings board")

    await bob.click_id("k1:hand:2", board(world))
    for old in ("k1:move:2:2:9:QC>NE@KD", "k1:undo:2:2:11", "k1:move:2:2:12:draw"):
        await bob.click_id(old, hand(bob))
    assert list(map(str, table_at(world).round.moves[:2])) == ["1:KD>NE", "1:draw"]
    assert "missed no chance" in (await ann.click_id("k1:review:1:1", board(world))).text

    await play_on(world, [ann, bob], until=lambda table: table.round.state.result)
    assert len((await world.as_bot(world.bot.services.tables.recall(2))).sheet) == 2
