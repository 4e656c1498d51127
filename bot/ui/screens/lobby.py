"""The lobby's message."""

from discord import ButtonStyle

from bot.engine.rules import MAX_PLAYERS
from bot.players.levels import Level
from bot.tables.lobby import TEAMS
from bot.tables.model import TableFacts
from bot.text import labels
from bot.text.lobby import LEVELS, join_team, level_choice, lobby_panel
from bot.text.seats import bare_name
from bot.ui.controls import Button, Option, Row, Select, control_id
from bot.ui.pages import Page


def lobby_page(table: TableFacts, expires: float) -> Page:
    full = len(table.seats) == MAX_PLAYERS
    rows: list[Row] = [
        (
            Button(labels.JOIN, control_id("join", table.id), ButtonStyle.primary),
            Button(labels.LEAVE, control_id("leave", table.id)),
            Button(labels.ADD_COMPUTER, control_id("computer", table.id), disabled=full),
            Button(labels.HOUSE_RULES, control_id("house", table.id)),
            start_button(table),
        )
    ]
    if table.rules.pairs:
        rows.append(tuple(Button(join_team(t), control_id("team", table.id, t)) for t in TEAMS))
    levels = tuple(
        Option(level_choice(table, number, level), f"{number}:{level}", LEVELS[level])
        for number, seat in enumerate(table.seats)
        if seat.player is None
        for level in Level
    )
    if levels:
        rows.append(Select(labels.COMPUTER_LEVEL, control_id("level", table.id), levels))
    others = tuple(
        Option(bare_name(table, number), f"{number}:{seat.player or ''}")
        for number, seat in enumerate(table.seats)
        if number != table.host
    )
    if others:
        rows.append(Select(labels.REMOVE_SEAT, control_id("remove", table.id), others))
    return Page(panel=lobby_panel(table, expires), rows=tuple(rows))


def start_button(table: TableFacts) -> Button:
    return Button(labels.START, control_id("start", table.id), ButtonStyle.success)
