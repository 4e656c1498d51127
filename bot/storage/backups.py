"""The backups folder: making a copy there, and how long each copy is kept."""

import asyncio
import logging
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from bot.storage.database import FILE_NAME, Database, StorageError
from bot.storage.dates import check_folder_date
from bot.storage.files import UNFINISHED, copy_database, delete_database, read_json, write_json

log = logging.getLogger(__name__)

KEPT_OF_EACH_KIND = 7
KEPT_DAYS = 14
_HOUR, _DAY = 3600, 86400
_AGES_FILE = "backup-ages.json"
_STAMP = "%Y%m%dT%H%M%SZ"


class BackupKind(StrEnum):
    """Why a copy was made. Each kind has its own limit, so others never push out daily ones."""

    DAILY = "daily"
    UPGRADE = "upgrade"
    MANUAL = "manual"
    REPLACED = "replaced"


@dataclass(frozen=True, slots=True)
class Backup:
    path: Path
    kind: BackupKind
    made_at: float


def backups_folder(folder: Path) -> Path:
    return folder / "backups"


def backup_name(kind: BackupKind, now: float) -> str:
    return f"kings-{datetime.fromtimestamp(now, UTC):{_STAMP}}-{kind}.db"


def list_backups(folder: Path) -> list[Backup]:
    """The data folder's backups, newest first."""
    return _find_copies(folder, ending="")


def make_backup(folder: Path, kind: BackupKind, now: float) -> Path:
    """Copy the data folder's database into its backups folder. It blocks."""
    target = backups_folder(folder) / backup_name(kind, now)
    try:
        target.parent.mkdir(mode=0o700, exist_ok=True)
        copy_database(folder / FILE_NAME, target)
        _delete_surplus(folder, now)
    except OSError as error:
        raise StorageError(f"cannot write to {target.parent}: {error.strerror}") from error
    return target


async def keep_daily_backup(database: Database, now: float) -> None:
    """Delete old copies, and make this UTC day's if it is missing. A failure is only logged."""
    copying = asyncio.create_task(asyncio.to_thread(_keep_daily, database.path.parent, now))
    try:
        await asyncio.shield(copying)
    except (StorageError, OSError) as error:
        log.error("The daily backup failed: %s", error)
    finally:  # A thread cannot be cancelled, and must not write once the folder's lock is let go.
        await asyncio.gather(copying, return_exceptions=True)


def _keep_daily(folder: Path, now: float) -> None:
    _delete_surplus(folder, now)
    _delete_expired(folder, now)  # First, so that the age limit holds while no copy can be made.
    midnight = now - now % _DAY
    dailies = (copy for copy in list_backups(folder) if copy.kind == BackupKind.DAILY)
    if not any(midnight <= copy.made_at <= now for copy in dailies):
        log.info("Backed up to %s", make_backup(folder, BackupKind.DAILY, now))
        _delete_expired(folder, now)  # Again, to start counting the new copy's age.


def _delete_surplus(folder: Path, now: float) -> None:
    """Keep the newest few of each kind. Files under other names are left alone."""
    seen: Counter[BackupKind] = Counter()
    for backup in list_backups(folder):
        if backup.made_at <= now:  # Copies dated in the future must not push out new ones.
            seen[backup.kind] += 1
            if seen[backup.kind] > KEPT_OF_EACH_KIND:
                delete_database(backup.path)
    for abandoned in _find_copies(folder, ending=f".*{UNFINISHED}.*"):
        if abs(now - abandoned.made_at) >= _HOUR:
            abandoned.path.unlink(missing_ok=True)


def _delete_expired(folder: Path, now: float) -> None:
    """A name may have a wrong date, so a copy's age also counts from when it was first seen."""
    backups = list_backups(folder)
    date = check_folder_date(folder, now, min(backups[0].made_at, now) if backups else now)
    before = read_json(folder / _AGES_FILE, dict[str, float]) or {}
    first_seen = {}
    for backup in backups:
        seen = min(before.get(backup.path.name, date.elapsed), date.elapsed)
        # While the date is in doubt, a copy is too old only if it is so by both dates.
        age = max(min(date.trusted, now) - backup.made_at, date.elapsed - seen)
        if age >= KEPT_DAYS * _DAY:
            delete_database(backup.path)
        else:
            first_seen[backup.path.name] = seen
    if first_seen != before:
        write_json(folder / _AGES_FILE, first_seen)


def _find_copies(folder: Path, ending: str) -> list[Backup]:
    found = []
    for path in sorted(backups_folder(folder).glob("kings-*"), reverse=True):
        if name := re.fullmatch(rf"kings-(\d{{8}}T\d{{6}}Z)-(\w+)\.db{ending}", path.name):
            # The name gives the age, as moving a folder to another machine resets files' times.
            with suppress(ValueError):
                found.append(
                    Backup(path, BackupKind(name[2]), datetime.fromisoformat(name[1]).timestamp())
                )
    return found
