"""The picture of an ending: who won, the hands that were left, and a match's score sheet."""

import math
import random
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.engine.cards import Card
from bot.pictures.emblems import CROWN, emblem
from bot.pictures.faces import face
from bot.pictures.layout import WIDTH
from bot.pictures.palette import (
    BLACK,
    BRASS,
    CHALK,
    FELT,
    GOLD,
    NAVY,
    NIGHT,
    PURPLE,
    RED,
    SLATE,
    WHITE,
    Colour,
    blend,
    indexed,
)
from bot.pictures.png import Strip, joined, strip
from bot.pictures.seats import team_badge, write_name
from bot.pictures.sprites import Size, Sprite
from bot.pictures.stencils import box, lettering, stamp
from bot.pictures.writing import shortened, write

_GAP = 8
_ROW = Size(WIDTH - 2 * _GAP, 84)
_CARD = Size(50, 70)
_CARDS_LEFT, _MOST_CARDS, _CARD_STEP = 270, 10, 32
_SHEET_LINE, _SHEET_ROUNDS, _SHEET_COLUMN = 44, 6, 68


class Mood(Enum):
    VICTORY = auto()
    DEFEAT = auto()
    """For someone who played, and did not win."""
    INTERVAL = auto()
    """A round is over, and the match goes on."""


@dataclass(frozen=True, slots=True)
class EndingRow:
    name: str
    """One of `drawn_names`."""
    team: int | None
    won: bool
    cards: tuple[Card, ...]
    cost: str
    rounds: tuple[int, ...]
    total: int


@dataclass(frozen=True, slots=True)
class Ending:
    mood: Mood
    above: str
    """A small line over the headline."""
    headline: str
    rows: tuple[EndingRow, ...]
    shows_hands: bool
    sheet_title: str
    """Empty for no score sheet."""


def ending_png(ending: Ending) -> bytes:
    banner = _banner(ending.mood, ending.above, ending.headline)
    is_final = ending.mood != Mood.INTERVAL
    return joined(banner, _results(ending.rows, ending.shows_hands, ending.sheet_title, is_final))


@lru_cache(maxsize=64)
def _banner(mood: Mood, above: str, headline: str) -> Strip:
    image, won = _backdrop(mood).copy(), mood == Mood.VICTORY
    ink, size, room = (BLACK, 72, 680) if won else (WHITE, 52, 720)
    above, headline = shortened(above, 28, room), shortened(headline, 36, room)
    size = size if shortened(headline, size, room) == headline else 36
    stamp(image, lettering(above, 28, room), ink, (WIDTH / 2, image.height - 58 - size * 0.75))
    stamp(image, lettering(headline, size, room), ink, (WIDTH / 2, image.height - 20 - size / 2))
    return strip(indexed(image))


@lru_cache(maxsize=64)
def _results(rows: tuple[EndingRow, ...], shows_hands: bool, title: str, is_final: bool) -> Strip:
    """The same for the channel and for each player."""
    below_hands = _GAP + len(rows) * (_ROW.height + _GAP) * shows_hands
    sheet = ((len(rows) + 1) * _SHEET_LINE + 16 + _GAP) * bool(title)
    picture = Image.new("P", (WIDTH, below_hands + sheet), _index(NIGHT))
    for index, row in enumerate(rows if shows_hands else ()):
        _draw_hand(picture, row, _GAP + index * (_ROW.height + _GAP))
    if sheet:
        _panel(Size(_ROW.width, sheet - _GAP), SLATE).put(picture, _GAP, below_hands)
        _draw_sheet(picture, rows, title, below_hands + 8 + _SHEET_LINE // 2, is_final)
    return strip(picture)


@lru_cache(maxsize=3)
def _backdrop(mood: Mood) -> Image.Image:
    if mood != Mood.VICTORY:
        return Image.new("RGB", (WIDTH, 140), NAVY if mood == Mood.DEFEAT else FELT)
    size, centre = Size(2 * WIDTH, 520), (WIDTH, 140)  # Drawn large, for smooth edges.
    image = Image.new("RGB", size, GOLD)
    pen, rng = ImageDraw.Draw(image), random.Random(7)
    for ray in range(0, 32, 2):
        angles = (ray * math.pi / 16, (ray + 1) * math.pi / 16)
        tips = [
            (centre[0] + WIDTH * 2 * math.cos(a), centre[1] + WIDTH * 2 * math.sin(a))
            for a in angles
        ]
        pen.polygon([centre, *tips], blend(GOLD, WHITE, 0.25))
    for piece in range(150):
        x, y = rng.randrange(size.width), rng.randrange(size.height)
        if abs(x - WIDTH) > 700 or (y < 220 and abs(x - WIDTH) > 150):  # Clear of the words.
            colour = (RED, NAVY, WHITE, PURPLE, FELT)[piece % 5]
            pen.regular_polygon(
                (x, y, rng.randint(10, 18)), 3 + piece % 2, rng.randrange(90), colour
            )
    image = image.reduce(2)
    stamp(image, box(112, 112, 56), BRASS, (WIDTH / 2, 68))
    stamp(image, box(104, 104, 52), NIGHT, (WIDTH / 2, 68))
    stamp(image, emblem(CROWN, 72), GOLD, (WIDTH / 2, 64))
    return image


def _draw_hand(picture: Image.Image, row: EndingRow, top: int) -> None:
    colours = (BLACK, WHITE) if row.won else (WHITE, SLATE)
    y = top + _ROW.height // 2
    _panel(_ROW, colours[1]).put(picture, _GAP, top)
    _draw_name(picture, row, y, colours)
    if not row.cards:
        _crown(56, colours[1]).put(picture, _CARDS_LEFT + 28, y)
    shown = row.cards if len(row.cards) <= _MOST_CARDS else row.cards[: _MOST_CARDS - 2]
    step = _CARD.width + 4 if len(shown) <= 6 else _CARD_STEP
    for index, card in enumerate(shown):
        part = step if step < _CARD.width and index < len(shown) - 1 else None
        face(card, _CARD, part).put(picture, _CARDS_LEFT + index * step, y - _CARD.height // 2)
    if more := len(row.cards) - len(shown):
        write(picture, f"+{more}", (_CARDS_LEFT + len(shown) * step + 24, y), 28, 60, colours)
    write(picture, row.cost, (WIDTH - 24, y), 26, 160, colours, align=1)


def _draw_sheet(
    picture: Image.Image, rows: tuple[EndingRow, ...], title: str, y: int, is_final: bool
) -> None:
    """The latest rounds, which end beside the totals."""
    played, quiet = len(rows[0].rounds), (CHALK, SLATE)
    columns = {
        number: WIDTH - 160 - (played - 1 - number) * _SHEET_COLUMN
        for number in range(max(0, played - _SHEET_ROUNDS), played)
    }
    write(picture, title, (24, y), 22, min(columns.values()) - 56, quiet)
    for number, x in columns.items():
        write(picture, f"#{number + 1}", (x, y), 22, _SHEET_COLUMN - 8, quiet, align=0.5)
    for row in rows:
        y += _SHEET_LINE
        picture.paste(_index(NIGHT), (_GAP, y - _SHEET_LINE // 2, WIDTH - _GAP, y - 20))
        _draw_name(picture, row, y, (WHITE, SLATE))
        for number, x in columns.items():
            write(picture, str(row.rounds[number]), (x, y), 26, _SHEET_COLUMN - 8, quiet, align=0.5)
        total = (BLACK, GOLD) if row.won and is_final else (WHITE, NIGHT)
        _panel(Size(96, 36), total[1], SLATE).put(picture, WIDTH - 116, y - 17)
        write(picture, str(row.total), (WIDTH - 68, y + 1), 28, 68, total, align=0.5)


def _draw_name(
    picture: Image.Image, row: EndingRow, y: int, colours: tuple[Colour, Colour]
) -> None:
    x = 24
    if row.team is not None:
        team_badge(row.team, colours[1]).put(picture, x + 14, y)
        x += 36
    write_name(picture, row.name, (x, y), 28, _CARDS_LEFT - 12 - x, colours)


@lru_cache(maxsize=16)
def _panel(size: Size, colour: Colour, ground: Colour = NIGHT) -> Sprite:
    image = Image.new("RGB", size, ground)
    stamp(image, box(*size, 14), colour, size.centre)
    return Sprite(indexed(image))


@lru_cache(maxsize=2)
def _crown(side: int, ground: Colour) -> Sprite:
    image = Image.new("RGB", (side, side), ground)
    stamp(image, emblem(CROWN, side), BRASS, (side / 2, side / 2))
    return Sprite(indexed(image), margin=side // 2)


def _index(colour: Colour) -> int:
    """Its number in the shared palette."""
    return indexed(Image.new("RGB", (1, 1), colour)).tobytes()[0]
