"""Which action answers each game command and each control."""

from functools import partial

import discord

from bot.refusals import Refusal, Refused
from bot.tables.model import Stamp, Table
from bot.text.formats import format_words
from bot.text.language import _
from bot.text.names import bare, clip
from bot.text.panel import inline
from bot.text.typed.reader import LONGEST, Unreadable
from bot.ui.actions import inviting, learning, playing, review, seating, threads
from bot.ui.actions.at_table import (
    TableAction,
    at_table,
    check_channel,
    commanded_tables,
    tables_with_cards,
)
from bot.ui.calls import Call
from bot.ui.components import BUTTONS_PER_ROW, ROWS, Button, button_rows
from bot.ui.pages import Page
from bot.ui.permissions import guild_of
from bot.ui.router import route
from bot.ui.screens import table_controls as controls

_NEED_A_LOBBY_OR_SUBSTITUTE = ("join", "start")
_ABOUT_CARDS = ("hand", "play", "draw", "undo", "hint")
_ABOUT_THE_CHANNEL = ("join", "start", "board", "rules")


async def run_command(call: Call, name: str, text: str = "") -> None:
    """Run a `/kings` command on its table, asking which only when there are several."""
    if len(text) > LONGEST:
        raise Unreadable
    tables = commanded_tables(call, about_own_cards=name not in _ABOUT_THE_CHANNEL)
    if name in _ABOUT_CARDS:
        tables = tables_with_cards(call)
    if name in _NEED_A_LOBBY_OR_SUBSTITUTE:
        tables = [table for table in tables if table.format.clocked]
    if len(tables) == 1:
        await _action(name, text, None)(call, check_channel(call, tables[0]))
    elif tables:
        buttons = [
            Button(
                table_label(call, t),
                controls.RUN_HERE.id(t.id, t.round_number, t.revision, name, text),
            )
            for t in tables
        ]
        rows = button_rows(buttons[: ROWS * BUTTONS_PER_ROW])
        await call.say(Page(_("You are at several tables. Which one?"), rows=tuple(rows)))
    elif name == "rules":
        await learning.rules(call, None)
    elif name == "join" and call.services.nothing_to_join:
        await call.say(await call.services.nothing_to_join(call.interaction))
    else:
        raise Refused(Refusal.NO_TABLE if call.interaction.guild_id else Refusal.NOT_AT_ANY_TABLE)


async def run_invite(call: Call, invitee: discord.User | discord.Member) -> None:
    table = call.services.tables.in_channel(call.interaction.channel_id)
    if table is None:
        raise Refused(Refusal.NO_TABLE if call.interaction.guild_id else Refusal.SERVERS_ONLY)
    await inviting.invite(call, check_channel(call, table), invitee)


def _action(name: str, text: str, stamp: Stamp | None) -> TableAction:
    actions: dict[str, TableAction] = {
        "join": seating.join,
        "start": seating.start,
        "leave": seating.leave,
        "pause": seating.pause,
        "resume": seating.resume,
        "hand": playing.my_hand,
        "board": playing.board,
        "play": partial(playing.type_move, text=text, stamp=stamp),
        "draw": partial(playing.end_turn, stamp=stamp),
        "undo": partial(playing.undo, stamp=stamp),
        "hint": learning.hint,
        "rules": learning.rules,
    }
    if name not in actions:
        raise Refused(Refusal.RETIRED_CONTROL)
    return actions[name]


async def _run_here(
    call: Call, table: Table, round_number: int, revision: int, name: str, text: str
) -> None:
    await _action(name, text, Stamp(round_number, revision))(call, table)


def table_label(call: Call, table: Table) -> str:
    client = call.interaction.client
    server = guild_of(client, table.guild_id)
    name = table.channel_id and getattr(client.get_channel(table.channel_id), "name", None)
    place = f"#{clip(bare(name), 30)}" if name else format_words(table).table_name(table)
    where = inline(place, clip(bare(server.name), 30) if server else None)
    my_turn = table.current is not None and table.round.state.turn == table.seat_of(call.user_id)
    return _("Your turn: {where}", where=where) if my_turn else where


ROUTES = (
    at_table(controls.JOIN, seating.join),
    at_table(controls.AGREE, seating.agree),
    at_table(controls.LEAVE, seating.leave),
    at_table(controls.ADD_COMPUTER, seating.add_computer),
    at_table(controls.SET_LEVEL, seating.set_level),
    at_table(controls.REMOVE, seating.remove),
    at_table(controls.PICK_TEAM, seating.pick_team),
    at_table(controls.OPEN_RULES, seating.open_house_rules),
    at_table(controls.SAVE_RULES, seating.save_house_rules),
    at_table(controls.START, seating.start),
    at_table(controls.FILL_AND_START, partial(seating.start, fill=True)),
    at_table(controls.INVITE, inviting.invite_chosen),
    route(controls.OPEN_IN_THREAD, threads.open_in_thread),
    at_table(controls.MY_HAND, playing.my_hand),
    at_table(controls.MOVE, playing.press_move),
    at_table(controls.PLAY_RUN, playing.press_run),
    at_table(controls.PICK_MOVE, playing.pick_move),
    at_table(controls.UNDO, playing.press_undo),
    at_table(controls.AUTO_DRAW, playing.accept_auto_draw),
    at_table(controls.STILL_HERE, playing.still_here),
    at_table(controls.HOW_TO_PLAY, learning.rules),
    at_table(controls.HINT, learning.offer_hint),
    at_table(controls.CONFIRM_HINT, learning.hint),
    at_table(controls.PAUSE, seating.pause),
    at_table(controls.RESUME, seating.resume),
    at_table(controls.CLAIM, seating.claim),
    at_table(controls.RUN_HERE, _run_here),
    at_table(controls.READY, playing.ready),
    route(controls.REMATCH, seating.rematch),
    route(controls.REVIEW, review.show),
    route(controls.REVIEW_PAGE, review.show),
    route(controls.MISSED_CHANCE, lambda call, id_, n, at: review.show(call, id_, n, at + 1)),
)
