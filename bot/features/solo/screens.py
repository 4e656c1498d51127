"""The words and buttons in which a solo game differs from other tables."""

from discord import ButtonStyle

from bot.players.levels import Level
from bot.tables.model import TableFacts
from bot.tables.verdict import is_listed
from bot.text.formats import FormatWords
from bot.text.language import _
from bot.ui.components import Button
from bot.ui.controls import Ack, Control, TableId
from bot.ui.limits import CHANGES
from bot.ui.pages import Page
from bot.ui.screens.additions import FormatButtons
from bot.ui.screens.table_controls import LEAVE

PLAY_LEVEL = Control[Level]("solo", Ack.PRIVATE, CHANGES)
PLAY = Control[()]("solo-play", Ack.PRIVATE, CHANGES)
"""With the person's last choice."""
PLAY_AGAIN = Control[TableId]("solo-again", Ack.PRIVATE, CHANGES)
GIVE_UP = Control[TableId]("solo-quit", Ack.UPDATE)


class SoloWords(FormatWords):
    hand_names_table = False

    def table_name(self, table: TableFacts) -> str:
        return _("solo table {number}", number=table.id)

    def waiting(self) -> str:
        return _("**Waiting** for the computer.")

    def abandoned(self) -> str:
        return _("The game was given up.")


class SoloButtons(FormatButtons):
    def on_hand(self, table: TableFacts) -> list[Button]:
        return [Button(_("Give up"), LEAVE.id(table.id))]

    def after_ending(self, table: TableFacts) -> list[Button]:
        return [Button(_("Play again"), PLAY_AGAIN.id(table.id), ButtonStyle.success)]

    def before_leaving(self, table: TableFacts) -> Page:
        confirm = Button(_("Give it up"), GIVE_UP.id(table.id), ButtonStyle.danger)
        question = _("Give up this game? It counts as a loss.")
        return Page(question if is_listed(table) else _("Give up this game?"), rows=((confirm,),))


def play_button() -> Button:
    return Button(_("Play the computer"), PLAY.id(), ButtonStyle.success)


def first_game_button() -> Button:
    return Button(_("Play the easy computer"), PLAY_LEVEL.id(Level.EASY), ButtonStyle.success)
