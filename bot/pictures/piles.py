"""What lies at one place: a fanned pile, an empty space, or the stock."""

from functools import lru_cache

from PIL import Image

from bot.engine.moves import Pile
from bot.pictures.emblems import CROWN, PLUS, emblem
from bot.pictures.faces import back, edge, face
from bot.pictures.palette import FELT, FELT_LINE, GOLD, HOLLOW, blend, indexed
from bot.pictures.sprites import Size, Sprite, underlay
from bot.pictures.stencils import box, frame, lettering, stamp

CARD = Size(108, 144)
_BASE_SHOWN = 66
_SLIVER, _ALL_SLIVERS = 9, 55
_STOCK_LAYER, _CARDS_A_LAYER = 4, 8


def draw_pile(picture: Image.Image, pile: Pile, middle: int, top: int, *, lit: bool) -> None:
    """The base and the top can be read, and each card between them shows an edge."""
    between = pile[1:-1]
    step = min(_SLIVER, _ALL_SLIVERS // max(1, len(between)))
    width = CARD.width + (_BASE_SHOWN if len(pile) > 1 else 0) + step * len(between)
    x = middle - width // 2
    underlay(Size(width, CARD.height), FELT, GOLD if lit else None).put(picture, x, top)
    if len(pile) > 1:
        face(pile[0], CARD, _BASE_SHOWN).put(picture, x, top)
        x += _BASE_SHOWN
    for card in between:
        edge(CARD, red=card.red).put(picture, x, top)
        x += step
    face(pile[-1], CARD).put(picture, x, top)


def draw_space(picture: Image.Image, middle: int, top: int, *, corner: bool, lit: bool) -> None:
    _space(corner=corner, lit=lit).put(picture, middle - CARD.width // 2, top)


def draw_stock(picture: Image.Image, count: int, middle: int, top: int) -> None:
    if not count:
        _spent_stock().put(picture, middle - CARD.width // 2, top)
        return
    depth = _STOCK_LAYER * -((1 - count) // _CARDS_A_LAYER)
    x = middle - (CARD.width + depth) // 2
    underlay(Size(CARD.width + depth, CARD.height), FELT).put(picture, x, top)
    for offset in range(0, depth, _STOCK_LAYER):
        edge(CARD, red=False).put(picture, x + offset, top)
    back(CARD, count).put(picture, x + depth, top)


@lru_cache(maxsize=4)
def _space(*, corner: bool, lit: bool) -> Sprite:
    ground = underlay(CARD, FELT, GOLD) if lit else Sprite(Image.new("RGB", CARD, FELT))
    image = ground.image.convert("RGB")
    x, y = Size(*image.size).centre
    stamp(image, box(*CARD, CARD.radius), HOLLOW, (x, y))
    if not lit:
        stamp(image, frame(*CARD, CARD.radius, 3), FELT_LINE, (x, y))
    if corner:
        stamp(image, emblem(CROWN, 56), blend(FELT, GOLD, 0.67), (x, y - 27))
        stamp(image, lettering("K", 50), blend(FELT, GOLD, 0.67), (x, y + 28))
    else:
        stamp(image, emblem(PLUS, 44), FELT_LINE, (x, y))
    return Sprite(indexed(image), margin=ground.margin)


@lru_cache(maxsize=1)
def _spent_stock() -> Sprite:
    """Round, so that it is not taken for a place to play."""
    image = Image.new("RGB", CARD, FELT)
    stamp(image, box(92, 92, 46), HOLLOW, CARD.centre)
    stamp(image, frame(92, 92, 46, 3), FELT_LINE, CARD.centre)
    stamp(image, lettering("0", 50), FELT_LINE, CARD.centre)
    return Sprite(indexed(image))
