"""Claim the data folder for this process and open its database, with the schema up to date."""

import asyncio
import logging
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from bot.storage.backups import BackupKind, backups_folder, list_backups, make_backup
from bot.storage.database import FILE_NAME, Database, StorageError
from bot.storage.files import SUFFIXES, delete_database, size_of
from bot.storage.ids import IDS_FILE, record_ids, skip_used_ids
from bot.storage.schema import check_sqlite, migrate, migrations, schema_version
from bot.storage.secret import load_secret

log = logging.getLogger(__name__)
_LOCK = "kings.lock"
INCOMING = "incoming.db"
"""Where a new or restored database is built, before it takes its place."""


class FolderInUse(StorageError):
    """Another process has claimed the data folder."""


async def open_database(folder: Path) -> Database:
    """Claim the folder until the database is closed. A failure is a `StorageError`."""
    check_sqlite()
    database = Database(folder / FILE_NAME)
    database.resources.enter_context(claim_folder(folder))
    preparing = asyncio.get_running_loop().run_in_executor(None, _prepare, folder)
    try:
        tables, database.secret = await asyncio.shield(preparing)
        await database.connect()
        await database.watch_ids(tables, partial(record_ids, folder))
    except BaseException:
        # A thread cannot be cancelled, so the claim has to last until it is done.
        await asyncio.gather(preparing, return_exceptions=True)
        await database.close()
        raise
    return database


@contextmanager
def claim_folder(folder: Path) -> Iterator[None]:
    """Keep other processes out. One process may claim twice; its exit releases the lock."""
    check_folder(folder)
    lock = FileLock(folder.resolve() / _LOCK, thread_local=False, is_singleton=True)
    with ExitStack() as claim:
        try:
            claim.enter_context(lock.acquire(blocking=False))
        except Timeout:
            raise FolderInUse(
                f"another kings-corner process is using {folder.absolute()}; "
                "stop it first, or give this one its own KINGS_DATA_DIR"
            ) from None
        except OSError as error:
            raise _unwritable(Path(lock.lock_file), error.strerror) from error
        yield


def check_folder(folder: Path) -> None:
    """Make the data folder if it is missing, and see that it and its files can be used."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(b"K")
    except FileExistsError as error:
        raise _unwritable(folder, "It is not a folder") from error
    except OSError as error:
        raise _unwritable(folder, error.strerror) from error
    for name in (_LOCK, *(f"{FILE_NAME}{suffix}" for suffix in SUFFIXES)):
        _check_file(folder / name, os.R_OK | os.W_OK)
    if (folder / _LOCK).is_symlink():
        raise _unwritable(folder / _LOCK, "It is a link")
    for path in folder.glob("*.json"):  # These are replaced, and never written to.
        _check_file(path, os.R_OK)


def _check_file(path: Path, access: int) -> None:
    # Do not open it to find out: closing a file that SQLite has open drops SQLite's locks on it.
    if path.is_dir():
        raise _unwritable(path, "It is a folder")
    if not os.access(path, access) and path.exists():
        raise _unwritable(path, "Permission denied")


def check_database(folder: Path) -> int:
    """The schema's version, or 0 before the first start. Refuses a database that has been lost."""
    path = folder / FILE_NAME
    if size_of(path) and (version := schema_version(path)):
        return version
    backups = list_backups(folder)
    emptied = path.exists() and (folder / IDS_FILE).exists()
    if not (backups or emptied or size_of(Path(f"{path}-wal"))):
        return 0
    checked = [backup.path.absolute() for backup in backups if backup.kind != BackupKind.REPLACED]
    restore = f"`kings-corner restore {checked[0] if checked else 'FILE'}`"
    move = f" and move {backups_folder(folder).absolute()} elsewhere" if backups else ""
    raise StorageError(
        f"{path.absolute()} is {'empty' if path.exists() else 'missing'}, but this folder has had "
        f"a database; put a backup in its place with {restore}, or, to start afresh, "
        f"delete any {FILE_NAME}* files{move}"
    )


async def rehearse_opening(folder: Path) -> None:
    """Open a new database on the folder's disk, which may lack locks, shared memory or room."""
    with tempfile.TemporaryDirectory(prefix="rehearsal-", dir=folder) as scratch:
        await (await open_database(Path(scratch))).close()


def delete_unfinished(folder: Path) -> None:
    """Delete what a killed first start or restore left behind. Claim the folder first."""
    for name in (INCOMING, "restoring.db"):  # The second is the name in release 1.0.0.
        for path in folder.glob(f"{name}*"):
            path.unlink()


def _unwritable(path: Path, cause: str | None) -> StorageError:
    return StorageError(
        f"cannot write to {path.absolute()} ({cause}); "
        "mend that, or set KINGS_DATA_DIR to a folder that this user can write"
    )


def _prepare(folder: Path) -> tuple[list[str], bytes]:
    """Make or upgrade the database. Returns the tables that give out ids, and the secret."""
    path, version, scripts = folder / FILE_NAME, check_database(folder), migrations()
    delete_unfinished(folder)
    if not version:
        (new := folder / INCOMING).touch(mode=0o600)  # Private, as it will hold everyone's cards.
        migrate(new, 0, scripts)
        delete_database(path)
        new.replace(path)
    elif version < len(scripts):
        backup = make_backup(folder, BackupKind.UPGRADE, time.time())
        log.info("Upgrading schema %d to %d, after a backup to %s", version, len(scripts), backup)
        migrate(path, version, scripts)
    return skip_used_ids(folder), load_secret(folder)
