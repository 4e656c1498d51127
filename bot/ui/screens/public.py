"""What the whole channel sees of a game. Nothing here is given a seat's view."""

from collections.abc import Iterable
from dataclasses import replace

from discord import ButtonStyle

from bot.engine.views import PublicView, public_view
from bot.refusals import Refusal
from bot.tables.absence import may_claim
from bot.tables.model import Closure, Phase, Table, TableFacts
from bot.tables.options import Pace
from bot.tables.pauses import asking
from bot.tables.verdict import credits_nobody
from bot.text.board import board_panel, board_panel_in_words
from bot.text.cards import SIGNS, Spelling
from bot.text.endings import beside_picture, ending_panel
from bot.text.hand import at_stake
from bot.text.language import _
from bot.text.modes import words_for
from bot.text.panel import lines, mentions, relative_time, sentences
from bot.text.pauses import pause_status
from bot.ui.components import Button, button_rows
from bot.ui.pages import GOLD, GREEN, GREY, Page
from bot.ui.screens import table_controls as controls
from bot.ui.screens.additions import format_buttons, round_buttons
from bot.ui.screens.lobby import closed_lobby_page, lobby_alert_page, lobby_page
from bot.ui.screens.pictures import board_picture, ending_picture, with_marks


def table_page(table: Table, deadline: float | None) -> Page:
    """The table's own message: its lobby, and then its board."""
    if table.current:
        return _board_page(table, public_view(table.current), deadline)
    if deadline:
        return lobby_page(table, deadline)
    return closed_lobby_page(table)


def _board_page(table: TableFacts, view: PublicView, deadline: float | None) -> Page:
    buttons = [_my_hand(table), Button(_("How to play"), controls.HOW_TO_PLAY.id(table.id))]
    buttons += round_buttons(table)
    if any(may_claim(table, seat) for seat in table.present):
        buttons.append(claim_button(table))
    return Page(
        panel=with_marks(table, board_panel(table, view, deadline)),
        picture=board_picture(table, replace(view, turn=None) if table.closure else view),
        without_picture=lambda: board_panel_in_words(table, view, deadline),
        rows=() if table.closure else (tuple(buttons),),
        colour=GREY if table.closure else GREEN,
    )


def alert_page(
    table: Table, called: Iterable[int], pinged: Iterable[int], deadline: float | None
) -> Page:
    """The call to play, for people whose hand is not in their DMs. Both are lists of keys."""
    users = {key: user_id for key in called if (user_id := table.people[key].user_id)}
    ping = tuple(users[key] for key in pinged)
    if table.current is None:
        return replace(lobby_alert_page(table, users), ping=ping)
    words, when = words_for(table.rules), relative_time(deadline or 0)
    calls = []
    seats = {held.player: seat for seat, held in enumerate(table.seats)}
    for key, user_id in users.items():
        seat, who = seats[key], mentions([user_id])
        if table.seats[seat].away:
            calls.append(sentences(who, Refusal.AWAY()))
        elif seat in table.awaited:
            calls.append(lines(words.call_to_play(table, seat, who, when), at_stake(table, seat)))
        else:
            calls.append(who)
    row = (_my_hand(table), *pause_buttons(table))
    return Page(lines(*calls, pause_status(table)), rows=(row,), ping=ping)


def ending_page(
    table: TableFacts,
    next_deal: float | None,
    last_turn: str = "",
    spell: Spelling = SIGNS,
    viewer: int | None = None,
) -> Page:
    """`viewer` is the seat for which it is private."""
    whole = ending_panel(table, next_deal, last_turn, spell, viewer)
    rows = button_rows([*onward_buttons(table), *review_buttons(table)])
    page = Page(panel=whole, rows=tuple(rows), colour=GOLD)
    if picture := ending_picture(table, viewer):
        brief = with_marks(table, beside_picture(table, whole))
        page = replace(page, panel=brief, picture=picture, without_picture=whole)
    return page


def summary_page(table: TableFacts, next_deal: float | None) -> Page:
    """The ending as the channel gets it. At a slow pace nobody is watching, so it notifies them."""
    page = ending_page(table, next_deal)
    if table.closure and format_buttons(table).archives_thread:
        page = replace(page, rows=())
    if table.options.pace == Pace.LIVE:
        return page
    people = [table.person_at(seat) for seat in table.present]
    user_ids = tuple(person.user_id for person in people if person and person.user_id)
    return replace(page, content=mentions(user_ids), ping=user_ids)


def pause_buttons(table: TableFacts) -> list[Button]:
    pause = Button(_("Pause too"), controls.PAUSE.id(table.id))
    resume = Button(_("Resume"), controls.RESUME.id(table.id), ButtonStyle.success)
    return [*([pause] if asking(table) else []), *([resume] if table.pause else [])]


def claim_button(table: TableFacts) -> Button:
    label = _("End the game") if credits_nobody(table) else _("Take the win")
    return Button(label, controls.CLAIM.id(table.id), ButtonStyle.success)


def _my_hand(table: TableFacts) -> Button:
    return Button(_("My hand"), controls.MY_HAND.id(table.id), ButtonStyle.primary)


def onward_buttons(table: TableFacts) -> list[Button]:
    buttons = []
    if table.phase == Phase.BETWEEN_ROUNDS:
        ready = controls.READY.id(table.id, table.round_number)
        buttons.append(Button(_("Ready"), ready, ButtonStyle.success))
    if table.closure:
        buttons += format_buttons(table).after_ending(table)
    if table.closure and table.channel_id and table.format.offers_rematch:
        buttons.append(Button(_("Rematch"), controls.REMATCH.id(table.id), ButtonStyle.success))
    return buttons


def review_buttons(table: TableFacts) -> list[Button]:
    """Only a round that was played out can be reviewed."""
    if table.closure not in (None, Closure.PLAYED_OUT):
        return round_buttons(table)
    review = Button(_("Review"), controls.REVIEW.id(table.id, len(table.sheet)))
    return [review, *round_buttons(table)]
