"""The faces of the cards, and the back of the stock."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.engine.cards import KING, RANK_LETTERS, Card
from bot.pictures import palette
from bot.pictures.emblems import CROWN, HAT, PIPS, emblem
from bot.pictures.sprites import Size, Sprite, cutout
from bot.pictures.stencils import box, lettering, stamp

_ROOMY = 80
"""The least width that has room for more than a rank above a pip."""


@lru_cache(maxsize=768)
def face(card: Card, size: Size, shown: int | None = None, *, shaded: bool = False) -> Sprite:
    """A card. When the next one covers all but `shown` pixels, its marks keep to those."""
    image = _paper(size, red=card.red)
    if not card.rank:
        _mark_wild(image, shown or size.width)
    elif shown or size.width < _ROOMY:
        _mark_strip(image, card, shown or size.width)
    else:
        _mark_whole(image, card)
    if shaded:
        image = Image.blend(image, Image.new("RGB", size, palette.NIGHT), palette.SHADE)
    return _cut(image)


@lru_cache(maxsize=16)
def edge(size: Size, *, red: bool) -> Sprite:
    """The sliver that shows of a card inside a pile."""
    return _cut(_paper(size, red=red), 2 * size.radius)


@lru_cache(maxsize=64)
def back(size: Size, count: int | None = None) -> Sprite:
    """A card face down. On the stock, it has the number of cards left."""
    image = _blank(size, palette.WHITE)
    panel = Size(size.width - 12, size.height - 12)
    stamp(image, box(*panel, size.radius - 5), palette.NAVY, size.centre)
    stamp(image, _lattice(panel), palette.blend(palette.NAVY, palette.WHITE, 0.25), size.centre)
    stamp(image, box(80, 80, 40), palette.GOLD, size.centre)
    stamp(image, box(74, 74, 37), palette.NAVY, size.centre)
    if count is None:
        stamp(image, emblem(CROWN, 46), palette.GOLD, size.centre)
    else:
        stamp(image, lettering(str(count), 46, 58), palette.WHITE, size.centre)
    return _cut(image)


def _blank(size: Size, colour: palette.Colour) -> Image.Image:
    image = Image.new("RGB", size, palette.NIGHT)
    stamp(image, box(size.width - 2, size.height - 2, size.radius - 1), colour, size.centre)
    return image


def _paper(size: Size, *, red: bool) -> Image.Image:
    """A red card has a solid band behind its rank. A tint alone is lost in the shade."""
    image = _blank(size, palette.BLUSH if red else palette.WHITE)
    if red:
        inset = 4 if size.width >= _ROOMY else 2
        band = box(size.width - 2 * inset, size.height, size.radius - inset)
        image.paste(
            palette.RED, (inset, inset), band.crop((0, 0, band.width, _band_end(size) - inset))
        )
    return image


def _band_end(size: Size) -> int:
    return round(size.height * (0.43 if size.width >= _ROOMY else 0.5))


def _cut(image: Image.Image, width: int | None = None) -> Sprite:
    size = Size(*image.size)
    part = image.crop((0, 0, width or size.width, size.height))
    return Sprite(palette.indexed(part), cutout(size, size.radius, width))


def _mark_whole(image: Image.Image, card: Card) -> None:
    width, height = image.size
    rank = lettering(_rank(card), height * 0.4, width * 0.54)
    ink = _rank_ink(card)
    stamp(image, rank, ink, (width * 0.1 + max(rank.width, width * 0.3) / 2, height * 0.225))
    corner, middle = (width * 0.78, height * 0.2), (width / 2, height * 0.705)
    small, large = round(width * 0.25), round(height * 0.44)
    if card.is_joker:
        for row, suit in enumerate(_suits(card)):
            at = (corner[0], height * 0.15 + row * small * 0.9)
            stamp(image, emblem(PIPS[suit], round(small * 0.85)), ink, at)
        stamp(image, emblem(HAT, round(large * 1.05)), palette.PURPLE, middle)
        return
    if card.rank == KING:
        stamp(
            image,
            emblem(CROWN, round(small * 1.15)),
            palette.GOLD if card.red else palette.BRASS,
            corner,
        )
    else:
        stamp(image, emblem(PIPS[card.suit], small), ink, corner)
    stamp(image, emblem(PIPS[card.suit], large), _ink(card), middle)


def _mark_strip(image: Image.Image, card: Card, width: int) -> None:
    height = image.height
    tall = image.width >= _ROOMY
    x = width / 2 + (2 if width < image.width else 0)
    rank = lettering(_rank(card), min(height * (0.4 if tall else 0.48), width * 0.82), width * 0.78)
    pip = round(min(height * 0.37, width * 0.64))
    stamp(image, rank, _rank_ink(card), (x, height * (0.225 if tall else 0.27)))
    if not card.is_joker:
        stamp(
            image, emblem(PIPS[card.suit], pip), _ink(card), (x, height * (0.65 if tall else 0.74))
        )
        return
    for side, suit in zip((-1, 1), _suits(card), strict=True):
        at = (x + side * pip * 0.29, height * 0.53)
        stamp(image, emblem(PIPS[suit], round(pip * 0.56)), _ink(card), at)
    stamp(image, emblem(HAT, round(pip * 1.15)), palette.PURPLE, (x, height * 0.79))


def _mark_wild(image: Image.Image, width: int) -> None:
    """A joker in the hand: its hat, above the suits that it may stand for."""
    height = image.height
    hat = round(min(width * 0.8, height * 0.55))
    pip = round(hat * 0.3)
    stamp(image, emblem(HAT, hat), palette.PURPLE, (width / 2, height * 0.33))
    for index, suit in enumerate("SHDC"):
        row, column = divmod(index, 2)
        at = (width / 2 + (column - 0.5) * pip * 1.2, height * 0.77 + (row - 0.5) * pip * 1.1)
        stamp(image, emblem(PIPS[suit], pip), palette.RED if suit in "HD" else palette.BLACK, at)


def _lattice(size: Size) -> Image.Image:
    stencil = Image.new("L", (size.width - 6, size.height - 6))
    pen = ImageDraw.Draw(stencil)
    right, bottom = stencil.width - 1, stencil.height
    for x in range(-bottom, right, 14):
        pen.line((x, 0, x + bottom, bottom), 255, 2)
        pen.line((right - x, 0, right - x - bottom, bottom), 255, 2)
    return stencil


def _rank(card: Card) -> str:
    return RANK_LETTERS[card.rank - 1].replace("T", "10")


def _ink(card: Card) -> palette.Colour:
    return palette.RED if card.red else palette.BLACK


def _rank_ink(card: Card) -> palette.Colour:
    return palette.BLUSH if card.red else palette.BLACK


def _suits(joker: Card) -> str:
    return "HD" if joker.red else "SC"
