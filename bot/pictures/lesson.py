"""The game in four panels, for someone who has never played."""

import textwrap
from collections.abc import Callable, Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.engine.moves import Pile, parse_card
from bot.pictures.emblems import ARROW, curve, emblem
from bot.pictures.faces import face
from bot.pictures.layout import CARD
from bot.pictures.palette import FELT, GOLD, MINT, NIGHT, WHITE, indexed
from bot.pictures.piles import draw_space
from bot.pictures.png import png
from bot.pictures.sprites import Size, underlay
from bot.pictures.stencils import box, lettering, stamp, text_width

_PANEL = Size(388, 288)
_GAP = 8
_CARDS_TOP = 32
_CAPTION = Size(364, 92)
_SMALL = Size(78, 112)


def lesson_png(captions: Sequence[str]) -> bytes:
    """Four captions: building down, Kings in corners, moving a pile, filling an empty side."""
    if len(captions) != len(_SCENES):
        raise ValueError(f"the lesson takes {len(_SCENES)} captions, not {len(captions)}")
    return _lesson(tuple(captions))


@lru_cache(maxsize=4)
def _lesson(captions: tuple[str, ...]) -> bytes:
    across, down = _PANEL.width + _GAP, _PANEL.height + _GAP
    picture = indexed(Image.new("RGB", (2 * across + _GAP, 2 * down + _GAP), NIGHT))
    for index, (caption, scene) in enumerate(zip(captions, _SCENES, strict=True)):
        panel = _panel(caption)
        scene(panel)
        picture.paste(panel, (_GAP + index % 2 * across, _GAP + index // 2 * down))
    return png(picture)


def _panel(caption: str) -> Image.Image:
    image = Image.new("RGB", _PANEL, NIGHT)
    stamp(image, box(*_PANEL, 20), FELT, _PANEL.centre)
    lines, size = _fit(caption)
    middle = _PANEL.height - _CAPTION.height / 2 - 10
    for row, line in enumerate(lines):
        y = middle + (row - (len(lines) - 1) / 2) * size * 1.2
        stamp(image, lettering(line, size, _CAPTION.width), WHITE, (_PANEL.width / 2, y))
    return indexed(image)


def _fit(caption: str) -> tuple[list[str], int]:
    """The caption in the fewest and evenest lines, at the largest size that has room."""
    for size in range(27, 11, -1):
        for rows in range(1, int(_CAPTION.height / (size * 1.2)) + 1):
            wraps = (
                textwrap.wrap(caption, letters, break_long_words=False)
                for letters in range(1, len(caption) + 2)
            )
            lines = next(lines for lines in wraps if len(lines) <= rows)
            if all(text_width(line, size) <= _CAPTION.width for line in lines):
                return lines, size
    raise ValueError(f"the caption {caption!r} is too long for its panel")


def _build_down(panel: Image.Image) -> None:
    _fan(panel, "9S 8H 7C 6D", 32, CARD, 72)


def _open_a_corner(panel: Image.Image) -> None:
    _fan(panel, "KH", 36, CARD, 0)
    _lay(panel, emblem(ARROW, 56), 166, _CARDS_TOP + 44)
    draw_space(panel, 298, _CARDS_TOP, corner=True)


def _move_a_pile(panel: Image.Image) -> None:
    """The arrow runs from the base of one pile to the top of the other: those two must fit."""
    _fan(panel, "8D 7S 6H", 20, _SMALL, 50, lit=True)
    _fan(panel, "TH 9C", 240, _SMALL, 50)
    arch = Image.new("L", (2 * 310, 2 * 52))
    pen = ImageDraw.Draw(arch)
    pen.line(curve((14, 100), (30, -6), (520, -6), (570, 64)), 255, 14, joint="curve")
    pen.polygon(((596, 102), (540, 80), (588, 42)), 255)
    _lay(panel, arch.reduce(2), 36, 6)


def _fill_a_side(panel: Image.Image) -> None:
    _fan(panel, "4C", 36, CARD, 0)
    _lay(panel, emblem(ARROW, 56), 166, _CARDS_TOP + 44)
    draw_space(panel, 298, _CARDS_TOP, corner=False)


_SCENES: tuple[Callable[[Image.Image], None], ...] = (
    _build_down,
    _open_a_corner,
    _move_a_pile,
    _fill_a_side,
)


def _fan(
    panel: Image.Image, notation: str, x: int, size: Size, step: int, *, lit: bool = False
) -> None:
    cards: Pile = tuple(map(parse_card, notation.split()))
    y = _CARDS_TOP + CARD.height - size.height
    extent = Size(size.width + step * (len(cards) - 1), size.height)
    underlay(extent, FELT, MINT if lit else None).put(panel, x, y)
    for index, card in enumerate(cards):
        face(card, size, None if card == cards[-1] else step).put(panel, x + index * step, y)


def _lay(panel: Image.Image, arrow: Image.Image, x: int, y: int) -> None:
    image = Image.new("RGB", arrow.size, FELT)
    image.paste(GOLD, mask=arrow)
    panel.paste(indexed(image), (x, y))
