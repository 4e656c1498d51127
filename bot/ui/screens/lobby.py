"""The lobby's message."""

from collections.abc import Mapping

from discord import ButtonStyle

from bot.engine.rules import MAX_PLAYERS
from bot.players.levels import Level
from bot.tables.consent import Terms, unconsenting
from bot.tables.lobby import teams
from bot.tables.model import TableFacts
from bot.tables.notices import Notice, lobby_notice
from bot.text.endings import closed_lobby_panel, headline
from bot.text.language import _
from bot.text.lobby import LEVEL_MEANINGS, lobby_panel, notice_text
from bot.text.panel import inline, lines, mentions, sentences
from bot.text.seats import LEVEL_NAMES, TEAM_TITLES, bare_name, computer_name
from bot.ui.components import Button, Option, Row, Select, UserSelect, button_rows
from bot.ui.pages import GREY, Page
from bot.ui.screens import table_controls as controls
from bot.ui.screens.additions import Spot, buttons_at


def lobby_page(table: TableFacts, expires: float) -> Page:
    full = len(table.seats) == MAX_PLAYERS
    rows: list[Row] = [
        (
            Button(_("Join"), controls.JOIN.id(table.id, None), ButtonStyle.primary),
            Button(_("Leave"), controls.LEAVE.id(table.id)),
            Button(_("Add computer"), controls.ADD_COMPUTER.id(table.id), disabled=full),
            Button(_("House rules"), controls.OPEN_RULES.id(table.id)),
            start_button(table),
        )
    ]
    sides = range(len(teams(table))) if table.rules.pairs else ()
    choices = [Button(TEAM_TITLES[team](), controls.PICK_TEAM.id(table.id, team)) for team in sides]
    agree = [_agree_button(table)] if unconsenting(table) else []
    rows += button_rows([*choices, *agree, *buttons_at(Spot.LOBBY)])
    levels = tuple(
        Option(
            f"{computer_name(table, number)}: {LEVEL_NAMES[level]()}",
            controls.SET_LEVEL.value(controls.SeatLevel(number, level)),
            LEVEL_MEANINGS[level](),
        )
        for number, seat in enumerate(table.seats)
        if seat.player is None
        for level in Level
    )
    if levels:
        rows.append(
            Select(_("Host: choose a computer's level…"), controls.SET_LEVEL.id(table.id), levels)
        )
    others = tuple(
        Option(
            bare_name(table, number), controls.REMOVE.value(controls.Occupant(number, seat.player))
        )
        for number, seat in enumerate(table.seats)
        if number != table.host
    )
    if others:
        rows.append(Select(_("Host: remove someone…"), controls.REMOVE.id(table.id), others))
    if not full:
        rows.append(UserSelect(_("Invite someone…"), controls.INVITE.id(table.id)))
    return Page(panel=lobby_panel(table, expires), rows=tuple(rows))


def start_button(table: TableFacts) -> Button:
    return Button(_("Start"), controls.START.id(table.id), ButtonStyle.success)


def closed_lobby_page(table: TableFacts) -> Page:
    return Page(panel=closed_lobby_panel(table), colour=GREY)


def lobby_dm_page(table: TableFacts, player: int, where: str) -> Page:
    notice = lobby_notice(table, player)
    if table.closure and notice != Notice.REMOVED:
        return Page(inline(where, headline(table)))
    if notice is None:
        return Page(_("While you have a seat at {where}, your hand will arrive here.", where=where))
    heading = _("The table at {where}", where=where)
    rows = button_rows(_answers(table, notice))
    return Page(lines(heading, notice_text(table, notice)), rows=tuple(rows))


def lobby_alert_page(table: TableFacts, users: Mapping[int, int]) -> Page:
    """`users` has the Discord id of each person to be told in the channel, by key."""
    if table.closure:
        return Page(sentences(mentions(users.values()), headline(table)))
    told: dict[Notice | None, list[int]] = {}
    for key, user_id in users.items():
        told.setdefault(lobby_notice(table, key), []).append(user_id)
    cannot_dm = _("I cannot DM you, so I will call you here. You play through **My hand**.")
    rows = (
        sentences(mentions(user_ids), notice_text(table, notice) if notice else cannot_dm)
        for notice, user_ids in told.items()
    )
    buttons = dict.fromkeys(b for notice in told if notice for b in _answers(table, notice))
    return Page(lines(*rows), rows=tuple(button_rows(list(buttons))))


def join_button(table: TableFacts) -> Button:
    """For a message that may outlive the rules that it shows."""
    return Button(
        _("Join"), controls.JOIN.id(table.id, Terms.of(table.options)), ButtonStyle.primary
    )


def _agree_button(table: TableFacts) -> Button:
    return Button(
        _("Agree"), controls.AGREE.id(table.id, Terms.of(table.options)), ButtonStyle.success
    )


def _answers(table: TableFacts, notice: Notice) -> list[Button]:
    match notice:
        case Notice.SEAT_HELD:
            return [join_button(table)]
        case Notice.PLEASE_AGREE:
            return [_agree_button(table), Button(_("Leave"), controls.LEAVE.id(table.id))]
        case Notice.REMOVED:
            return []
    return [start_button(table)]
