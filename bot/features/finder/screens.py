"""The finder's messages and controls."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.finder import sentences as words
from bot.features.finder.rules import Ending, Search
from bot.tables.consent import Terms
from bot.tables.model import TableFacts
from bot.text.language import _
from bot.text.names import bare, clip
from bot.text.panel import Panel, inline, lines
from bot.ui.components import Button, button_rows
from bot.ui.controls import Ack, Control, TableId
from bot.ui.league.settings import turn_off_button
from bot.ui.limits import CHANGES
from bot.ui.pages import Page
from bot.ui.screens.additions import FormatButtons, MenuEntry, Spot, buttons_at

ServerId = str
"""In digits. It is longer than a control's numbers may be, and its presser may not be there."""

FIND = Control[()]("find", Ack.PRIVATE, CHANGES)
LOOK = Control[bool, ServerId | None]("find-look", Ack.PRIVATE, CHANGES)
"""Begins a search, whatever lobbies there are. The flag is `anywhere`."""
STOP = Control[()]("find-stop", Ack.UPDATE, CHANGES)
STOP_FROM_MENU = Control[()]("find-menu-stop", Ack.PRIVATE, CHANGES)
READY = Control[int, int]("find-ready", Ack.UPDATE)
"""With the search's id, and how often it had been asked."""
JOIN = Control[TableId, Terms]("find-join", Ack.PRIVATE, CHANGES)
PLAY_AGAIN = Control[TableId]("find-again", Ack.PRIVATE, CHANGES)
DECLINE = Control[TableId]("find-decline", Ack.UPDATE)

_FITS_A_PHONE = 3


class FoundButtons(FormatButtons):
    def after_ending(self, table: TableFacts) -> list[Button]:
        return [Button(_("Play again"), PLAY_AGAIN.id(table.id), ButtonStyle.success)]


def find_button() -> Button:
    return Button(_("Find a game"), FIND.id(), ButtonStyle.success)


def look_button(
    label: str, guild_id: int | None, *, anywhere: bool, style: ButtonStyle = ButtonStyle.secondary
) -> Button:
    return Button(label, LOOK.id(anywhere, str(guild_id) if guild_id else None), style)


def menu_entry(search: Search | None, server: str | None) -> MenuEntry:
    if not (search and search.until):
        return MenuEntry(to_play=[find_button()])
    stop = Button(_("Stop looking"), STOP_FROM_MENU.id())
    return MenuEntry(words.looking(search, server), to_play=[stop])


def lobbies_page(lobbies: Sequence[tuple[TableFacts, str]], instead: Button | None) -> Page:
    """Each lobby comes with the name of its channel."""
    joins = [
        _join_button(table, channel if len(lobbies) > 1 else None) for table, channel in lobbies
    ]
    body = lines(*(words.lobby_line(table) for table, _channel in lobbies))
    rows = (*button_rows(joins, _FITS_A_PHONE), *button_rows([instead] if instead else []))
    return Page(panel=Panel(_("Tables that you can join"), body), rows=rows)


def offer_page(table: TableFacts, server: str) -> Page:
    return Page(words.lobby_opened(table, server), rows=((_join_button(table, None),),))


def _join_button(table: TableFacts, channel: str | None) -> Button:
    label = inline(_("Join"), channel and f"#{clip(bare(channel), 30)}")
    return Button(label, JOIN.id(table.id, Terms.of(table.options)), ButtonStyle.primary)


def nothing_to_join_page() -> Page:
    text = _("There is no table to join here. `/kings find` looks for people to play with.")
    return Page(text, rows=((find_button(),),))


def only_anywhere_page() -> Page:
    text = _("In my DM I can only look in every server. To look in one, use `/kings find` there.")
    look = look_button(_("Look anywhere"), None, anywhere=True, style=ButtonStyle.success)
    return Page(text, rows=((look,),))


def call_page(guild_id: int, server: str) -> Page:
    play = look_button(_("Play now"), guild_id, anywhere=False, style=ButtonStyle.success)
    return Page(words.call_to_play(server), rows=((play, turn_off_button(words.CALLS)),))


def looking_page(search: Search, server: str | None) -> Page:
    return Page(lines(words.looking(search, server), words.will_ask()), rows=(_meanwhile(),))


def stop_button() -> Button:
    return Button(_("Stop looking"), STOP.id())


def _meanwhile() -> tuple[Button, ...]:
    return (*buttons_at(Spot.MEANWHILE), stop_button())


def search_page(search: Search, server: str | None, *, has_solo: bool = False) -> Page:
    """The DM that follows a search. `server` is its group's if it has one, or else its own."""
    if search.ended:
        again = find_button()
        if search.until:
            again = look_button(_("Look again"), search.guild_id, anywhere=search.anywhere)
        rows = () if search.ended in (Ending.SEATED, Ending.UNABLE) else ((again,),)
        return Page(words.ending(search.ended), rows=rows)
    if (group := search.group) is None:
        return Page(words.waiting(search, server), rows=(_meanwhile(),))
    ready = Button(_("Ready"), READY.id(search.id, search.asks), ButtonStyle.success, search.ready)
    out = Button(_("Not now"), DECLINE.id(-group.id)) if group.is_rematch else stop_button()
    return Page(words.question(search, group, server, has_solo=has_solo), rows=((ready, out),))
