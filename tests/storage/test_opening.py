"""Opening the data folder: one process at a time, and a schema that is never half upgraded."""

import asyncio
import os
import sqlite3
import subprocess
import sys
from functools import partial
from importlib.resources import files

import pytest

from bot.storage import opening
from bot.storage.backups import BackupKind, list_backups
from bot.storage.database import StorageError
from bot.storage.forgetting import scrub
from bot.storage.opening import FolderInUse, open_database
from bot.storage.restoring import restore_backup
from bot.storage.schema import migrations
from tests.support.databases import make_database, notes_in, query

LATEST = len(migrations())
HOLD_FOLDER = """
import pathlib, sys
from bot.storage.forgetting import scrub
from bot.storage.restoring import restore_backup
from bot.storage.opening import claim_folder
with claim_folder(pathlib.Path(sys.argv[1])):
    print("held", flush=True)
    sys.stdin.read()
"""


async def open_and_close(folder):
    await (await open_database(folder)).close()


def other_process(folder):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", HOLD_FOLDER, folder], text=True, **pipes)


def dump(path):
    return query(path, "PRAGMA user_version"), query(path, "SELECT * FROM sqlite_master")


def test_migrations_are_numbered_from_one_without_a_gap_or_a_twin():
    names = sorted(file.name for file in (files("bot.storage") / "migrations").iterdir())
    assert [name[:4] for name in names] == [f"{n:03}_" for n in range(1, LATEST + 1)]


async def test_new_database_gets_every_migration_and_no_backup(tmp_path):
    folder = tmp_path / "odd #1? 100%" / "data"
    await open_and_close(folder)
    await open_and_close(folder)
    assert query(folder / "kings.db", "PRAGMA user_version") == [(LATEST,)]
    assert query(folder / "kings.db", "PRAGMA journal_mode") == [("wal",)]
    assert list_backups(folder) == []


async def test_older_database_is_backed_up_and_then_upgraded(tmp_path):
    path = make_database(tmp_path, version=1, kept="yes")
    before = dump(path)
    await open_and_close(tmp_path)
    [backup] = list_backups(tmp_path)
    assert (backup.kind, dump(backup.path)) == (BackupKind.UPGRADE, before)
    assert query(path, "PRAGMA user_version") == [(LATEST,)]
    assert notes_in(path) == notes_in(backup.path) == {"kept": "yes"}


async def test_no_upgrade_goes_ahead_without_its_backup(tmp_path):
    path = make_database(tmp_path, version=1)
    (tmp_path / "backups").write_text("a file in the way")
    with pytest.raises(StorageError, match=r"cannot write to .*backups"):
        await open_and_close(tmp_path)
    assert query(path, "PRAGMA user_version") == [(1,)]


@pytest.mark.parametrize(
    ("faulty", "cause"),
    [
        ("DELETE FROM notes; SELECT * FROM nowhere;", "no such table: nowhere"),
        ("INSERT INTO displays (table_id) VALUES (7);", "a row of displays refers to nothing"),
    ],
)
async def test_failed_upgrade_changes_nothing(tmp_path, monkeypatch, faulty, cause):
    path = make_database(tmp_path, kept="yes")
    before = dump(path)
    next_release = [*migrations(), "CREATE TABLE sound (x) -- no semicolon", faulty]
    monkeypatch.setattr(opening, "migrations", lambda: next_release)
    with pytest.raises(StorageError, match=f"cannot upgrade .*{cause}"):
        await open_and_close(tmp_path)
    assert (dump(path), notes_in(path)) == (before, {"kept": "yes"})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: make_database(path.parent, version=LATEST + 1), "from a newer release"),
        (lambda path: query(path, "CREATE TABLE recipes (x)"), "not a Kings Corner database"),
        (lambda path: path.write_text("Not a database. " * 99), "damaged .*kings-corner restore"),
    ],
)
async def test_database_that_cannot_be_used_is_refused_untouched(tmp_path, make, cause):
    make(path := tmp_path / "kings.db")
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        await open_and_close(tmp_path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("inside", ["", "data"])
async def test_file_in_the_folders_way_is_named_with_the_cure(tmp_path, inside):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match=r"cannot write to .*file.*KINGS_DATA_DIR"):
        await open_and_close(tmp_path / "file" / inside)


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="permissions do not bind")
@pytest.mark.parametrize("name", ["", "kings.db"])
async def test_read_only_folder_or_database_is_refused(tmp_path, name):
    make_database(tmp_path)
    (tmp_path / name).chmod(0o500)
    with pytest.raises(StorageError, match="Permission denied"):
        await open_and_close(tmp_path)


async def test_second_process_is_refused_until_the_first_dies(tmp_path):
    with other_process(tmp_path) as first:
        assert first.stdout.readline() == "held\n"
        with pytest.raises(FolderInUse, match="another kings-corner process"):
            await open_and_close(tmp_path)
        first.kill()
    await open_and_close(tmp_path)


async def test_folder_is_held_until_its_last_database_closes(tmp_path):
    first, second = await open_database(tmp_path), await open_database(tmp_path)
    await first.close()
    _, refusal = other_process(tmp_path).communicate()
    await second.close()
    assert "FolderInUse" in refusal


async def test_closed_cancelled_and_failed_openings_all_free_the_folder(tmp_path):
    await open_and_close(tmp_path)
    cancelled = asyncio.create_task(open_database(tmp_path))
    await asyncio.sleep(0)
    cancelled.cancel()
    await asyncio.wait([cancelled])
    query(tmp_path / "kings.db", "PRAGMA user_version = 999")
    with pytest.raises(StorageError) as _kept_alive:
        await open_database(tmp_path)
    assert other_process(tmp_path).communicate() == ("held\n", "")


@pytest.mark.parametrize("name", ["kings.db", "incoming.db", "restoring.db.7.partial"])
async def test_first_start_that_was_killed_early_starts_and_tidies_up(tmp_path, name):
    (tmp_path / name).touch()
    await open_and_close(tmp_path)
    assert query(tmp_path / "kings.db", "PRAGMA user_version") == [(LATEST,)]
    assert {path.name for path in tmp_path.glob("*.db*")} == {"kings.db"}


async def test_emptied_database_is_refused_with_no_backup_until_it_is_deleted(tmp_path):
    await open_and_close(tmp_path)
    (tmp_path / "kings.db").write_bytes(b"")
    with pytest.raises(StorageError, match=r"is empty.*to start afresh, delete any kings\.db"):
        await open_and_close(tmp_path)
    (tmp_path / "kings.db").unlink()
    await open_and_close(tmp_path)


async def test_wal_file_of_an_emptied_database_is_left_untouched(tmp_path):
    (tmp_path / "kings.db").touch()
    (wal := tmp_path / "kings.db-wal").write_text("the last moves")
    with pytest.raises(StorageError, match="is empty"):
        await open_and_close(tmp_path)
    assert wal.read_text() == "the last moves"


async def test_every_connection_flushes_the_drives_own_cache(tmp_path, monkeypatch):
    flushes = []

    class Watched(sqlite3.Connection):
        def close(self):
            [(_, _, file), *_] = self.execute("PRAGMA database_list")
            if file:
                flushes.extend(on for (on,) in self.execute("PRAGMA fullfsync"))
            super().close()

    make_database(tmp_path, version=1)
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Watched))
    database = await open_database(tmp_path)
    await scrub(database)
    await database.close()
    restore_backup(tmp_path, list_backups(tmp_path)[0].path, 0)
    assert set(flushes) == {1}
