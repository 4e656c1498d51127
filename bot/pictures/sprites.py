"""Ready-drawn pieces of a picture, and the shadows and rings that lie under cards."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageFilter

from bot.pictures.emblems import Emblem, emblem
from bot.pictures.palette import NIGHT, Colour, indexed
from bot.pictures.stencils import box, stamp

_SPREAD = 10
_RING = 5


class Size(NamedTuple):
    width: int
    height: int

    @property
    def radius(self) -> int:
        """Of a card's corners."""
        return self.height // 13 + 1

    @property
    def centre(self) -> tuple[float, float]:
        return self.width / 2, self.height / 2


class Sprite(NamedTuple):
    """Palette pixels cannot be blended, so the mask is all or nothing."""

    image: Image.Image
    mask: Image.Image | None = None
    margin: int = 0
    """How far it reaches beyond the place where it is put."""

    def put(self, picture: Image.Image, x: int, y: int) -> None:
        """Past `Image.paste`, whose checks take longer than the copying."""
        image, left, top = self.image.im, x - self.margin, y - self.margin
        area = left, top, left + image.size[0], top + image.size[1]
        if self.mask is None:
            picture.im.paste(image, area)
        else:
            picture.im.paste(image, area, self.mask.im)


@lru_cache(maxsize=32)
def cutout(size: Size, radius: int, width: int | None = None) -> Image.Image:
    """The mask of a rounded sprite, or of its left part. A dark rim hides the hard edge."""
    part = box(*size, radius).crop((0, 0, width or size.width, size.height))
    return part.convert("1", dither=Image.Dither.NONE)


@lru_cache(maxsize=64)
def underlay(size: Size, ground: Colour, glow: Colour | None = None) -> Sprite:
    """What lies on the `ground` under cards of this extent: a shadow, or a glowing ring."""
    whole = Size(size.width + 2 * _SPREAD, size.height + 2 * _SPREAD)
    image = Image.new("RGB", whole, ground)
    haze = Image.new("L", whole)
    if glow:
        ring = box(size.width + 2 * _RING, size.height + 2 * _RING, size.radius + _RING)
        haze.paste(170, (_SPREAD - _RING, _SPREAD - _RING), ring)
        image.paste(glow, mask=haze.filter(ImageFilter.GaussianBlur(2)))
        stamp(image, ring, glow, whole.centre)
    else:
        haze.paste(230, (_SPREAD + 1, _SPREAD + 4), box(*size, size.radius))
        image.paste(NIGHT, mask=haze.filter(ImageFilter.GaussianBlur(2)))
    return Sprite(indexed(image), margin=_SPREAD)


@lru_cache(maxsize=16)
def badge(sign: Emblem, side: int, colour: Colour) -> Sprite:
    """A sign on a disc, put by its centre."""
    size = Size(side, side)
    image = Image.new("RGB", size, NIGHT)
    stamp(image, box(side - 4, side - 4, side // 2 - 2), colour, size.centre)
    stamp(image, emblem(sign, round(side * 0.31) * 2), NIGHT, size.centre)
    return Sprite(indexed(image), cutout(size, side // 2), margin=side // 2)


@lru_cache(maxsize=16)
def ring(size: Size, colour: Colour) -> Sprite:
    """A border for one card among others, which leaves its neighbours be."""
    line = _RING if size.height > 100 else _RING - 1
    margin = line + 1
    whole = Size(size.width + 2 * margin, size.height + 2 * margin)
    image = Image.new("RGB", whole, NIGHT)
    stamp(image, box(whole.width - 2, whole.height - 2, size.radius + line), colour, whole.centre)
    return Sprite(indexed(image), cutout(whole, size.radius + margin), margin)
