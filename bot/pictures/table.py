"""The two pictures of a round: the table, and the table above one player's hand."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from bot.engine.cards import Card
from bot.engine.events import Event
from bot.engine.moves import PLACES, Pile, PileMove, Place
from bot.engine.views import PublicView, SeatView, last_played
from bot.pictures.hand import TRAY, ShownHand, draw_hand, shown_hand
from bot.pictures.layout import CARD, FELT_HEIGHT, PLACES_BY_ROW, ROW_HEIGHT, WIDTH, Layout
from bot.pictures.palette import BRASS, FELT, NIGHT, WOOD, blend, indexed
from bot.pictures.piles import draw_pile, draw_pot, draw_space, draw_stock, draw_tab
from bot.pictures.png import Background, Strip, joined, strip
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


class _Pile(NamedTuple):
    place: Place
    cards: Pile
    just_played: frozenset[Card]
    movable: bool


class _Middle(NamedTuple):
    stock: int
    pot: int | None


def layout_of(view: PublicView, seats: Sequence[SeatLabel]) -> Layout:
    return Layout(len(seats), has_pot=view.rules.scoring.highest_wins)


def board_png(view: PublicView, seats: Sequence[SeatLabel] = ()) -> bytes:
    """What the channel sees."""
    return joined(*_table(view, seats, view.news), _lower_rail())


def board_image(view: PublicView, seats: Sequence[SeatLabel] = ()) -> Image.Image:
    """The same in the shared palette, to be drawn on further. `layout_of` says what lies where."""
    return Image.open(BytesIO(board_png(view, seats))).copy()


def hand_png(view: SeatView, seats: Sequence[SeatLabel] = ()) -> bytes:
    """What one player sees. Its size is the same whatever the hand holds."""
    movable = {move.source for move in view.legal if isinstance(move, PileMove)}
    return joined(*_table(view.public, seats, view.news, movable), _hand(shown_hand(view)))


def _table(
    view: PublicView,
    seats: Sequence[SeatLabel],
    news: Sequence[Event],
    movable: Collection[Place] = (),
) -> Iterator[Strip]:
    """A move changes the seats and a row or two, and all who see the table see much the same."""
    teams = view.rules.teams(view.players) if view.rules.pairs else ()
    yield _seats(tuple(seats), view.hand_sizes, view.turn, teams)
    just_played = frozenset(last_played(view.rules, news))
    middle = _Middle(view.stock, view.pot if view.rules.scoring.highest_wins else None)
    for row, places in enumerate(PLACES_BY_ROW):
        piles = tuple(
            _Pile(place, cards, just_played.intersection(cards), place in movable)
            for place in places
            if (cards := view.piles[place])
        )
        yield _row(row, piles, middle if row == 1 else None)


@lru_cache(maxsize=512)
def _seats(
    labels: tuple[SeatLabel, ...], sizes: tuple[int, ...], turn: int | None, teams: tuple[int, ...]
) -> Strip:
    plates = _background(len(labels), 0, Layout(len(labels)).row_top(0))
    return plates.strip(lambda picture: draw_seats(picture, labels, sizes, turn, teams))


@lru_cache(maxsize=2048)  # About 10 KB each. A table in play needs five or six.
def _row(row: int, piles: tuple[_Pile, ...], middle: _Middle | None) -> Strip:
    layout = Layout(0, has_pot=middle is not None and middle.pot is not None)
    top = (ROW_HEIGHT - CARD.height) // 2

    def draw(picture: Image.Image) -> None:
        if middle:
            draw_stock(picture, middle.stock, layout.stock[0], top)
            if middle.pot is not None:
                draw_pot(picture, middle.pot, (layout.pot[0], ROW_HEIGHT // 2))
        for place, cards, just_played, movable in piles:
            x = layout.pile(place)[0]
            draw_pile(picture, cards, x, top, just_played=just_played, movable=movable)
            if movable:
                draw_tab(picture, place, x, top, movable=True)

    return _background(0, layout.row_top(row), layout.row_top(row + 1)).strip(draw)


@lru_cache(maxsize=512)  # It stays the same while its holder waits.
def _hand(hand: ShownHand) -> Strip:
    top = Layout(0).row_top(3)
    tray = _background(0, top, FELT_HEIGHT + TRAY.height)
    return tray.strip(lambda picture: draw_hand(picture, hand, FELT_HEIGHT - top - 2))


@cache
def _lower_rail() -> Strip:
    return strip(_cloth(0).crop((0, Layout(0).row_top(3), WIDTH, FELT_HEIGHT)))


@cache
def _background(seats: int, top: int, bottom: int) -> Background:
    return Background(_cloth(seats).crop((0, top, WIDTH, bottom)))


@lru_cache(maxsize=1)
def _cloth(seats: int) -> Image.Image:
    """All that never changes: the felt, its empty places with their names, and blank plates."""
    layout = Layout(seats)
    above = layout.felt_top
    image = Image.new("RGB", (WIDTH, above + FELT_HEIGHT + TRAY.height), NIGHT)
    for inset, colour in _RAIL:
        stencil = box(WIDTH - 2 * inset, FELT_HEIGHT - 12 - 2 * inset, 36 - inset)
        stamp(image, stencil, colour, (WIDTH / 2, above + FELT_HEIGHT / 2))
    picture = indexed(image)
    draw_plates(picture, layout)
    for place in PLACES:
        x, y = layout.pile(place)
        draw_space(picture, x, y - CARD.height // 2, corner=place.is_corner)
        draw_tab(picture, place, x, y - CARD.height // 2, movable=False)
    return picture
