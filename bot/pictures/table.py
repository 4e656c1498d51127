"""The two pictures of a round: the table, and the table above one player's hand."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from PIL import Image

from bot.engine.events import Event
from bot.engine.moves import PLACES, PileMove, Place
from bot.engine.views import PublicView, SeatView, last_played
from bot.pictures.hand import TRAY, draw_hand
from bot.pictures.layout import CARD, FELT_HEIGHT, WIDTH, Layout
from bot.pictures.palette import BRASS, FELT, NIGHT, WOOD, Background, blend, indexed
from bot.pictures.piles import draw_pile, draw_pot, draw_space, draw_stock, draw_tab
from bot.pictures.seats import SeatLabel, draw_plates, draw_seats
from bot.pictures.stencils import box, stamp

# From the outside in: how far each lies from the edge, and its colour.
_RAIL = (
    (0, WOOD),
    (2, blend(WOOD, BRASS, 0.5)),
    (4, WOOD),
    (8, blend(NIGHT, WOOD, 0.4)),
    (10, blend(FELT, NIGHT, 0.33)),
    (12, FELT),
)


def layout_of(view: PublicView, seats: Sequence[SeatLabel]) -> Layout:
    return Layout(len(seats), has_pot=view.rules.scoring.highest_wins)


def board_png(view: PublicView, seats: Sequence[SeatLabel] = ()) -> bytes:
    """What the channel sees."""
    cloth = _cloth(len(seats), 0)
    return cloth.png(lambda picture: _draw_table(picture, view, seats, view.news))


def board_image(view: PublicView, seats: Sequence[SeatLabel] = ()) -> Image.Image:
    """The same in the shared palette, to be drawn on further. `layout_of` says what lies where."""
    cloth = _cloth(len(seats), 0)
    return cloth.image(lambda picture: _draw_table(picture, view, seats, view.news))


def hand_png(view: SeatView, seats: Sequence[SeatLabel] = ()) -> bytes:
    """What one player sees. Its size is the same whatever the hand holds."""
    layout = layout_of(view.public, seats)
    movable = {move.source for move in view.legal if isinstance(move, PileMove)}

    def draw(picture: Image.Image) -> None:
        _draw_table(picture, view.public, seats, view.news, movable)
        draw_hand(picture, view, layout.size.height - 2)

    return _cloth(len(seats), TRAY.height).png(draw)


def _draw_table(
    picture: Image.Image,
    view: PublicView,
    seats: Sequence[SeatLabel],
    news: Sequence[Event],
    movable: Collection[Place] = (),
) -> None:
    layout, half = layout_of(view, seats), CARD.height // 2
    just_played = last_played(view.rules, news)
    if seats:
        draw_seats(picture, layout, view, seats)
    draw_stock(picture, view.stock, layout.stock[0], layout.stock[1] - half)
    if layout.has_pot:
        draw_pot(picture, view.pot, layout.pot)
    for place in PLACES:
        (x, y), can_move = layout.pile(place), place in movable
        if pile := view.piles[place]:
            draw_pile(picture, pile, x, y - half, just_played=just_played, movable=can_move)
        if can_move:
            draw_tab(picture, place, x, y - half, movable=True)


@lru_cache(maxsize=12)
def _cloth(seats: int, below: int) -> Background:
    """All that never changes: the felt, its empty places with their names, and blank plates."""
    layout = Layout(seats)
    above = layout.felt_top
    image = Image.new("RGB", (WIDTH, above + FELT_HEIGHT + below), NIGHT)
    for inset, colour in _RAIL:
        stencil = box(WIDTH - 2 * inset, FELT_HEIGHT - 12 - 2 * inset, 36 - inset)
        stamp(image, stencil, colour, (WIDTH / 2, above + FELT_HEIGHT / 2))
    picture = indexed(image)
    draw_plates(picture, layout)
    for place in PLACES:
        x, y = layout.pile(place)
        draw_space(picture, x, y - CARD.height // 2, corner=place.is_corner)
        draw_tab(picture, place, x, y - CARD.height // 2, movable=False)
    return Background(picture)
