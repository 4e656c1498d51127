"""Backups are whole, are kept for the stated time, and can be put back."""

import asyncio
import os
import shutil
from datetime import timedelta

import discord
import pytest

from bot.storage.backups import (
    BackupKind,
    backup_name,
    keep_daily_backup,
    list_backups,
    make_backup,
)
from bot.storage.database import StorageError
from bot.storage.ids import RESTORED
from bot.storage.notes import write_note
from bot.storage.opening import open_database
from bot.storage.restoring import restore_backup
from tests.support.databases import damage, make_database, notes_in, query

HOUR, DAY = 3600, 86400
MIDNIGHT = 20_000 * DAY


@pytest.fixture
async def database(tmp_path):
    database = await open_database(tmp_path)
    yield database
    await database.close()


async def write(database, **notes):
    async with database.transaction() as session:
        for key, value in notes.items():
            await write_note(session, key, value)


async def run_through(database, days):
    for day in days:
        await keep_daily_backup(database, MIDNIGHT + day * DAY)


def days_kept(folder, kind):
    return [(each.made_at - MIDNIGHT) // DAY for each in list_backups(folder) if each.kind == kind]


async def test_backup_is_one_file_with_what_is_committed_and_no_more(tmp_path, database):
    await write(database, committed="yes")
    async with database.transaction() as session:
        await write_note(session, "pending", "yes")
        backup = make_backup(tmp_path, BackupKind.MANUAL, MIDNIGHT)
    assert list(backup.parent.iterdir()) == [backup]
    assert query(backup, "PRAGMA journal_mode") == [("delete",)]
    assert notes_in(backup) == {"committed": "yes"}


async def test_backup_during_writes_never_splits_a_transaction(tmp_path, database):
    await write(database, a="0", filler="x" * 2_000_000, z="0")
    for second in range(3):
        copying = asyncio.create_task(
            asyncio.to_thread(make_backup, tmp_path, BackupKind.MANUAL, second)
        )
        count = 0
        while not copying.done():
            count += 1
            await write(database, a=f"{second}.{count}", z=f"{second}.{count}")
        notes = notes_in(copying.result())
        assert notes["a"] == notes["z"]


async def test_one_copy_is_made_a_day_and_seven_are_kept(tmp_path, database):
    for hour in range(0, 10 * 24, 8):
        await keep_daily_backup(database, MIDNIGHT + hour * HOUR)
    assert days_kept(tmp_path, BackupKind.DAILY) == [9, 8, 7, 6, 5, 4, 3]


async def test_a_daily_copy_that_is_under_way_is_finished_before_a_stop(tmp_path, database):
    chore = asyncio.create_task(keep_daily_backup(database, MIDNIGHT))
    await asyncio.sleep(0)
    chore.cancel()
    with pytest.raises(asyncio.CancelledError):
        await chore
    assert days_kept(tmp_path, BackupKind.DAILY) == [0]


async def test_manual_copies_never_crowd_out_the_daily_ones(tmp_path, database):
    await keep_daily_backup(database, MIDNIGHT)
    for second in range(1, 10):
        make_backup(tmp_path, BackupKind.MANUAL, MIDNIGHT + second)
    assert days_kept(tmp_path, BackupKind.MANUAL) == [0] * 7
    assert days_kept(tmp_path, BackupKind.DAILY) == [0]


async def test_no_copy_of_any_kind_outlives_fourteen_days(tmp_path, database):
    copies = [make_backup(tmp_path, kind, MIDNIGHT) for kind in BackupKind]
    await run_through(database, range(14))
    await keep_daily_backup(database, MIDNIGHT + 14 * DAY - 1)
    # The daily copy has gone already, as the eighth of its kind.
    copies.pop(0)
    assert all(copy.exists() for copy in copies)
    await keep_daily_backup(database, MIDNIGHT + 14 * DAY)
    assert not any(copy.exists() for copy in copies)


async def test_pruning_takes_leftovers_and_leaves_the_owners_files(tmp_path, database):
    await keep_daily_backup(database, MIDNIGHT)
    folder = tmp_path / "backups"
    old = backup_name(BackupKind.REPLACED, MIDNIGHT - 20 * DAY)
    own = {"mine.db", f"{old}.keep.db", "kings-20241399T000000Z-daily.db"}
    for name in (old, f"{old}-wal", f"{backup_name(BackupKind.DAILY, MIDNIGHT)}.1.partial", *own):
        (folder / name).touch()
    await keep_daily_backup(database, MIDNIGHT + HOUR)
    today = backup_name(BackupKind.DAILY, MIDNIGHT)
    assert {path.name for path in folder.iterdir()} == {today, *own}


async def test_clock_set_back_neither_stops_backups_nor_deletes_them(tmp_path, database):
    for day in (*range(100, 107), 0):
        await keep_daily_backup(database, MIDNIGHT + day * DAY)
    assert days_kept(tmp_path, BackupKind.DAILY) == [*range(106, 99, -1), 0]


@pytest.mark.parametrize("jump", [15, 4000, -15, -4000])
async def test_wrong_date_that_is_corrected_within_a_day_costs_no_copy(tmp_path, database, jump):
    await run_through(database, [0, 1, 2, 2 + jump, 2.9 + jump])
    assert set(days_kept(tmp_path, BackupKind.DAILY)) == {0, 1, 2, 2 + jump}
    await run_through(database, [3, 4])
    assert set(days_kept(tmp_path, BackupKind.DAILY)) >= {0, 1, 2, 3, 4}


async def test_after_a_long_stop_old_copies_last_one_more_day(tmp_path, database, caplog):
    await run_through(database, [0, 1, 30, 30.9])
    assert days_kept(tmp_path, BackupKind.DAILY) == [30, 1, 0]
    assert "The date has moved by +29 days" in caplog.text
    await run_through(database, [31])
    assert days_kept(tmp_path, BackupKind.DAILY) == [31, 30]


async def test_bot_that_is_seldom_run_still_expires_copies(tmp_path, database):
    await run_through(database, [0, 20, 40, 60])
    assert days_kept(tmp_path, BackupKind.DAILY) == [60, 40]


async def test_copy_dated_in_the_future_still_lasts_only_fourteen_days(tmp_path, database):
    await run_through(database, [0, 4000, *range(14)])
    assert 4000 in days_kept(tmp_path, BackupKind.DAILY)
    await run_through(database, [14])
    assert 4000 not in days_kept(tmp_path, BackupKind.DAILY)


def test_manual_backup_under_a_wrong_date_deletes_nothing(tmp_path):
    make_database(tmp_path)
    for day in (0, 15):
        make_backup(tmp_path, BackupKind.MANUAL, MIDNIGHT + day * DAY)
    assert days_kept(tmp_path, BackupKind.MANUAL) == [15, 0]


@pytest.mark.parametrize("left", [b"", b"S"])
def test_emptied_database_never_becomes_a_backup(tmp_path, left):
    make_database(tmp_path).write_bytes(left)
    with pytest.raises(StorageError, match="it is empty"):
        make_backup(tmp_path, BackupKind.DAILY, MIDNIGHT)
    assert list_backups(tmp_path) == []


async def test_damaged_database_is_logged_and_never_becomes_a_backup(tmp_path, caplog):
    path = make_database(tmp_path)
    make_backup(tmp_path, BackupKind.DAILY, MIDNIGHT - 14 * DAY)
    good = make_backup(tmp_path, BackupKind.DAILY, MIDNIGHT - DAY)
    damage(path)
    database = await open_database(tmp_path)
    await keep_daily_backup(database, MIDNIGHT)
    await database.close()
    assert "kings.db is damaged" in caplog.text
    assert list(good.parent.iterdir()) == [good]


async def test_restore_is_not_undone_by_the_wal_file_of_a_killed_bot(tmp_path, database):
    await write(database, score="backed up")
    backup = make_backup(tmp_path, BackupKind.MANUAL, MIDNIGHT)
    await write(database, score="only in the wal")
    (killed := tmp_path / "killed").mkdir()
    for name in ("kings.db", "kings.db-wal", "kings.db-shm"):
        shutil.copy(tmp_path / name, killed)

    replaced = restore_backup(killed, backup, MIDNIGHT)

    await (await open_database(killed)).close()
    assert notes_in(killed / "kings.db") == {"score": "backed up", RESTORED: ""}
    restore_backup(killed, replaced, MIDNIGHT + 1)
    assert notes_in(killed / "kings.db") == {"score": "only in the wal"}


def test_database_too_damaged_to_read_is_still_replaced_and_kept(tmp_path):
    path = make_database(tmp_path, score="backed up")
    backup = make_backup(tmp_path, BackupKind.DAILY, MIDNIGHT)
    path.write_text("Not a database.")
    assert restore_backup(tmp_path, backup, MIDNIGHT).read_text() == "Not a database."
    assert notes_in(path) == {"score": "backed up"}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (damage, "damaged"),
        (lambda path: path.write_bytes(b""), "empty"),
        (lambda path: query(path, "PRAGMA user_version = 999"), "newer release"),
    ],
)
def test_bad_backup_is_refused_and_changes_nothing(tmp_path, spoil, cause):
    path = make_database(tmp_path, score="current")
    spoil(backup := make_database(tmp_path / "elsewhere"))
    with pytest.raises(StorageError, match=cause):
        restore_backup(tmp_path, backup, MIDNIGHT)
    assert notes_in(path) == {"score": "current"}
    assert {each.name for each in tmp_path.iterdir()} <= {"kings.db", "kings.lock", "elsewhere"}


@pytest.mark.parametrize("damaged", [False, True])
async def test_restore_killed_at_any_step_leaves_a_whole_database_or_a_refusal(
    tmp_path, monkeypatch, damaged
):
    path = make_database(folder := tmp_path / "data", score="backed up")
    backup = make_backup(folder, BackupKind.DAILY, MIDNIGHT)
    query(path, "UPDATE notes SET value = 'current'")
    if damaged:
        path.write_text("Not a database.")
    moments = []

    def copy_folder_before(step):
        def copy_and_step(*arguments, **options):
            moments.append(shutil.copytree(folder, tmp_path / str(len(moments))))
            return step(*arguments, **options)

        return copy_and_step

    with monkeypatch.context() as patch:
        for name in ("rename", "replace", "unlink"):
            patch.setattr(os, name, copy_folder_before(getattr(os, name)))
        restore_backup(folder, backup, MIDNIGHT)

    outcomes = set()
    for killed in moments:
        try:
            await (await open_database(killed)).close()
            outcomes.add(notes_in(killed / "kings.db")["score"])
        except StorageError as error:
            assert "kings-corner restore" in str(error)
            outcomes.add("refused")
            restore_backup(killed, backup, MIDNIGHT + 1)
        assert not list(killed.glob("incoming*"))
    assert outcomes == {"refused" if damaged else "current", "backed up"}


@pytest.mark.parametrize("days", [15, -15])
async def test_running_bot_goes_on_backing_up_when_the_date_jumps(world, monkeypatch, days):
    await world.advance(1)
    [before] = list_backups(world.data_dir)
    utcnow = discord.utils.utcnow
    with monkeypatch.context() as patch:
        patch.setattr(discord.utils, "utcnow", lambda: utcnow() + timedelta(days=days))
        await world.advance(HOUR)
        after = list_backups(world.data_dir)
        assert before in after and len(after) == 2
        await world.advance(DAY)
    assert set(list_backups(world.data_dir)) - set(after)
