"""The menu and the welcome."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.text.language import _
from bot.text.panel import Panel, lines
from bot.ui.components import BUTTONS_PER_ROW, ROWS, Button, button_rows
from bot.ui.controls import Ack, Control
from bot.ui.limits import CHANGES, QUERIES
from bot.ui.pages import Page
from bot.ui.screens.additions import MenuEntry

OPEN = Control[()]("menu", Ack.PRIVATE, QUERIES)
NEW_TABLE = Control[()]("menu-new", Ack.PRIVATE, CHANGES)
STATS = Control[()]("menu-stats", Ack.PRIVATE, QUERIES)
HISTORY = Control[()]("menu-history")
HELP = Control[()]("menu-help")
PREFERENCES = Control[()]("menu-preferences", Ack.PRIVATE, CHANGES)

_FITS_A_PHONE = 3


def menu_button(style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(_("Open the menu"), OPEN.id(), style)


def welcome_page() -> Page:
    text = _(
        "👑 Hello! I deal **Kings in the Corner**, a card game that takes a minute to learn. "
        "Press the button, or type `/kings menu` at any time."
    )
    return Page(text, rows=((menu_button(ButtonStyle.primary),),))


def menu_page(games: str, hands: Sequence[Button], entries: Sequence[MenuEntry]) -> Page:
    """Each button answers in a message of its own, so this one never changes under a finger."""
    to_play = [button for entry in entries for button in entry.to_play]
    others = [button for entry in entries for button in entry.others]
    for width in range(_FITS_A_PHONE, BUTTONS_PER_ROW + 1):
        rows = [*button_rows(hands), *button_rows(to_play, width), *button_rows(others, width)]
        if len(rows) <= ROWS:
            break
    body = lines(games, *(entry.line for entry in entries))
    return Page(panel=Panel(_("Where you stand"), body), rows=tuple(rows))
