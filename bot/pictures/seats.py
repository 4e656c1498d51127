"""A plate for each seat: who has it, how many cards they hold, and whose turn it is."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from bot.pictures.emblems import CROWN, DIAMOND, DISC, POINTER, SQUARE, emblem
from bot.pictures.layout import Layout
from bot.pictures.palette import (
    BLACK,
    CHALK,
    GOLD,
    LIME,
    NAVY,
    NIGHT,
    ORANGE,
    RED,
    SKY,
    SLATE,
    WHITE,
    Colour,
    indexed,
)
from bot.pictures.sprites import Size, Sprite
from bot.pictures.stencils import box, lettering, stamp
from bot.pictures.writing import can_write, shortened, write

MARKS = tuple("❶❷❸❹❺❻")
"""Each stands for a seat whose name cannot be drawn."""
FEW_CARDS = 2
_TEAMS = ((DIAMOND, SKY), (SQUARE, ORANGE), (DISC, LIME))
_NAME_SIZE, _NARROWEST_NAME = 26, 170
_TEXT_LEFT, _TEAM_ROOM = 78, 34


class SeatLabel(NamedTuple):
    """What a view does not tell of a seat."""

    name: str
    """One of `drawn_names`."""
    note: str = ""
    """A word or two under the name, such as the score."""


@lru_cache(maxsize=1024)
def drawn_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """Each seat's name, or its mark if that cannot be written, or told from another's when cut."""
    whole = [unicodedata.normalize("NFC", name).replace("\u200b", "") for name in names]
    cut = [
        shortened(name, _NAME_SIZE, _NARROWEST_NAME)
        if can_write(name) and set(name).isdisjoint(MARKS)
        else None
        for name in whole
    ]
    return tuple(
        name if short and cut.count(short) == 1 else mark
        for name, short, mark in zip(whole, cut, MARKS, strict=False)
    )


def draw_plates(picture: Image.Image, layout: Layout) -> None:
    """Blank, for `draw_seats` to fill in."""
    for x, y in map(layout.seat, range(layout.seats)):
        size = layout.plate
        _plate(size, SLATE).put(picture, x - size.width // 2, y - size.height // 2)


def draw_seats(
    picture: Image.Image,
    labels: Sequence[SeatLabel],
    hand_sizes: Sequence[int],
    turn: int | None,
    teams: Sequence[int],
) -> None:
    """`teams` is empty when each plays alone."""
    layout = Layout(len(labels))
    for seat, label in enumerate(labels):
        (middle, y), size = layout.seat(seat), layout.plate
        left, to_move = middle - size.width // 2, seat == turn
        ground = WHITE if to_move else SLATE
        if to_move:
            _plate(size, WHITE).put(picture, left, y - size.height // 2)
        if teams:
            team_badge(teams[seat], ground).put(
                picture, left + size.width - 24, y + size.height // 4 - 1
            )
        _cards_held(hand_sizes[seat], ground).put(picture, left + 40, y)
        x, room, lowest = left + _TEXT_LEFT, size.width - _TEXT_LEFT - 8, y + size.height // 2
        ink, quiet = (BLACK, BLACK) if to_move else (WHITE, CHALK)
        if label.note:
            beside = room - _TEAM_ROOM * bool(teams)
            write(picture, label.note, (x, y + size.height // 4), 22, beside, (quiet, ground))
        name_at = x, y - 16 * bool(label.note or teams)
        write_name(
            picture, label.name, name_at, 29 if room > 200 else _NAME_SIZE, room, (ink, ground)
        )
        if to_move and lowest == layout.felt_top:
            _pointer().put(picture, middle - 14, lowest)


def write_name(
    picture: Image.Image,
    name: str,
    at: tuple[int, int],
    size: int,
    room: int,
    colours: tuple[Colour, Colour],
) -> None:
    if name in MARKS:
        _mark(name, *colours).put(picture, at[0], at[1] - 16)
    else:
        write(picture, name, at, size, room, colours)


@lru_cache(maxsize=16)
def team_badge(team: int, ground: Colour) -> Sprite:
    """In the shape and colour that the text gives it. It is put by its centre."""
    image, (shape, colour) = Image.new("RGB", (30, 30), ground), _TEAMS[team]
    stamp(image, emblem(shape, 30), NIGHT, (15, 15))
    stamp(image, emblem(shape, 26), colour, (15, 15))
    return Sprite(indexed(image), margin=15)


@lru_cache(maxsize=32)
def _plate(size: Size, ground: Colour) -> Sprite:
    image = Image.new("RGB", size, NIGHT)
    stamp(image, box(*size, 16), ground, size.centre)
    return Sprite(indexed(image))


@lru_cache(maxsize=128)
def _cards_held(count: int, ground: Colour) -> Sprite:
    """The backs of the cards; an alarm when they are few; a crown when they are gone."""
    image = Image.new("RGB", (64, 64), ground)
    if not count:
        stamp(image, emblem(CROWN, 54), GOLD, (32, 30))
    elif count <= FEW_CARDS:
        stamp(image, box(64, 64, 32), WHITE, (32, 32))
        stamp(image, box(58, 58, 29), RED, (32, 32))
        stamp(image, lettering(f"{count}!", 40, 42), WHITE, (32, 32))
    else:
        for x in (23, 30, 38):
            stamp(image, box(46, 58, 7), WHITE, (x, 32))
            stamp(image, box(42, 54, 5), NAVY, (x, 32))
        stamp(image, lettering(str(count), 36, 36), WHITE, (38, 32))
    return Sprite(indexed(image), margin=32)


@lru_cache(maxsize=32)
def _mark(mark: str, ink: Colour, ground: Colour) -> Sprite:
    image = Image.new("RGB", (32, 32), ground)
    stamp(image, box(32, 32, 16), ink, (16, 16))
    stamp(image, lettering(str(MARKS.index(mark) + 1), 28), ground, (16, 16))
    return Sprite(indexed(image))


@lru_cache(maxsize=1)
def _pointer() -> Sprite:
    mask = emblem(POINTER, 28).crop((0, 7, 28, 22)).convert("1", dither=Image.Dither.NONE)
    return Sprite(indexed(Image.new("RGB", mask.size, WHITE)), mask)
