"""The bot's settings, from the environment or from `.env` in the working folder."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from dotenv.parser import Binding, parse_stream
from pydantic import AfterValidator, BaseModel, BeforeValidator, SecretStr, ValidationError
from yarl import URL

from bot.textfiles import LineError, decode, visible

ENV_FILE = Path(".env")
MISNAMED_ENV_FILE = Path(".env.txt")  # Notepad adds the ending, and Windows hides it.
_OURS = {
    "DISCORD_TOKEN": "token",
    "KINGS_DATA_DIR": "data_dir",
    "KINGS_API_BASE": "api_base",
    "KINGS_PRIVACY_URL": "privacy_url",
    "KINGS_REQUESTS_PER_SECOND": "requests_per_second",
}
# Other programs read these too. As in most of them, the lower-case name wins.
_PROXY_NAMES = ("HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY", "https_proxy", "http_proxy", "no_proxy")
_FIELDS = _OURS | {name: name.lower() for name in _PROXY_NAMES}
_LONGEST_LINK = 200
_PADDING = " \t\r\n\"'‘’“”"


class SettingsError(Exception):
    """A setting cannot be used. The message says where it is and why, and never its value."""


def bare_token(pasted: str) -> str:
    """Raises `ValueError`, whose message lacks its subject."""
    bare = re.sub(r"(?i)^bot\s+", "", visible(pasted).strip(_PADDING)).strip(_PADDING)
    if not re.fullmatch(r"[\w.+/=-]+", bare, re.ASCII):
        cure = "copy it again from the Bot page of the Developer Portal"
        raise ValueError(f"holds a space or a character that no token has; {cure}")
    return bare


def _bare_token(token: SecretStr) -> SecretStr:
    return SecretStr(bare_token(token.get_secret_value()))


def _usable_folder(folder: Path) -> Path:
    try:
        os.fsencode(folder)
        return folder.expanduser()
    except UnicodeEncodeError:
        raise ValueError("has letters that this locale lacks; set LC_ALL=C.UTF-8") from None
    except RuntimeError:
        raise ValueError("starts with ~, but there is no such home folder") from None


def _web_address(text: str) -> str:
    with suppress(ValueError):
        if re.fullmatch(r"(?i)https?://[^\s@?#]+", text) and URL(text).host and URL(text).port:
            return text.rstrip("/")
    raise ValueError("must be a web address, such as http://127.0.0.1:3000/api/v10")


def _link(text: str) -> str:
    if len(text) > _LONGEST_LINK:
        raise ValueError(f"must have at most {_LONGEST_LINK} characters")
    if not re.fullmatch(r"(?i)https?://[\w-]+(\.[\w-]+)+(:\d+)?([/?#][^\s<>]*)?", text):
        raise ValueError("must be a web address, such as https://example.org/privacy")
    return text


def _rate(value: object) -> object:
    if not re.fullmatch(r"[1-9][0-9]{0,3}", str(value)):
        raise ValueError("must be a whole number from 1 to 9999")
    return value


class Settings(BaseModel, frozen=True, extra="forbid", hide_input_in_errors=True):
    """Built directly, it takes nothing from the environment: `load_settings` does that."""

    token: Annotated[SecretStr, AfterValidator(_bare_token)] | None = None
    data_dir: Annotated[Path, AfterValidator(_usable_folder)] = Path("data")
    api_base: Annotated[str, AfterValidator(_web_address)] | None = None
    privacy_url: Annotated[str, AfterValidator(_link)] | None = None
    requests_per_second: Annotated[int, BeforeValidator(_rate)] | None = None
    https_proxy: SecretStr | None = None
    http_proxy: SecretStr | None = None
    no_proxy: str = ""


def load_settings(*, with_token: bool = True) -> Settings:
    """The environment wins over `.env`. An empty value counts as none."""
    environment = [(name, from_environment(name), name) for name in _FIELDS]
    values, places = {}, {}
    try:
        for name, padded, place in (*_from_file(), *environment):
            if (value := padded.strip(_PADDING)) and (with_token or name != "DISCORD_TOKEN"):
                values[_FIELDS[name]], places[_FIELDS[name]] = value, place
        return Settings.model_validate(values)
    except LineError as error:
        raise SettingsError(f"{ENV_FILE}, {error}") from None
    except OSError as error:
        raise SettingsError(f"cannot read {ENV_FILE}: {error.strerror}") from None
    except ValidationError as error:
        fault = error.errors()[0]
        cause = fault["msg"].removeprefix("Value error, ")
        raise SettingsError(f"{places[str(fault['loc'][0])]} {cause}") from None


def from_environment(name: str) -> str:
    return os.environ.get(name, "").strip(_PADDING)


def statements() -> Iterator[Binding]:
    """All of `.env`, comments included."""
    if not ENV_FILE.exists() or ENV_FILE.is_dir():  # Some people call a virtual environment .env.
        return
    # Backslashes are hidden from the parser, which would find a line break in "C:\new".
    text = decode(ENV_FILE.read_bytes()).replace("\\", "\0")
    for key, value, original, failed in parse_stream(io.StringIO(text)):
        written = original._replace(string=original.string.replace("\0", "\\"))
        yield Binding(key, value and value.replace("\0", "\\"), written, failed)


def _from_file() -> Iterator[tuple[str, str, str]]:
    """Each of our settings in `.env`: its name, its value and where it stands."""
    for key, value, (statement, first_line), failed in statements():
        number = first_line + statement.removesuffix(statement.lstrip()).count("\n")
        if key is None and not failed:
            continue
        if key is None or value is None or not re.fullmatch(r"[\w.-]+", key, re.ASCII):
            raise LineError(number, "expected NAME=value, with any quotes closed round the value")
        if (name := key.upper()) in _FIELDS:
            if "\n" in value:
                raise LineError(number, f"the quote after {name}= is not closed on this line")
            yield name, value, f"{ENV_FILE}, line {number}: {name}"
        elif name.startswith("KINGS_"):
            raise LineError(number, f"no such setting; the settings are {', '.join(_OURS)}")
