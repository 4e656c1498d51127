"""This copy's secret. It is in no database or backup, so their digests cannot be tested."""

import secrets
from pathlib import Path

from bot.storage.database import StorageError
from bot.storage.files import read_json, write_json

SECRET_FILE = "secret.json"


def load_secret(folder: Path) -> bytes:
    """Makes a new one if it is missing or damaged. It blocks."""
    path = folder / SECRET_FILE
    try:
        if not (secret := read_json(path, str)):
            write_json(path, secret := secrets.token_hex(32), mode=0o600)
    except OSError as error:
        raise StorageError(f"cannot use {path}: {error.strerror}") from error
    return secret.encode()
