"""Smooth-edged stencils of lettering and boxes, and stamping colour through them."""

import io
from functools import cache, lru_cache
from importlib import resources

from PIL import Image, ImageDraw, ImageFont

from bot.pictures.palette import Colour

Point = tuple[float, float]

# Pillow keeps a copy of the font file for each size, so there is one size, scaled down.
_FONT_SIZE = 128
_CAPITAL_MIDDLE = 0.365
_OVERSAMPLE = 4


@cache
def _font() -> ImageFont.FreeTypeFont:
    file = resources.files("bot.pictures") / "fonts" / "DejaVuSans-Bold.ttf"
    return ImageFont.truetype(
        io.BytesIO(file.read_bytes()), _FONT_SIZE, layout_engine=ImageFont.Layout.BASIC
    )


def text_width(text: str, size: float) -> float:
    return _font().getlength(text) * size / _FONT_SIZE


@lru_cache(maxsize=4096)
def has_letter(letter: str) -> bool:
    """The font draws the same box for everything that it lacks."""
    return bytes(_font().getmask(letter)) != bytes(_font().getmask("\uffff"))


@lru_cache(maxsize=1024)
def letter_stencil(letter: str, size: int) -> Image.Image:
    """One letter with the space beside it, its capital's height centred from top to bottom."""
    large = Image.new("L", (max(1, round(_font().getlength(letter))), round(_FONT_SIZE * 1.25)))
    baseline = large.height / 2 + _FONT_SIZE * _CAPITAL_MIDDLE
    ImageDraw.Draw(large).text((0, baseline), letter, 255, _font(), anchor="ls")
    width, height = (max(1, round(side * size / _FONT_SIZE)) for side in large.size)
    return large.resize((width, height), Image.Resampling.HAMMING)


@lru_cache(maxsize=256)
def lettering(text: str, size: float, widest: float | None = None) -> Image.Image:
    """A line of text, its capitals centred from top to bottom, squeezed if over `widest`."""
    left, _, right, _ = _font().getbbox(text, anchor="ls")
    large = Image.new("L", (max(1, round(right - left)), round(_FONT_SIZE * 1.25)))
    baseline = large.height / 2 + _FONT_SIZE * _CAPITAL_MIDDLE
    ImageDraw.Draw(large).text((-left, baseline), text, 255, _font(), anchor="ls")
    width, height = (side * size / _FONT_SIZE for side in large.size)
    width = min(width, widest or width)
    return large.resize((max(1, round(width)), round(height)), Image.Resampling.HAMMING)


def box(width: int, height: int, radius: int) -> Image.Image:
    """A rectangle with round corners."""
    disc = _disc(radius)
    stencil = Image.new("L", (width, height), 255)
    for left, x in ((0, 0), (radius, width - radius)):
        for top, y in ((0, 0), (radius, height - radius)):
            stencil.paste(disc.crop((left, top, left + radius, top + radius)), (x, y))
    return stencil


def frame(width: int, height: int, radius: int, line: int) -> Image.Image:
    """The outline of a `box`."""
    stencil = box(width, height, radius)
    stencil.paste(0, (line, line), box(width - 2 * line, height - 2 * line, radius - line))
    return stencil


@lru_cache(maxsize=32)
def _disc(radius: int) -> Image.Image:
    side = 2 * radius * _OVERSAMPLE
    large = Image.new("L", (side, side))
    ImageDraw.Draw(large).ellipse((0, 0, side - 1, side - 1), 255)
    return large.reduce(_OVERSAMPLE)


def stamp(image: Image.Image, stencil: Image.Image, colour: Colour, centre: Point) -> None:
    """Paint through a stencil onto an RGB image."""
    x, y = centre
    image.paste(colour, (round(x - stencil.width / 2), round(y - stencil.height / 2)), stencil)
