"""Line charts: a player's rating match by match, and their chance of winning turn by turn."""

import itertools
import math
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime

from PIL import Image, ImageDraw

from bot.pictures.palette import CHALK, GOLD, MINT, NIGHT, blend, indexed
from bot.pictures.png import png
from bot.pictures.sprites import Size
from bot.pictures.stencils import Point, box, lettering, stamp

_CHART = Size(800, 440)
_LEFT, _RIGHT, _TOP, _BOTTOM = 108, 672, 36, 376
_WIDE_RIGHT = 760
_LABEL_WIDTH = 46
_MOST_BANDS = 5
_MOST_DOTS = 30
_MOST_POINTS = 240
_OVERSAMPLE = 3
_QUIET = blend(NIGHT, CHALK, 0.75)


def rating_png(points: Sequence[tuple[float, int]]) -> bytes:
    """Chart (unix time, rating) pairs, evenly spaced: by the clock, an evening is one spike."""
    if not points:
        raise ValueError("a rating chart needs at least one point")
    times, ratings = zip(*sorted(points, key=lambda point: point[0]), strict=True)
    levels = _levels(min(ratings), max(ratings))

    def height(rating: int) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (rating - levels[0]) / (levels[-1] - levels[0])

    def across(index: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * (index / (len(ratings) - 1) if len(ratings) > 1 else 0.5)

    line = [(across(index), height(ratings[index])) for index in _worth_drawing(ratings)]
    image = _plot(line, {str(level): height(level) for level in levels})
    _draw_dates(image, times[0], times[-1])
    _draw_latest(image, ratings[-1], line[-1])
    return png(indexed(image))


def chances_png(chances: Sequence[float], won: bool, marked: Collection[int]) -> bytes:
    """The chance as each turn began, then the result under a flag. `marked` turns count from 1."""
    if not chances:
        raise ValueError("a chart of chances needs at least one turn")

    def height(chance: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * chance

    step = (_WIDE_RIGHT - _LEFT) / len(chances)
    line = [(_LEFT + step * at, height(chance)) for at, chance in enumerate([*chances, won])]
    image = _plot(line, {f"{level}%": height(level / 100) for level in (0, 50, 100)}, _WIDE_RIGHT)
    every = math.ceil(_LABEL_WIDTH / step)
    for turn, point in enumerate(line[:-1], 1):
        if (turn - 1) % every == 0 and _WIDE_RIGHT - point[0] >= _LABEL_WIDTH:
            stamp(image, lettering(str(turn), 26), _QUIET, (point[0], _BOTTOM + 38))
        if turn in marked:
            stamp(image, box(48, 48, 24), NIGHT, point)
            stamp(image, box(42, 42, 21), GOLD, point)
            stamp(image, lettering(str(turn), 26, 32), NIGHT, point)
    stamp(image, lettering("⚑", 34), _QUIET, (_WIDE_RIGHT, _BOTTOM + 38))
    return png(indexed(image))


def _plot(line: list[Point], levels: Mapping[str, float], right: int = _RIGHT) -> Image.Image:
    """The line over its rules. `levels` has each rule's label and height."""
    area, stroke = _trace(line)
    image = Image.new("RGB", _CHART, NIGHT)
    image.paste(blend(NIGHT, MINT, 0.15), mask=area)
    for level, y in levels.items():
        rule = Image.new("L", (right - _LEFT, 2), 40)
        stamp(image, rule, MINT, ((_LEFT + right) / 2, y))
        label = lettering(level, 26, _LEFT - 26)
        stamp(image, label, _QUIET, (_LEFT - 18 - label.width / 2, y))
    image.paste(MINT, mask=stroke)
    if len(line) <= _MOST_DOTS:
        for point in line:
            stamp(image, box(14, 14, 7), MINT, point)
    return image


def _levels(low: int, high: int) -> range:
    """Round numbers that enclose the ratings, with the line never flat along an edge."""
    steps = (digit * 10**power for power in itertools.count() for digit in (5, 10, 20))
    spans = (range((low - 1) // step * step, high + step + 1, step) for step in steps)
    return next(span for span in spans if len(span) <= _MOST_BANDS + 1)


def _worth_drawing(ratings: Sequence[int]) -> list[int]:
    """The indices of a long history's ends, and of the peak and trough of each stretch."""
    stride = -(-2 * len(ratings) // _MOST_POINTS)
    kept = {0, len(ratings) - 1}
    for start in range(0, len(ratings), stride):
        stretch = range(start, min(start + stride, len(ratings)))
        kept |= {min(stretch, key=ratings.__getitem__), max(stretch, key=ratings.__getitem__)}
    return sorted(kept)


def _trace(line: list[Point]) -> tuple[Image.Image, Image.Image]:
    """Stencils of the area under the line, and of the line."""
    area = Image.new("L", _CHART)
    stroke = Image.new("L", (_CHART.width * _OVERSAMPLE, _CHART.height * _OVERSAMPLE))
    if len(line) > 1:
        ImageDraw.Draw(area).polygon([(_LEFT, _BOTTOM), *line, (line[-1][0], _BOTTOM)], 255)
        large = [(x * _OVERSAMPLE, y * _OVERSAMPLE) for x, y in line]
        width = 5 if len(line) <= _MOST_DOTS else 3
        ImageDraw.Draw(stroke).line(large, 255, width * _OVERSAMPLE, joint="curve")
    return area, stroke.reduce(_OVERSAMPLE)


def _draw_dates(image: Image.Image, first: float, last: float) -> None:
    start, end = (datetime.fromtimestamp(time, UTC).date().isoformat() for time in (first, last))
    left, right, y = lettering(start, 24), lettering(end, 24), _BOTTOM + 34
    if start == end:
        stamp(image, left, _QUIET, ((_LEFT + _RIGHT) / 2, y))
    else:
        stamp(image, left, _QUIET, (_LEFT + left.width / 2, y))
        stamp(image, right, _QUIET, (_RIGHT - right.width / 2, y))


def _draw_latest(image: Image.Image, rating: int, point: Point) -> None:
    stamp(image, box(28, 28, 14), NIGHT, point)
    stamp(image, box(20, 20, 10), GOLD, point)
    figure = lettering(str(rating), 28, 78)
    tag = box(figure.width + 24, 38, 19)
    centre = (point[0] + 18 + tag.width / 2, point[1])
    stamp(image, tag, GOLD, centre)
    stamp(image, figure, NIGHT, centre)
