"""Put the token into `.env`, and leave the rest of the file as it is."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.hosting.settings import ENV_FILE, SettingsError, statements


def save_token(token: str) -> None:
    """The file is then UTF-8, and only its owner can read it."""
    if ENV_FILE.is_dir():
        raise SettingsError(f"{ENV_FILE} is a folder; rename it, so that the token can go there")
    try:
        _replace_privately(ENV_FILE.resolve(), _with_token(token))
    except OSError as error:
        raise SettingsError(f"cannot write {ENV_FILE.absolute()}: {error.strerror}") from None


def _with_token(token: str) -> str:
    """It takes the place of the first old token, and any others go."""
    parts, new_line = [], f"DISCORD_TOKEN={token}\n"
    for key, _, (text, _), _ in statements():
        if key and key.upper() == "DISCORD_TOKEN":
            blank_lines = text.removesuffix(text.lstrip()).count("\n")
            text, new_line = "\n" * blank_lines + new_line, ""
        parts.append(text)
    kept = "".join(parts)
    return (kept.removesuffix("\n") + "\n" if kept else "") + new_line


def _replace_privately(path: Path, text: str) -> None:
    # Windows ignores a file's mode, but Python makes a temporary folder private there too,
    # and a file keeps the rights of the folder in which it was made.
    with TemporaryDirectory(prefix=f"{ENV_FILE}-", dir=path.parent) as folder:
        (new := Path(folder) / path.name).touch(0o600)
        with new.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if sys.platform != "win32" and path.exists():  # Under sudo, it stays the bot's user's.
            os.chown(new, path.stat().st_uid, -1)
        new.replace(path)
