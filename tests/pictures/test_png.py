"""PNGs that are joined from strips."""

import io
import random
import struct
import zlib

import pytest
from PIL import Image

from bot.pictures import png
from bot.pictures.palette import indexed


def noise(width, height):
    pixels = random.Random(height).randbytes(width * height * 3)
    return indexed(Image.frombytes("RGB", (width, height), pixels))


def image_data(file):
    at, data = 8, b""
    while at < len(file):
        length, kind = struct.unpack_from(">I4s", file, at)
        data += file[at + 8 : at + 8 + length] if kind == b"IDAT" else b""
        at += length + 12
    return data


@pytest.mark.parametrize("compressor", [png.zlib, zlib])
@pytest.mark.parametrize("heights", [[23], [1, 300, 2, 90]])
def test_a_png_holds_exactly_its_strips_with_either_compressor(compressor, heights, monkeypatch):
    monkeypatch.setattr(png, "zlib", compressor)
    parts = [noise(370, height) for height in heights]
    file = png.joined(*map(png.strip, parts))
    Image.open(io.BytesIO(file)).verify()
    read = Image.open(io.BytesIO(file)).convert("RGB")
    assert read.size == (370, sum(heights))
    assert read.tobytes() == b"".join(part.convert("RGB").tobytes() for part in parts)
    # Pillow stops at the last row, but a browser also wants the stream's end and its checksum.
    assert len(zlib.decompress(image_data(file))) == 371 * sum(heights)


def test_a_background_keeps_nothing_of_what_was_drawn_on_it():
    image = noise(40, 20)
    background = png.Background(image)
    drawn = background.strip(lambda picture: picture.paste(7, (0, 0, 40, 20)))
    assert drawn == png.strip(Image.new("P", (40, 20), 7))
    assert background.strip(lambda _: None) == png.strip(image)
