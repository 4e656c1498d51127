"""What the check posts: a game's own screens, of a table that is never opened or stored."""

import random
from dataclasses import replace
from functools import partial

from bot.engine.views import public_view
from bot.features.check.sentences import TEST_MESSAGE
from bot.pictures.gif import looping_gif
from bot.pictures.table import board_image
from bot.players.levels import Level
from bot.results.scope import OWN_RECORDS
from bot.tables import lobby
from bot.tables.model import Moment, Table
from bot.tables.options import Options
from bot.tables.places import InChannel
from bot.text.panel import Panel, inline, lines, mentions
from bot.ui.components import Row, Select
from bot.ui.pages import Page, Picture
from bot.ui.screens.hand import hand_page
from bot.ui.screens.pictures import seat_labels
from bot.ui.screens.public import table_page

_FRAME_MILLISECONDS = 500


def words(number: int) -> Page:
    """Here and below, each number gives another text, and another deal."""
    return Page(inline(TEST_MESSAGE(), str(number)))


def mention(user_id: int) -> Page:
    return Page(lines(mentions([user_id]), TEST_MESSAGE()), ping=(user_id,))


def board(number: int) -> Page:
    return _as_test(table_page(_table(number), None), number)


def hand(number: int) -> Page:
    table = _table(number)
    return _as_test(hand_page(table, table.round.state.first, "", None), number)


def moving_picture(number: int) -> Page:
    picture = Picture(partial(_gif, number), TEST_MESSAGE(), "kings.gif")
    return replace(words(number), panel=Panel(TEST_MESSAGE()), picture=picture)


def _gif(number: int) -> bytes:
    tables = (_table(number), _table(number + 1))
    images = (board_image(public_view(table.round), seat_labels(table)) for table in tables)
    return looping_gif((image, _FRAME_MILLISECONDS) for image in images)


def _table(number: int) -> Table:
    table = lobby.new_table(InChannel(0), OWN_RECORDS, Options(), [Level.EASY, Level.MEDIUM])
    return lobby.as_dealt(table, Moment(0, random.Random(number)))


def _as_test(page: Page, number: int) -> Page:
    return replace(page, content=words(number).content, rows=tuple(map(_disabled, page.rows)))


def _disabled(row: Row) -> Row:
    if isinstance(row, tuple):
        return tuple(replace(button, disabled=True) for button in row)
    return replace(row, disabled=True) if isinstance(row, Select) else row
