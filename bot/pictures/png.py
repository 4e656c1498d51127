"""Encodes pictures in the shared palette, in strips, so that one that is unchanged can be reused.

Pillow's own encoder takes four times as long, and only takes a picture whole.
"""

import struct
import threading
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from bot.pictures.palette import PALETTE

try:  # ISA-L compresses five times as fast, but has wheels only for 64-bit processors.
    from isal import isal_zlib as zlib
except ImportError:
    import zlib  # type: ignore[no-redef]

_COMPRESSION = 1
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_ADLER_MODULUS = 65521


class Strip(NamedTuple):
    """Whole rows of a picture, compressed without reference to the rows above them."""

    width: int
    height: int
    chunk: bytes
    checksum: int
    """The Adler-32 of the rows."""


def png(image: Image.Image) -> bytes:
    return joined(strip(image))


def strip(image: Image.Image) -> Strip:
    return _compressed(image.size, _rows(image))


def joined(*strips: Strip) -> bytes:
    """The PNG of these strips, from top to bottom."""
    size = strips[0].width, sum(each.height for each in strips)
    parts = (
        b"\x89PNG\r\n\x1a\n",
        _chunk(b"IHDR", struct.pack(">IIBBBBB", *size, 8, 3, 0, 0, 0)),  # 8 bits, with a palette
        _BEFORE_STRIPS,
        *(each.chunk for each in strips),
        _chunk(b"IDAT", _LAST_BLOCK + _checksum(strips)),
        _chunk(b"IEND", b""),
    )
    return b"".join(parts)


class Background:
    """An image on which many strips are drawn, each straight into the rows of its PNG."""

    def __init__(self, image: Image.Image) -> None:
        self._size = image.size
        self._blank = _rows(image)
        # Pillow starts a byte in, after the first row's filter, and wants whole rows.
        buffer, stride = memoryview(bytearray(self._blank + b"\0")), image.width + 1
        self._rows = buffer[:-1]
        self._canvas = Image.frombuffer("P", image.size, buffer[1:], "raw", "P", stride, 1)  # type: ignore[arg-type]
        self._canvas.readonly = False  # Or Pillow would draw on a copy.
        self._in_use = threading.Lock()

    def strip(self, draw: Callable[[Image.Image], None]) -> Strip:
        with self._in_use:
            self._rows[:] = self._blank
            draw(self._canvas)
            return _compressed(self._size, self._rows)


def _rows(image: Image.Image) -> bytes:
    # Each row starts with its filter, 0 for none: a column from outside the image is all zeros.
    return image.crop((-1, 0, *image.size)).tobytes()


def _compressed(size: tuple[int, int], rows: bytes | memoryview) -> Strip:
    deflate = zlib.compressobj(_COMPRESSION, wbits=-zlib.MAX_WBITS)
    data = deflate.compress(rows) + deflate.flush(zlib.Z_SYNC_FLUSH)
    return Strip(*size, _chunk(b"IDAT", data), zlib.adler32(rows))


def _checksum(strips: tuple[Strip, ...]) -> bytes:
    """The Adler-32 of all their rows, as zlib's `adler32_combine` gives it, which Python lacks."""
    low, high = 1, 0
    for each in strips:
        high += (each.checksum >> 16) + (each.width + 1) * each.height * (low - 1)
        low += (each.checksum & 0xFFFF) - 1
    return struct.pack(">HH", high % _ADLER_MODULUS, low % _ADLER_MODULUS)


def _chunk(kind: bytes, data: bytes) -> bytes:
    body = kind + data
    return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))


_BEFORE_STRIPS = _chunk(b"PLTE", PALETTE) + _chunk(b"IDAT", _ZLIB_HEADER)
