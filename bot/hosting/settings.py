"""The bot's settings, from the environment or from `.env` in the working folder."""

import io
import os
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from dotenv.parser import parse_stream
from pydantic import BaseModel, ConfigDict, SecretStr, ValidationError, field_validator

from bot.textfiles import LineError, read_lines

ENV_FILE = Path(".env")
_FIELDS = {"DISCORD_TOKEN": "token", "KINGS_DATA_DIR": "data_dir", "KINGS_API_BASE": "api_base"}
# Other programs read these too. As in most of them, the lower-case name wins.
_PROXY_FIELDS = {name: name.lower() for name in ("HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY")}
_ALL_FIELDS = _FIELDS | _PROXY_FIELDS | {name: name for name in _PROXY_FIELDS.values()}
_LONGEST_LINE, _LONGEST_FILE = 10_000, 100_000
_PADDING = " \t\r\n\"'‘’“”"


class SettingsError(Exception):
    """A setting cannot be used. The message says where it is and why, and never its value."""


class Settings(BaseModel):
    """Built directly, it takes nothing from the environment: `load_settings` does that."""

    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    token: SecretStr | None = None
    data_dir: Path = Path("data")
    api_base: str | None = None
    https_proxy: SecretStr | None = None
    http_proxy: SecretStr | None = None
    no_proxy: str = ""

    @field_validator("token")
    @classmethod
    def _bare_token(cls, token: SecretStr | None) -> SecretStr | None:
        if token is None:
            return None
        bare = re.sub(r"(?i)^bot\s+", "", token.get_secret_value()).strip(_PADDING)
        if not re.fullmatch(r"[\w.+/=-]+", bare, re.ASCII):
            raise ValueError(
                "holds a space or a character that no token has; "
                "copy it again from the Bot page of the Developer Portal"
            )
        return SecretStr(bare)

    @field_validator("data_dir")
    @classmethod
    def _usable_path(cls, folder: Path) -> Path:
        try:
            os.fsencode(folder)
            return folder.expanduser()
        except UnicodeEncodeError:
            raise ValueError("has letters that this locale lacks; set LC_ALL=C.UTF-8") from None
        except RuntimeError:
            raise ValueError("starts with ~, but there is no such home folder") from None

    @field_validator("api_base")
    @classmethod
    def _web_address(cls, base: str | None) -> str | None:
        if base is not None and not _is_web_address(base):
            raise ValueError("must be a web address, such as http://127.0.0.1:3000/api/v10")
        return base and base.rstrip("/")


def load_settings() -> Settings:
    """The environment wins over `.env`. An empty value counts as none."""
    from_environment = [(name, os.environ.get(name, ""), name) for name in _ALL_FIELDS]
    values, places = {}, {}
    try:
        for name, padded, place in (*_from_file(), *from_environment):
            if value := padded.strip(_PADDING):
                values[_ALL_FIELDS[name]], places[_ALL_FIELDS[name]] = value, place
        return Settings.model_validate(values)
    except LineError as error:
        raise SettingsError(f"{ENV_FILE}, {error}") from None
    except OSError as error:
        raise SettingsError(f"cannot read {ENV_FILE}: {error.strerror}") from None
    except ValidationError as error:
        fault = error.errors()[0]
        cause = fault["msg"].removeprefix("Value error, ")
        raise SettingsError(f"{places[str(fault['loc'][0])]} {cause}") from None


def _from_file() -> Iterator[tuple[str, str, str]]:
    """Each of our settings in `.env`: its name, its value and where it stands."""
    if not ENV_FILE.exists() or ENV_FILE.is_dir():  # Some people call a virtual environment .env.
        return
    # The parser's time grows with the square of a run of spaces. No value has a run this long.
    text = re.sub(r"([^\S\n]{100})[^\S\n]+", r"\1", "\n".join(_lines()))
    # Backslashes are hidden from the parser, which would find a line break in "C:\new".
    for key, value, original, failed in parse_stream(io.StringIO(text.replace("\\", "\0"))):
        statement = original.string.strip()
        number = original.line + original.string.partition(statement or "\0")[0].count("\n")
        if key is None and not failed:
            continue
        if failed or key is None or value is None or not re.fullmatch(r"[\w.-]+", key):
            raise LineError(number, "expected NAME=value, with any quotes closed round the value")
        name = key.upper()
        if name in _ALL_FIELDS:
            if "\n" in value:
                raise LineError(number, f"the quote after {name}= is not closed on this line")
            yield name, value.replace("\0", "\\"), f"{ENV_FILE}, line {number}: {name}"
        elif name.startswith("KINGS_"):
            raise LineError(number, f"no such setting; the settings are {', '.join(_FIELDS)}")


def _lines() -> Iterator[str]:
    size = 0
    with ENV_FILE.open("rb") as stream:
        for number, line in read_lines(stream, _LONGEST_LINE):
            if (size := size + len(line) + 1) > _LONGEST_FILE:
                raise LineError(
                    number, f"the file is over the limit of {_LONGEST_FILE:,} characters"
                )
            yield line


def _is_web_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
        whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return False
    return bool(whole) and not re.search(r"[\s@?#]", text)
