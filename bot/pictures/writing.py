"""Text that differs from table to table, such as names. It is pieced from ready-drawn letters."""

import unicodedata
from functools import lru_cache

from PIL import Image

from bot.pictures.palette import Colour, indexed
from bot.pictures.sprites import Sprite
from bot.pictures.stencils import has_letter, letter_stencil

_MOST_SQUEEZE = 1.25
# Letters are set one by one from the left, which suits neither these scripts nor loose accents.
_RIGHT_TO_LEFT = ("R", "AL", "AN")
_NOT_LETTERS = ("M", "C")


def can_write(text: str) -> bool:
    return all(
        unicodedata.bidirectional(letter) not in _RIGHT_TO_LEFT
        and not unicodedata.category(letter).startswith(_NOT_LETTERS)
        and has_letter(letter)
        for letter in text
    )


def shortened(text: str, size: int, widest: int) -> str:
    """As much of it as stays legible when squeezed into `widest`."""
    room = widest * _MOST_SQUEEZE
    if _width(text, size) <= room:
        return text
    while text and _width(f"{text}…", size) > room:
        text = text[:-1]
    return f"{text.rstrip()}…"


def line_stencil(text: str, size: int, widest: int) -> Image.Image:
    letters = [letter_stencil(letter, size) for letter in shortened(text, size, widest) or " "]
    stencil = Image.new("L", (sum(letter.width for letter in letters), letters[0].height))
    x = 0
    for letter in letters:
        stencil.paste(letter, (x, 0))
        x += letter.width
    if stencil.width <= widest:
        return stencil
    return stencil.resize((widest, stencil.height), Image.Resampling.HAMMING)


@lru_cache(maxsize=1024)
def _line(text: str, size: int, widest: int, ink: Colour, ground: Colour) -> Sprite:
    stencil = line_stencil(text, size, widest)
    image = Image.new("RGB", stencil.size, ground)
    image.paste(ink, mask=stencil)
    return Sprite(indexed(image))


def write(
    picture: Image.Image,
    text: str,
    at: tuple[int, int],
    size: int,
    widest: int,
    colours: tuple[Colour, Colour],
    *,
    align: float = 0,
) -> None:
    """In an ink on a ground. `at` is its left end, its middle if `align` is 0.5, or its right."""
    line = _line(text, size, widest, *colours)
    line.put(picture, at[0] - round(line.image.width * align), at[1] - line.image.height // 2)


def _width(text: str, size: int) -> int:
    return sum(letter_stencil(letter, size).width for letter in text)
