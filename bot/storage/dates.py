"""The date by which things expire, which a briefly wrong system clock does not move."""

import logging
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from bot.storage.database import Session
from bot.storage.files import read_json, write_json
from bot.storage.notes import read_note, write_note

log = logging.getLogger(__name__)

_FILE_NAME, _NOTE = "dates.json", "date check"
_DAY = 86400


class DateCheck(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    clock: float
    """What the system clock said."""
    trusted: float
    """The same, unless it has jumped: then the time that it would be without the jump."""
    elapsed: float = 0
    """It rises with the system clock, leaving out every jump, and so every long stop too."""
    jumped_to: float | None = None

    @classmethod
    def first(cls, now: float) -> "DateCheck":
        return cls(clock=now, trusted=now, elapsed=now)

    def then(self, now: float) -> "DateCheck":
        """The next check, which must come at least daily.

        A step of over a day may be a wrong date or a long stop, and nothing here can tell which.
        So the new date is trusted only once it has itself moved on by a day, which gives the host
        time to correct it.
        """
        step = 0 if abs(now - self.clock) > _DAY else now - self.clock
        trusted, jumped_to = self.trusted + step, self.jumped_to
        if abs(now - trusted) > _DAY and jumped_to is not None and now - jumped_to >= _DAY:
            trusted, jumped_to = self.clock + step, None
        if abs(now - trusted) <= _DAY:
            trusted, jumped_to = now, None
        elif jumped_to is None or now < jumped_to:
            jumped_to = now
        elapsed = self.elapsed + max(step, 0)
        return DateCheck(clock=now, trusted=trusted, elapsed=elapsed, jumped_to=jumped_to)


async def check_database_date(session: Session, now: float) -> DateCheck:
    """The database keeps its own last check, which a restore takes back along with its rows."""
    check = await _next_check(session, now)
    await write_note(session, _NOTE, check.model_dump_json())
    return check


async def date_has_jumped(session: Session, now: float) -> bool:
    """Since the database was last in use. It stores nothing."""
    return (await _next_check(session, now)).jumped_to is not None


async def _next_check(session: Session, now: float) -> DateCheck:
    stored = await read_note(session, _NOTE)
    return (DateCheck.model_validate_json(stored) if stored else DateCheck.first(now)).then(now)


def check_folder_date(folder: Path, now: float, last_known: float) -> DateCheck:
    """For the backups. It blocks. A folder that was never checked starts from `last_known`."""
    last = read_json(folder / _FILE_NAME, DateCheck) or DateCheck.first(last_known)
    check = last.then(now)
    if check.jumped_to not in (None, last.jumped_to):
        log.warning(
            "The date has moved by %+.0f days since the last check. If it is wrong, correct it: "
            "in a day, backups will expire by it",
            (now - check.trusted) / _DAY,
        )
    try:
        write_json(folder / _FILE_NAME, check)
    except OSError as error:  # On a full disk, things must still expire.
        log.warning("Cannot write %s: %s", folder / _FILE_NAME, error.strerror)
    return check
