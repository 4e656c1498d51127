"""Read a text file as people save it: in UTF-8, UTF-16 or ANSI, with any line ending."""

import locale
import re
import sys

from charset_normalizer import from_bytes

# Left to choose among all code pages, the library often misreads a lone accent.
_ANSI = locale.getencoding() if sys.platform == "win32" else "cp1252"
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", _ANSI]
_INVISIBLE = str.maketrans("\u00a0\u202f", "  ", "\ufeff\u200b\x1a")


class LineError(Exception):
    def __init__(self, number: int, cause: str) -> None:
        super().__init__(f"line {number}: {cause}")


def decode(saved: bytes) -> str:
    # Names and tokens are not prose: allow them to look odd, and even then prefer UTF-8.
    readings = from_bytes(saved, cp_isolation=_ENCODINGS, threshold=3)
    best = min(readings, key=lambda reading: reading.encoding != "utf_8", default="\0")
    text = visible(re.sub(r"\r\n?", "\n", str(best)))
    if "\0" in text:
        cause = "not text, or a mix of encodings; save the file as UTF-8"
        raise LineError(line_at(text, text.index("\0")), cause)
    return text


def visible(text: str) -> str:
    """Without the unseen characters that come along when text is copied."""
    return text.translate(_INVISIBLE)


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1
