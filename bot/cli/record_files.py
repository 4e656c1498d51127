"""Read the records in a file, whether each takes one line or is pretty-printed."""

import io
import json
import re
from collections.abc import Iterator
from typing import Any

from bot.engine.moves import NotationError
from bot.engine.records import Record, record_from_json
from bot.textfiles import LineError, read_lines

LONGEST_RECORD = 100_000
"""In characters. A file may hold any number of records, as only one is in memory at a time."""

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_FENCE = re.compile(r"\s*```\w*\s*")  # Left from copying a record out of a chat message.
_CUT_SHORT = "this record is cut short: its brackets never close"


def read_records(stream: io.BufferedReader) -> Iterator[Record]:
    """Each record in turn. Raises `LineError` at the first fault."""
    for start, text in _record_texts(stream):
        try:
            yield record_from_json(_decode(start, text))
        except NotationError as error:
            raise LineError(start + _lines_before(str(error), text), str(error)) from None


def _record_texts(stream: io.BufferedReader) -> Iterator[tuple[int, str]]:
    """Gather lines until their brackets close."""
    lines: list[str] = []
    start = depth = size = 0
    for number, line in read_lines(stream, LONGEST_RECORD):
        if lines and line.startswith('{"') and not lines[-1].rstrip().endswith((":", "[")):
            raise LineError(start, _CUT_SHORT)
        if not lines:
            if not line.strip() or _FENCE.fullmatch(line):
                continue
            if not line.lstrip().startswith("{"):
                raise LineError(number, "a record is a JSON object, so it starts with {")
            start, depth, size = number, 0, -1
        lines.append(line)
        if (size := size + len(line) + 1) > LONGEST_RECORD:
            raise LineError(start, f"longer than the limit of {LONGEST_RECORD:,} characters")
        bare = _STRING.sub("", line)
        depth += bare.count("{") - bare.count("}")
        if depth <= 0:
            yield start, "\n".join(lines)
            lines = []
    if lines:
        yield start, "\n".join(lines)


def _decode(start: int, text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_unique_keys)
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()):
            raise LineError(start, _CUT_SHORT) from None
        cause = f"not JSON at column {error.colno}: {error.msg.removesuffix(' at')}"
        raise LineError(start + error.lineno - 1, cause) from None
    except NotationError:
        raise
    except (RecursionError, ValueError):
        raise LineError(start, "nested too deeply, or with too long a number") from None


def _lines_before(fault: str, text: str) -> int:
    """How far into a pretty-printed record stands the key, card or move that a fault quotes."""
    quoted = re.search(r"""(['"])(.+?)\1""", fault)
    found = quoted and re.search(rf'[" :]{re.escape(quoted[2])}[" ]', text)
    return text.count("\n", 0, found.start()) if found else 0


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise NotationError(f"{key!r} is given twice")
        data[key] = value
    return data
