"""Stencils of the suits, crowns and signs, each drawn on a square of 100 by 100."""

from dataclasses import dataclass
from functools import lru_cache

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


def _curve(*points: Point) -> tuple[Point, ...]:
    """The Bézier curve with these control points."""

    def at(share: float) -> Point:
        line = [complex(*point) for point in points]
        while len(line) > 1:
            line = [a + (b - a) * share for a, b in zip(line, line[1:], strict=False)]
        return line[0].real, line[0].imag

    return tuple(at(step / _CURVE_STEPS) for step in range(_CURVE_STEPS + 1))


_STEM = (*_curve((47, 50), (47, 85), (42, 93), (31, 100)), (50, 100), (50, 50))
_HEART = _curve((50, 24), (42, -4), (2, -2), (2, 32)) + _curve((2, 32), (2, 58), (36, 74), (50, 98))
_BLADE = _curve((50, 0), (38, 22), (6, 36), (6, 60)) + _curve((6, 60), (6, 84), (40, 88), (50, 64))
_BAND = ((14, 76), (50, 76), (50, 88), (14, 88))

PIPS = {
    "S": Emblem((_BLADE, _STEM)),
    "H": Emblem((_HEART,)),
    "D": Emblem((_curve((50, 0), (33, 28), (9, 50)) + _curve((9, 50), (33, 72), (50, 100)),)),
    "C": Emblem((_STEM,), ((50, 21, 21), (21, 61, 21), (50, 52, 13))),
}
CROWN = Emblem(
    (((14, 70), (6, 30), (32, 50), (50, 16), (50, 70)), _BAND), ((7, 28, 7), (50, 16, 8))
)
HAT = Emblem(
    (
        (
            *_curve((18, 74), (24, 46), (14, 40), (7, 52)),
            *_curve((7, 52), (4, 18), (42, 24), (50, 74)),
        ),
        (*_curve((34, 74), (32, 30), (50, 10)), (50, 74)),
        ((16, 79), (50, 79), (50, 91), (16, 91)),
    ),
    ((8, 58, 8), (50, 10, 8)),
)
PLUS = Emblem((((0, 40), (40, 40), (40, 0), (50, 0), (50, 100), (40, 100), (40, 60), (0, 60)),))
ARROW = Emblem(
    (((0, 37), (52, 37), (52, 10), (100, 50), (52, 90), (52, 63), (0, 63)),), mirrored=False
)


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
