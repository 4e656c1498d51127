"""Looks sentences up in the catalogue of whoever is reading.

The router and the publisher set the reader's language around each piece of work, so text is never
given one. Write whole sentences with named fields: `_("{name} went out.", name=name)`.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, lru_cache, wraps
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from babel import Locale, dates, lists, numbers
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

CATALOGUES = Path(__file__).with_name("locale")
Arguments = ParamSpec("Arguments")
Written = TypeVar("Written")


@dataclass(frozen=True, slots=True)
class Language:
    code: str
    """The name of its catalogue, such as `pt_BR`."""
    sentences: NullTranslations
    formats: Locale
    """How it writes lists, dates and numbers."""


ENGLISH = Language("en", NullTranslations(), Locale("en", "GB"))
_reader = ContextVar("language", default=ENGLISH)


def catalogue_files() -> dict[str, Path]:
    """By the code of each language."""
    return {file.stem: file for file in sorted(CATALOGUES.glob("*.po"))}


@cache
def language_for(locale: str | None) -> Language:
    """The language for a Discord locale such as `es-419`. With no catalogue, it is English."""
    code = (locale or "").replace("-", "_")
    files = catalogue_files()
    file = files.get(code) or files.get(code.partition("_")[0])
    return ENGLISH if file is None else _compile(file.stem, file.read_bytes())


@cache
def _compile(code: str, catalogue: bytes) -> Language:
    """Compiled on first use, so that a checkout needs no build step."""
    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO(catalogue)))
    compiled.seek(0)
    return Language(code, GNUTranslations(compiled), Locale.parse(code))


def language_names() -> dict[str, str]:
    """English and each language that has a catalogue, by code, each named in itself."""
    codes = (ENGLISH.code, *catalogue_files())
    names = {code: Locale.parse(code).display_name or code for code in codes}
    return {code: name[0].upper() + name[1:] for code, name in names.items()}


def current_language() -> Language:
    return _reader.get()


@contextmanager
def use_language(locale: str | None) -> Iterator[None]:
    token = _reader.set(language_for(locale))
    try:
        yield
    finally:
        _reader.reset(token)


def cached_by_language(write: Callable[Arguments, Written]) -> Callable[Arguments, Written]:
    """For words that depend only on hashable arguments, and that page after page asks for."""

    @lru_cache(maxsize=1024)
    def written(_code: str, *arguments: Any, **keywords: Any) -> Written:
        return write(*arguments, **keywords)

    @wraps(write)
    def for_reader(*arguments: Any, **keywords: Any) -> Written:
        return written(_reader.get().code, *arguments, **keywords)

    return for_reader


def _(english: str, /, **fields: object) -> str:
    return _reader.get().sentences.gettext(english).format(**fields)


def ngettext(singular: str, plural: str, count: int, /, **fields: object) -> str:
    """`count` picks the form, and fills the field `{count}`."""
    return _reader.get().sentences.ngettext(singular, plural, count).format(count=count, **fields)


def pgettext(context: str, english: str, /, **fields: object) -> str:
    """For English that reads alike in two places where other languages may not."""
    return _reader.get().sentences.pgettext(context, english).format(**fields)


@dataclass(frozen=True, slots=True)
class Phrase:
    """A sentence for a module-level table. It is looked up when it is called."""

    english: str

    def __call__(self, **fields: object) -> str:
        return _(self.english, **fields)


def join_and(items: Iterable[str]) -> str:
    return lists.format_list(list(items), "standard", _reader.get().formats)


def join_or(items: Iterable[str]) -> str:
    return lists.format_list(list(items), "or", _reader.get().formats)


def format_day(unix_time: float) -> str:
    return dates.format_date(datetime.fromtimestamp(unix_time, UTC), locale=_reader.get().formats)


def format_tenths(number: float) -> str:
    return numbers.format_decimal(number, "0.0", _reader.get().formats)


def format_percent(share: float) -> str:
    return numbers.format_percent(share, locale=_reader.get().formats)
