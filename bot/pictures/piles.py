"""What lies at one place: a fanned pile, an empty space, the stock or the pot."""

from collections.abc import Collection
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.engine.cards import Card
from bot.engine.moves import Pile, Place
from bot.pictures.emblems import ARROW, CROWN, PLUS, STAR, emblem
from bot.pictures.faces import back, edge, face
from bot.pictures.layout import CARD
from bot.pictures.palette import (
    CHALK,
    FELT,
    FELT_LINE,
    GOLD,
    HOLLOW,
    MINT,
    NIGHT,
    RED,
    WHITE,
    blend,
    indexed,
)
from bot.pictures.sprites import Size, Sprite, badge, cutout, underlay
from bot.pictures.stencils import box, frame, lettering, stamp

BURIED = Size(84, 112)
"""The cards under the top one are drawn smaller, and in the shade."""
BASE_SHOWN = 48
_SLIVER, _ALL_SLIVERS = 8, 33
_STOCK_LAYER, _CARDS_A_LAYER = 4, 8
_TAB_WIDTH = 52


def draw_pile(
    picture: Image.Image,
    pile: Pile,
    middle: int,
    top: int,
    *,
    just_played: Collection[Card] = (),
    movable: bool = False,
) -> None:
    """The top card is at `middle`. The base can be read, and each card between shows an edge."""
    between, left = pile[1:-1], middle - CARD.width // 2
    step = min(_SLIVER, _ALL_SLIVERS // max(1, len(between)))
    fan = BASE_SHOWN + step * len(between) if len(pile) > 1 else 0
    x, y = left - fan, top + (CARD.height - BURIED.height) // 2
    if movable:
        underlay(Size(fan + CARD.width, CARD.height), FELT, MINT).put(picture, x, top)
    if fan:
        face(pile[0], BURIED, BASE_SHOWN, shaded=True).put(picture, x, y)
    if between:
        _edges(tuple(card.red for card in between), step).put(picture, x + BASE_SHOWN, y)
    face(pile[-1], CARD).put(picture, left, top)
    if fan and pile[0] in just_played:
        badge(STAR, 26, GOLD).put(picture, x + BASE_SHOWN // 2, y + BURIED.height + 2)
    if pile[-1] in just_played:
        badge(STAR, 40, GOLD).put(picture, left + CARD.width - 6, top + CARD.height - 16)


def draw_tab(picture: Image.Image, place: Place, middle: int, top: int, *, movable: bool) -> None:
    """The place's name, on a tab that sticks out from under its top card."""
    _tab(place, movable=movable).put(picture, middle + CARD.width // 2, top + 14)


def draw_space(picture: Image.Image, middle: int, top: int, *, corner: bool) -> None:
    """With the shadow of the card that will cover it."""
    underlay(CARD, FELT).put(picture, middle - CARD.width // 2, top)
    _space(corner=corner).put(picture, middle - CARD.width // 2, top)


def draw_stock(picture: Image.Image, count: int, middle: int, top: int) -> None:
    if not count:
        _spent_stock().put(picture, middle - CARD.width // 2, top)
        return
    depth = _STOCK_LAYER * -((1 - count) // _CARDS_A_LAYER)
    _under_stock(depth).put(picture, middle - CARD.width // 2 - depth, top)
    back(CARD, count).put(picture, middle - CARD.width // 2, top)


def draw_pot(picture: Image.Image, chips: int, centre: tuple[int, int]) -> None:
    pot = _pot(chips)
    pot.put(picture, centre[0] - pot.image.width // 2, centre[1] - pot.image.height // 2)


@lru_cache(maxsize=32)
def _edges(reds: tuple[bool, ...], step: int) -> Sprite:
    """The cards inside a pile, as far as under the top card."""
    size = Size(step * len(reds) + 2 * BURIED.radius, BURIED.height)
    image = Image.new("P", size)
    for index, red in enumerate(reds):
        edge(BURIED, red=red).put(image, index * step, 0)
    return Sprite(image, cutout(BURIED, BURIED.radius, size.width))


@lru_cache(maxsize=16)
def _tab(place: Place, *, movable: bool) -> Sprite:
    height = 72 if movable else 38
    image = Image.new("RGB", (_TAB_WIDTH, height), FELT)
    ground, ink = (MINT, NIGHT) if movable else (blend(FELT, NIGHT, 0.67), CHALK)
    stamp(image, box(2 * _TAB_WIDTH, height, 12), ground, (0, height / 2))
    stamp(image, lettering(place.name, 27, _TAB_WIDTH - 9), ink, (_TAB_WIDTH / 2 - 1, 19))
    if movable:
        stamp(image, emblem(ARROW, 32), ink, (_TAB_WIDTH / 2, 51))
    return Sprite(indexed(image))


@lru_cache(maxsize=2)
def _space(*, corner: bool) -> Sprite:
    image = Image.new("RGB", CARD, HOLLOW)
    x, y = CARD.centre
    stamp(image, frame(CARD.width - 2, CARD.height - 2, CARD.radius - 1, 3), FELT_LINE, (x, y))
    if corner:
        stamp(image, emblem(CROWN, 56), FELT_LINE, (x, y - 27))
        stamp(image, lettering("K", 50), FELT_LINE, (x, y + 28))
    else:
        stamp(image, emblem(PLUS, 44), FELT_LINE, (x, y))
    return Sprite(indexed(image), cutout(CARD, CARD.radius))


@lru_cache(maxsize=8)
def _under_stock(depth: int) -> Sprite:
    shadow = underlay(Size(CARD.width + depth, CARD.height), FELT)
    image = shadow.image.copy()
    for offset in range(0, depth, _STOCK_LAYER):
        edge(CARD, red=False).put(image, shadow.margin + offset, shadow.margin)
    return shadow._replace(image=image)


@lru_cache(maxsize=1)
def _spent_stock() -> Sprite:
    """Round, so that it is not taken for a place to play."""
    image = Image.new("RGB", CARD, FELT)
    stamp(image, box(92, 92, 46), HOLLOW, CARD.centre)
    stamp(image, frame(92, 92, 46, 3), FELT_LINE, CARD.centre)
    stamp(image, lettering("0", 50), FELT_LINE, CARD.centre)
    return Sprite(indexed(image))


@lru_cache(maxsize=64)
def _pot(chips: int) -> Sprite:
    """A stack that grows with the pot, and the count on its top chip."""
    side, layers = 76, min(5, chips // 4)
    image = Image.new("RGB", (side, side + 8 * layers), FELT)
    notches = Image.new("L", (4 * side, 4 * side))
    for angle in range(-12, 348, 60):
        ImageDraw.Draw(notches).arc(
            (12, 12, 4 * side - 13, 4 * side - 13), angle, angle + 24, 255, 32
        )
    for layer in reversed(range(layers + 1)):
        centre = (side / 2, side / 2 + 8 * layer)
        stamp(image, box(side, side, side // 2), NIGHT, centre)
        stamp(image, box(side - 4, side - 4, side // 2 - 2), RED, centre)
        stamp(image, notches.reduce(4), WHITE, centre)
    stamp(image, box(50, 50, 25), WHITE, centre)
    stamp(image, lettering(str(chips), 33, 40), NIGHT, centre)
    return Sprite(indexed(image))
