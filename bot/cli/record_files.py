"""Read the records in a file, whether each takes one line or is pretty-printed."""

import json
import re
from collections.abc import Iterator
from typing import Any

from bot.engine.moves import NotationError
from bot.engine.records import Record, record_from_json
from bot.textfiles import LineError, decode, line_at

LONGEST_RECORD = 100_000
_FENCE = re.compile(r"(?m)^[ \t]*```\w*[ \t]*$")  # Left from copying out of a chat message.
_VISIBLE = re.compile(r"\S")
_END_OR_NEXT_RECORD = re.compile(r'(?m)\s*(\Z|^\{")')


def read_records(saved: bytes) -> Iterator[Record]:
    """Each record in turn. Raises `LineError` at the first fault."""
    text, end = _FENCE.sub("", decode(saved)) + "\n", 0
    decoder = json.JSONDecoder(object_pairs_hook=_unique_keys)
    while first := _VISIBLE.search(text, end):
        start = first.start()
        try:
            if first[0] != "{":
                raise NotationError("a record is a JSON object, so it starts with {")
            data, end = decoder.raw_decode(text, start)
            if end - start > LONGEST_RECORD:
                raise NotationError(f"longer than the limit of {LONGEST_RECORD:,} characters")
            yield record_from_json(data)
        except NotationError as error:
            place = start + _find_quoted(str(error), text[start:end])
            raise LineError(line_at(text, place), str(error)) from None
        except (RecursionError, ValueError) as error:
            raise _not_json(error, text, start) from None


def _not_json(error: Exception, text: str, start: int) -> LineError:
    if not isinstance(error, json.JSONDecodeError):
        return LineError(line_at(text, start), "nested too deeply, or with too long a number")
    if _END_OR_NEXT_RECORD.match(text, error.pos):
        return LineError(line_at(text, start), "this record is cut short: its brackets never close")
    cause = error.msg.removesuffix(" at")
    return LineError(error.lineno, f"not JSON at column {error.colno}: {cause}")


def _find_quoted(fault: str, record: str) -> int:
    """How far into a pretty-printed record stands the key, card or move that a fault quotes."""
    quoted = re.search(r"""(['"])(.+?)\1""", fault)
    found = quoted and re.search(rf'[" :]{re.escape(quoted[2])}[" ]', record)
    return found.start() if found else 0


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise NotationError(f"{key!r} is given twice")
        data[key] = value
    return data
