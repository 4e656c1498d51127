"""What one player sees: their hand, or what stands in its place."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.engine.views import SeatView, seat_view
from bot.pictures.table import hand_png
from bot.refusals import Refusal
from bot.tables.absence import may_claim
from bot.tables.model import Phase, Table
from bot.tables.modes import mode_of
from bot.tables.pauses import awaited_by_pause
from bot.tables.play import allows_hints
from bot.text.auto_draw import auto_draw_note
from bot.text.cards import SIGNS, WORDS
from bot.text.formats import format_words
from bot.text.hand import (
    away_text,
    hand_alt_text,
    hand_heading,
    hand_panel,
    idle_warning,
    result_heading,
    spoken_hand,
)
from bot.text.language import _
from bot.text.panel import lines
from bot.text.pauses import pause_status
from bot.text.story import story
from bot.ui.components import BUTTONS_PER_ROW, ROWS, Button, Row, button_rows
from bot.ui.pages import GOLD, GREEN, Page, Picture
from bot.ui.screens.additions import format_buttons, round_buttons
from bot.ui.screens.move_controls import (
    FULL_NAMES,
    FULL_NAMES_WITH_HINT,
    idle_closing_button,
    move_rows,
    undo_and_then,
)
from bot.ui.screens.pictures import seated_hand_picture, with_marks
from bot.ui.screens.public import (
    claim_button,
    ending_page,
    onward_buttons,
    pause_buttons,
    review_buttons,
)
from bot.ui.screens.table_controls import HINT, JOIN, STILL_HERE


def hand_page(
    table: Table,
    seat: int,
    where: str,
    deadline: float | None,
    *,
    before: Sequence[Row] = (),
    idle_deadline: float | None = None,
    remark: str = "",
    hint: str = "",
    in_words: bool = False,
) -> Page:
    """`where` names the table; `before` is the controls that the message has now."""
    if table.seats[seat].player in table.removed and not table.closure:
        return Page(Refusal.EXPELLED())
    if table.seats[seat].away and not table.closure:
        back = Button(_("Take my seat back"), JOIN.id(table.id, None), ButtonStyle.success)
        return Page(away_text(table, seat, where), rows=((back,),))
    view = seat_view(table.round, seat)
    if table.phase in (Phase.BETWEEN_ROUNDS, Phase.CLOSED):
        last = [event for event in view.events if event.turn == view.events[-1].turn]
        spell = WORDS if in_words else SIGNS
        told = story(table, view.public, last, view.public.turn_number + 1, seat, spell)
        heading = lines(result_heading(table, where), pause_status(table), remark)
        ending = ending_page(table, deadline, told, spell, seat)
        claim = [claim_button(table)] if may_claim(table, seat) else []
        own = [] if table.closure else format_buttons(table).on_hand(table)
        # A second tap on the last move lands on the first row, so nothing there changes anything.
        others = [*onward_buttons(table), *claim, *own, *_pausing(table, seat)]
        first, second = review_buttons(table), others
        if table.closure and format_buttons(table).leads_onward:
            first, second = second, first
        return replace(ending, content=heading, rows=(*button_rows(first), *button_rows(second)))
    if table.phase == Phase.COUNTDOWN or table.paused:
        view = replace(view, legal=())
    remark = lines(auto_draw_note(table, seat), remark)
    if in_words:
        panel = spoken_hand(table, view, deadline, remark)
    else:
        panel = with_marks(table, hand_panel(table, view, deadline, remark))
    opening = not (table.sheet or view.public.turn_number)
    introduction = format_words(table).introduction() if opening else None
    body = lines(introduction, panel.body, hint)
    caption = lines(panel.caption, idle_warning(table, seat, idle_deadline))
    return Page(
        content=lines(hand_heading(table, view, where), pause_status(table)),
        panel=replace(panel, body=body, caption=caption),
        picture=seated_hand_picture(table, view),
        rows=_controls(table, view, before, in_words),
        colour=GOLD if view.legal else GREEN,
    )


def hand_picture(view: SeatView) -> Picture:
    """Of a position that is shown without its players."""
    return Picture(partial(hand_png, view), hand_alt_text(view))


def _controls(
    table: Table, view: SeatView, before: Sequence[Row], in_words: bool
) -> tuple[Row, ...]:
    """The last row's buttons keep their places, so that a late tap cannot land on another."""
    occasional = [claim_button(table)] if may_claim(table, view.seat) else []
    if table.seats[view.seat].idle.warned:
        occasional.append(Button(_("Still here"), STILL_HERE.id(table.id), ButtonStyle.danger))
    occasional += _pausing(table, view.seat)
    steady, own = round_buttons(table), format_buttons(table).on_hand(table)
    if not view.legal and not mode_of(table.rules).fixed_buttons:
        idle = [idle_closing_button(table, view), *steady, *occasional]
        return (*button_rows(idle), *button_rows(own))
    full_names = FULL_NAMES
    if allows_hints(table):  # Room is kept for one, so that no button moves when it comes.
        full_names, waiting = FULL_NAMES_WITH_HINT, table.phase != Phase.PLAYING
        steady.append(Button(_("Hint"), HINT.id(table.id), disabled=waiting))
    extras, room = [*steady, *undo_and_then(table, view.seat, occasional)], BUTTONS_PER_ROW - 1
    apart = button_rows([*own, *extras[room:]])  # Away from Draw.
    most, names = ROWS - len(apart), math.inf if in_words else full_names
    return (*move_rows(table, view, extras[:room], before, most, full_names=names), *apart)


def _pausing(table: Table, seat: int) -> list[Button]:
    return pause_buttons(table) if table.paused or seat in awaited_by_pause(table) else []
