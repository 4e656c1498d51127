"""The words and buttons in which a solo game differs from other tables."""

from dataclasses import replace

from discord import ButtonStyle

from bot.features.solo.rules import is_solo_win, level_earned
from bot.players.levels import Level
from bot.tables.model import TableFacts
from bot.tables.verdict import is_listed
from bot.text.formats import FormatWords
from bot.text.language import _, ngettext
from bot.text.panel import sentences
from bot.text.seats import LEVEL_NAMES, name
from bot.ui.components import Button
from bot.ui.controls import Ack, Control, TableId
from bot.ui.limits import CHANGES, QUERIES
from bot.ui.pages import Page
from bot.ui.screens.additions import FormatButtons
from bot.ui.screens.public import ending_page
from bot.ui.screens.table_controls import LEAVE

PLAY_LEVEL = Control[Level]("solo", Ack.PRIVATE, CHANGES)
PLAY = Control[()]("solo-play", Ack.PRIVATE, CHANGES)
"""With the person's last choice."""
PLAY_AGAIN = Control[TableId]("solo-again", Ack.PRIVATE, CHANGES)
PLAY_HARDER = Control[TableId]("solo-harder", Ack.PRIVATE, CHANGES)
GIVE_UP = Control[TableId]("solo-quit", Ack.UPDATE)
SHARE = Control[TableId]("solo-share", Ack.UPDATE, QUERIES)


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
        buttons = [Button(_("Play again"), PLAY_AGAIN.id(table.id), ButtonStyle.success)]
        if level := level_earned(table):
            label = _("Next level: {level}", level=LEVEL_NAMES[level]())
            buttons.append(Button(label, PLAY_HARDER.id(table.id), ButtonStyle.primary))
        return [*buttons, *share_buttons(table)]

    def before_leaving(self, table: TableFacts) -> Page:
        confirm = Button(_("Give it up"), GIVE_UP.id(table.id), ButtonStyle.danger)
        question = _("Give up this game? It counts as a loss.")
        return Page(question if is_listed(table) else _("Give up this game?"), rows=((confirm,),))


def share_buttons(table: TableFacts) -> list[Button]:
    return [Button(_("Share"), SHARE.id(table.id))] if is_solo_win(table) else []


def boast(table: TableFacts) -> str:
    won = ngettext(
        "🏆 **{name}** won against {count} computer ({level}).",
        "🏆 **{name}** won against {count} computers ({level}).",
        len(table.seats) - 1,
        name=name(table, 0),
        level=LEVEL_NAMES[table.seats[-1].level](),
    )
    return sentences(won, _("It took a hint.") if table.seats[0].hinted else None)


def shared_page(table: TableFacts) -> Page:
    return replace(ending_page(table, None), content=boast(table), rows=((play_button(),),))


def play_button() -> Button:
    return Button(_("Play the computer"), PLAY.id(), ButtonStyle.success)


def first_game_button() -> Button:
    return Button(_("Play the easy computer"), PLAY_LEVEL.id(Level.EASY), ButtonStyle.success)
