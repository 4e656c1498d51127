"""Stencils of the suits, crowns and signs, each drawn on a square of 100 by 100."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from PIL import Image, ImageDraw

from bot.pictures.stencils import Point

_SCALE = 3
_CURVE_STEPS = 16


@dataclass(frozen=True, slots=True)
class Emblem:
    """Outlines, and discs as (x, y, radius). A mirrored emblem gives only its left half."""

    outlines: tuple[tuple[Point, ...], ...]
    discs: tuple[tuple[float, float, float], ...] = ()
    mirrored: bool = True


def curve(*points: Point) -> tuple[Point, ...]:
    """The Bézier curve with these control points."""

    def at(share: float) -> Point:
        line = [complex(*point) for point in points]
        while len(line) > 1:
            line = [a + (b - a) * share for a, b in pairwise(line)]
        return line[0].real, line[0].imag

    return tuple(at(step / _CURVE_STEPS) for step in range(_CURVE_STEPS + 1))


_STEM = (*curve((47, 50), (47, 85), (42, 93), (31, 100)), (50, 100), (50, 50))
_HEART = curve((50, 24), (42, -4), (2, -2), (2, 32)) + curve((2, 32), (2, 58), (36, 74), (50, 98))
_BLADE = curve((50, 0), (38, 22), (6, 36), (6, 60)) + curve((6, 60), (6, 84), (40, 88), (50, 64))
_BAND = ((14, 76), (50, 76), (50, 88), (14, 88))

PIPS = {
    "S": Emblem((_BLADE, _STEM)),
    "H": Emblem((_HEART,)),
    "D": Emblem((curve((50, 0), (33, 28), (9, 50)) + curve((9, 50), (33, 72), (50, 100)),)),
    "C": Emblem((_STEM,), ((50, 21, 21), (21, 61, 21), (50, 52, 13))),
}
CROWN = Emblem(
    (((14, 70), (6, 30), (32, 50), (50, 16), (50, 70)), _BAND), ((7, 28, 7), (50, 16, 8))
)
_LOW_HORN = (
    *curve((26, 80), (28, 56), (16, 48), (8, 62)),
    *curve((8, 62), (-2, 22), (50, 20), (50, 80)),
)
_HIGH_HORN = (
    *curve((38, 60), (30, 14), (56, -2), (76, 14)),
    *curve((76, 14), (56, 14), (60, 40), (62, 60)),
)
HAT = Emblem(
    (
        _LOW_HORN,
        tuple((100 - x, y) for x, y in _LOW_HORN),
        _HIGH_HORN,
        ((38, 56), (62, 56), (62, 80), (38, 80)),
        ((22, 84), (78, 84), (78, 95), (22, 95)),
    ),
    ((8, 68, 8), (92, 68, 8), (80, 17, 8)),
    mirrored=False,
)
PLUS = Emblem((((0, 40), (40, 40), (40, 0), (50, 0), (50, 100), (40, 100), (40, 60), (0, 60)),))
ARROW = Emblem(
    (((0, 37), (52, 37), (52, 10), (100, 50), (52, 90), (52, 63), (0, 63)),), mirrored=False
)
STAR = Emblem(
    (
        tuple(
            (50 + reach * math.sin(tip * math.pi / 5), 53 - reach * math.cos(tip * math.pi / 5))
            for tip, reach in enumerate((52, 23) * 5)
        ),
    )
)
BANG = Emblem((((38, 0), (50, 0), (50, 64), (42, 64)),), ((50, 87, 13),))
POINTER = Emblem((((0, 22), (50, 22), (50, 78)),))
DIAMOND = Emblem((((50, 0), (0, 50), (50, 100)),))
SQUARE = Emblem((((10, 10), (50, 10), (50, 90), (10, 90)),))
DISC = Emblem((), ((50, 50, 45),))


@lru_cache(maxsize=128)
def emblem(shape: Emblem, size: int) -> Image.Image:
    large = Image.new("L", (100 * _SCALE, 100 * _SCALE))
    pen = ImageDraw.Draw(large)
    for outline in shape.outlines:
        pen.polygon([(x * _SCALE, y * _SCALE) for x, y in outline], 255)
    for x, y, radius in shape.discs:
        pen.circle((x * _SCALE, y * _SCALE), radius * _SCALE, 255)
    if shape.mirrored:
        large.paste(255, mask=large.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
    return large.resize((size, size), Image.Resampling.HAMMING)
