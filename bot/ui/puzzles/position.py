"""A position of the lesson or of a puzzle, as a page."""

from collections.abc import Sequence

from bot.engine.moves import Move, Piles
from bot.engine.views import SeatView
from bot.text.board import piles_spoken
from bot.text.cards import WORDS, card_list, move_name
from bot.text.language import _, join_and
from bot.text.panel import Panel
from bot.ui.components import Button, Row
from bot.ui.pages import GOLD, GREEN, Page
from bot.ui.screens.hand import hand_picture
from bot.ui.screens.move_controls import move_style


def position_page(title: str, view: SeatView, caption: str, rows: Sequence[Row]) -> Page:
    """The caption comes under the picture, where a phone shows it beside the controls."""
    spoken = (
        (_("Board"), piles_spoken(view.public)),
        (_("Your cards"), join_and(map(WORDS.card, view.hand))),
    )
    return Page(
        panel=Panel(title, card_list(view.hand), caption=caption),
        picture=hand_picture(view),
        rows=tuple(rows),
        colour=GOLD if view.legal else GREEN,
        without_picture=Panel(title, sections=spoken, caption=caption),
    )


def move_button(move: Move, piles: Piles, control: str) -> Button:
    return Button(move_name(move, piles), control, move_style(move))
