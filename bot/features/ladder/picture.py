"""The picture of someone's progress: a wooden ladder, from the first rung up to a crown."""

from typing import NamedTuple

from PIL import Image

from bot.pictures.emblems import CROWN, Emblem, curve, emblem
from bot.pictures.layout import WIDTH
from bot.pictures.palette import (
    BLACK,
    BRASS,
    CHALK,
    FELT,
    GOLD,
    NIGHT,
    SLATE,
    WHITE,
    WOOD,
    Colour,
    blend,
    indexed,
)
from bot.pictures.png import png
from bot.pictures.stencils import box, lettering, stamp

_TOP, _GAP = 112, 10
_RAILS = (26, WIDTH - 26)
_RUNG_WIDTH = WIDTH - 108
_NUMBER_X, _WORDS_X, _SIGN_X = 88, 126, WIDTH - 86
_WORDS_END = _SIGN_X - 32

_TICK = Emblem((((4, 56), (20, 40), (38, 58), (80, 12), (96, 28), (38, 90)),), mirrored=False)
_PLAY = Emblem((((10, 0), (98, 50), (10, 100)),), mirrored=False)
_SHACKLE = curve((22, 46), (20, 0), (40, 2), (50, 2)) + curve((50, 15), (32, 14), (35, 46))
_LOCK = Emblem((_SHACKLE, ((10, 44), (50, 44), (50, 98), (10, 98))))


class RungLabel(NamedTuple):
    title: str
    opponents: str
    """In brief, beside the title."""
    terms: str
    """In full, under the title of the open rung."""


class _Look(NamedTuple):
    ground: Colour
    ink: Colour
    sign: Emblem
    height: int = 48


_CLEARED = _Look(FELT, WHITE, _TICK)
_OPEN = _Look(GOLD, BLACK, _PLAY, 96)
_LOCKED = _Look(SLATE, blend(SLATE, WHITE, 0.6), _LOCK)


def ladder_png(labels: tuple[RungLabel, ...], cleared: int, heading: str) -> bytes:
    """`labels` go from the first rung up."""
    looks = [*[_CLEARED] * cleared, _OPEN, *[_LOCKED] * len(labels)][: len(labels)]
    height = _TOP + sum(look.height + _GAP for look in looks) + _GAP
    image = Image.new("RGB", (WIDTH, height), NIGHT)
    bottom, reached = height - 2 * _GAP, _TOP - 32
    for number, (label, look) in enumerate(zip(labels, looks, strict=True), 1):
        y, bottom = bottom - look.height // 2, bottom - look.height - _GAP
        _draw_rung(image, number, label, look, y)
        reached = y - 24 if look is _OPEN else reached
    for x in _RAILS:  # They are brass as far up as the person has come.
        for top, colour in ((_TOP - 32, WOOD), (reached, BRASS)):
            stamp(image, box(28, height, 14), colour, (x, top + height / 2))
    _draw_heading(image, heading, at_top=cleared == len(labels))
    return png(indexed(image))


def _draw_heading(image: Image.Image, heading: str, *, at_top: bool) -> None:
    ground, ink, crown = (GOLD, BLACK, BLACK) if at_top else (NIGHT, WHITE, GOLD)
    stamp(image, box(_RUNG_WIDTH, 88, 20), ground, (WIDTH / 2, 56))
    words = lettering(heading, 36, _RUNG_WIDTH - 140)
    left = (WIDTH - words.width - 92) / 2
    stamp(image, emblem(CROWN, 72), crown, (left + 36, 54))
    stamp(image, words, ink, (left + 92 + words.width / 2, 60))


def _draw_rung(image: Image.Image, number: int, label: RungLabel, look: _Look, y: int) -> None:
    def write(words: Image.Image, ink: Colour, left: float, drop: int = 0) -> None:
        stamp(image, words, ink, (left + words.width / 2, y + drop))

    bar = box(_RAILS[1] - _RAILS[0], 18, 4)
    stamp(image, bar, WOOD if look is _LOCKED else BRASS, (WIDTH / 2, y))
    stamp(image, box(_RUNG_WIDTH, look.height, 14), look.ground, (WIDTH / 2, y))
    stamp(image, emblem(look.sign, 30), look.ink, (_SIGN_X, y))
    room = _WORDS_END - _WORDS_X
    if look is _OPEN:
        stamp(image, lettering(str(number), 48, 52), look.ink, (_NUMBER_X, y))
        write(lettering(label.title, 38, room), look.ink, _WORDS_X, -19)
        write(lettering(label.terms, 26, room), look.ink, _WORDS_X, 24)
        return
    opponents = lettering(label.opponents, 22)
    stamp(image, lettering(str(number), 28), look.ink, (_NUMBER_X, y))
    write(lettering(label.title, 28, room - opponents.width - 16), look.ink, _WORDS_X)
    write(opponents, CHALK if look is _CLEARED else look.ink, _WORDS_END - opponents.width)
