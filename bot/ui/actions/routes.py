"""Which action answers each game command and each control."""

from functools import partial

import discord

from bot.players.levels import Level
from bot.tables.model import Table
from bot.tables.refusals import Refusal, Refused
from bot.text.language import _
from bot.text.names import bare, clip
from bot.text.panel import inline
from bot.text.typed.reader import LONGEST, Unreadable
from bot.ui.actions import inviting, learning, playing, review, seating, solo
from bot.ui.actions.at_table import TableAction, check_channel, commanded_tables, pressed_table
from bot.ui.calls import Ack, Call
from bot.ui.components import BUTTONS_PER_ROW, ROWS, Button, button_rows
from bot.ui.pages import Page
from bot.ui.router import Route
from bot.ui.screens.move_controls import stamped

_COMMANDS: dict[str, TableAction] = {
    "join": seating.join,
    "start": seating.start,
    "leave": seating.leave,
    "hand": playing.my_hand,
    "board": playing.board,
    "draw": playing.end_turn,
    "undo": playing.undo,
    "hint": learning.hint,
    "rules": learning.rules,
    "pause": seating.pause,
    "resume": seating.resume,
}
_NOT_FOR_SOLO = ("join", "start")
_ABOUT_THE_CHANNEL = (*_NOT_FOR_SOLO, "board", "rules")


async def run_command(call: Call, name: str, text: str = "") -> None:
    """Run a `/kings` command on its table, asking which only when there are several."""
    if len(text) > LONGEST:
        raise Unreadable
    tables = commanded_tables(call, about_own_cards=name not in _ABOUT_THE_CHANNEL)
    if name in _NOT_FOR_SOLO:
        tables = [table for table in tables if not table.venue.is_dm]
    if len(tables) == 1:
        await _action(name, text)(call, check_channel(call, tables[0]))
    elif tables:
        buttons = [
            Button(_label(call, t), stamped(t, t.revision, "at", name, text)) for t in tables
        ]
        rows = button_rows(buttons[: ROWS * BUTTONS_PER_ROW])
        await call.say(Page(_("You are at several tables. Which one?"), rows=tuple(rows)))
    elif name == "rules":
        await learning.rules(call, None)
    else:
        raise Refused(Refusal.NO_TABLE if call.interaction.guild_id else Refusal.NOT_AT_ANY_TABLE)


async def run_invite(call: Call, invitee: discord.User | discord.Member) -> None:
    table = call.services.tables.in_channel(call.interaction.channel_id)
    if table is None:
        raise Refused(Refusal.NO_TABLE if call.interaction.guild_id else Refusal.SERVERS_ONLY)
    await inviting.invite(call, check_channel(call, table), invitee)


def _action(name: str, text: str) -> TableAction:
    return partial(playing.type_move, text=text) if name == "play" else _COMMANDS[name]


async def _run_at_chosen_table(call: Call, table: Table) -> None:
    await _action(call.arguments[3], ":".join(call.arguments[4:]))(call, table)


def _label(call: Call, table: Table) -> str:
    client = call.interaction.client
    server = client.get_guild(table.guild_id)
    name = getattr(client.get_channel(table.venue.channel_id or 0), "name", None)
    place = f"#{clip(bare(name), 30)}" if name else _("Table {table}", table=table.id)
    where = inline(place, clip(bare(server.name), 30) if server else None)
    my_turn = table.current is not None and table.round.state.turn == table.seat_of(call.user_id)
    return _("Your turn: {where}", where=where) if my_turn else where


def _at_table(action: TableAction, ack: Ack, rest: str = "", choice: str | None = None) -> Route:
    """The first argument is the table."""
    return Route(lambda call: action(call, pressed_table(call)), ack, f"#{rest}", choice)


_STAMP = ":#:#"
ROUTES = {
    "join": _at_table(seating.join, Ack.PRIVATE, "(:#:[01])?"),
    "agree": _at_table(seating.agree, Ack.UPDATE, ":#:[01]"),
    "leave": _at_table(seating.leave, Ack.PRIVATE),
    "computer": _at_table(seating.add_computer, Ack.UPDATE),
    "level": _at_table(seating.set_level, Ack.UPDATE, choice=f"#:({'|'.join(Level)})"),
    "remove": _at_table(seating.remove, Ack.UPDATE, choice="#:(#)?"),
    "team": _at_table(seating.pick_team, Ack.UPDATE, ":[01]"),
    "house": Route(seating.open_house_rules, Ack.NONE, "#"),
    "housed": _at_table(seating.save_house_rules, Ack.UPDATE),
    "start": _at_table(seating.start, Ack.UPDATE),
    "fill": _at_table(seating.fill_and_start, Ack.UPDATE),
    "claim": _at_table(seating.claim, Ack.UPDATE),
    "rematch": Route(seating.rematch, Ack.PRIVATE, "#"),
    "invite": _at_table(inviting.invite_chosen, Ack.PRIVATE, choice="[0-9]+"),
    "thread": Route(inviting.open_in_thread, Ack.UPDATE, inviting.OPTIONS_PATTERN),
    "pause": _at_table(seating.pause, Ack.UPDATE),
    "resume": _at_table(seating.resume, Ack.UPDATE),
    "solo": Route(solo.against_level, Ack.PRIVATE, "|".join(Level)),
    "solo-again": Route(solo.play_again, Ack.PRIVATE, "#"),
    "solo-quit": _at_table(solo.give_up, Ack.UPDATE),
    "hand": _at_table(playing.my_hand, Ack.PRIVATE),
    "here": _at_table(playing.still_here, Ack.UPDATE),
    "move": _at_table(playing.press_move, Ack.UPDATE, f"{_STAMP}:[^:]+"),
    "pick": _at_table(playing.pick_move, Ack.UPDATE, f"{_STAMP}:[a-z]+", choice=".+"),
    "undo": _at_table(playing.press_undo, Ack.UPDATE, _STAMP),
    "ready": _at_table(playing.ready, Ack.UPDATE, ":#"),
    "rules": _at_table(learning.rules, Ack.PRIVATE),
    "hint": _at_table(learning.offer_hint, Ack.PRIVATE),
    "hint-yes": _at_table(learning.hint, Ack.UPDATE),
    "review": Route(review.overview, Ack.PRIVATE, "#:#"),
    "reviewed": Route(review.turn_page, Ack.UPDATE, "#:#:#"),
    "missed": Route(review.missed_chance, Ack.UPDATE, "#:#:#"),
    "at": _at_table(_run_at_chosen_table, Ack.PRIVATE, f"{_STAMP}:(play|{'|'.join(_COMMANDS)}):.*"),
}
