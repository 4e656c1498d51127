"""Where everything lies in a picture of the table. A point is the middle of what lies there."""

from dataclasses import dataclass

from bot.engine.moves import Place
from bot.pictures.sprites import Size

WIDTH = 800
CARD = Size(108, 144)
FELT_HEIGHT = 536
_MARGIN = 8
_COLUMNS = (158, 406, 654)
_ROWS = (104, 268, 432)
ROW_HEIGHT = _ROWS[1] - _ROWS[0]
"""Nothing that lies in a row of places reaches outside this, nor does anything else reach in."""
PLACES_BY_ROW = (
    (Place.NW, Place.N, Place.NE),
    (Place.W, Place.E),
    (Place.SW, Place.S, Place.SE),
)
_GRID = {
    place: (x, y)
    for y, places in zip(_ROWS, PLACES_BY_ROW, strict=True)
    for x, place in zip(_COLUMNS if len(places) == 3 else _COLUMNS[::2], places, strict=True)
}
_ROOM_FOR_POT = 38


@dataclass(frozen=True, slots=True)
class Layout:
    """The seats in one or two rows, in the order of play, and the felt below them."""

    seats: int
    """0 for a position that is shown without its players."""
    has_pot: bool = False

    @property
    def size(self) -> Size:
        return Size(WIDTH, self.felt_top + FELT_HEIGHT)

    @property
    def felt_top(self) -> int:
        return self._rows * (self.plate.height + _MARGIN) if self.seats else 0

    @property
    def plate(self) -> Size:
        """Of each seat."""
        return Size((WIDTH - _MARGIN) // self._columns - _MARGIN, 84 if self._rows == 1 else 68)

    def seat(self, seat: int) -> tuple[int, int]:
        row, column = divmod(seat, self._columns)
        width, height = self.plate
        return (
            _MARGIN + column * (width + _MARGIN) + width // 2,
            _MARGIN + row * (height + _MARGIN) + height // 2,
        )

    def row_top(self, row: int) -> int:
        """Where a row of places begins. Row 3 is what lies below the last."""
        return self.felt_top + _ROWS[0] - ROW_HEIGHT // 2 + row * ROW_HEIGHT

    def pile(self, place: Place) -> tuple[int, int]:
        """Its top card, which lies at the same point however long the pile is."""
        x, y = _GRID[place]
        return x, self.felt_top + y

    @property
    def stock(self) -> tuple[int, int]:
        return _COLUMNS[1] - _ROOM_FOR_POT * self.has_pot, self.felt_top + _ROWS[1]

    @property
    def pot(self) -> tuple[int, int]:
        return _COLUMNS[1] + 62, self.felt_top + _ROWS[1]

    @property
    def _rows(self) -> int:
        return 1 if self.seats <= 3 else 2

    @property
    def _columns(self) -> int:
        return -(-self.seats // self._rows)
