"""`/history`, in private: a player's matches, and each finished round with every hand open."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from discord import ButtonStyle

from bot.engine.records import Record, record_to_json
from bot.engine.rounds import Round, replay_steps
from bot.engine.views import seat_view
from bot.pictures.table import hand_png
from bot.refusals import Refused
from bot.tables.model import Table
from bot.text.language import _, pgettext
from bot.text.league import history as words
from bot.text.names import FORGOTTEN, without_isolates
from bot.text.seats import bare_name
from bot.ui.caller import User, names_of, scope_of
from bot.ui.calls import Call
from bot.ui.components import OPTIONS_PER_SELECT, Button, Option, Row, Select, paging_rows
from bot.ui.controls import Ack, Control, Menu, PageNumber, PlayerKey, RoundNumber, TableId
from bot.ui.pages import Download, Page, Picture
from bot.ui.router import route
from bot.ui.screens.table_controls import REVIEW


class _Bookmark(NamedTuple):
    """A position in a round, and the page that led there. Control ids keep this field order."""

    player: int
    page: int
    table_id: int
    round_number: int = 1
    at: int = 0
    """How many moves have been made."""


_TURN_PAGE = Control[PlayerKey, PageNumber]("history", Ack.UPDATE)
_PICK = Menu[PlayerKey, PageNumber, TableId | None, int]("past", Ack.UPDATE)
"""Picks a table or, if it names one, a round."""
_STEP = Control[_Bookmark, str]("step", Ack.UPDATE)
"""The word only tells apart two buttons that lead to the same position."""
_DOWNLOAD = Control[TableId, RoundNumber]("record")


async def history(call: Call, user: User) -> None:
    player = await call.services.people.find(user.id)
    await _list_matches(call, player.key if player else 0, 0, names_of(call, user)[user.id])


async def _turn_page(call: Call, player: int, number: int) -> None:
    await _list_matches(call, player, number, FORGOTTEN())


async def _list_matches(call: Call, player: int, number: int, name: str) -> None:
    """`name` is used only if there is nothing to show."""
    viewer = await call.services.people.find(call.user_id)
    scope = scope_of(call, own=player == (viewer.key if viewer else 0))
    page = await call.services.history.page(scope, player, number)
    if page is None:
        raise Refused(words.no_history(name, scope.guild_id))
    options = tuple(
        Option(words.match_title(page, m), str(m.outcome.table_id), words.opponents_line(page, m))
        for m in page.matches
        if m.outcome.rounds
    )
    pick = Select(_("Step through a match…"), _PICK.id(player, page.number, None), options)
    paging = paging_rows(partial(_TURN_PAGE.id, player), page.number, page.pages)
    rows = (pick, *paging) if options else paging
    await call.show(Page(panel=words.history_panel(page), rows=rows))


async def _pick(call: Call, player: int, page: int, table_id: int | None, picked: int) -> None:
    where = (picked,) if table_id is None else (table_id, picked)
    await _show_step(call, _Bookmark(player, page, *where))


async def _download(call: Call, table_id: int, number: int) -> None:
    table, record = await _finished_round(call, table_id, number)
    names = tuple(without_isolates(bare_name(table, seat)) for seat in range(record.players))
    data = (
        json.dumps(record_to_json(replace(record, names=names)), ensure_ascii=False).encode()
        + b"\n"
    )
    text = _("The round's record, with every card. `kings-corner replay FILE` reads it.")
    file = Download(f"kings-table-{table_id}-round-{number}.json", data)
    await call.show(Page(text, download=file))


async def _finished_round(call: Call, table_id: int, number: int) -> tuple[Table, Record]:
    call.table_id = table_id
    scope = scope_of(call, own=True)
    found = await call.services.history.finished_round(scope, table_id, number)
    if found and (scope.guild_id or found[0].seat_of(call.user_id) is not None):
        return found
    raise Refused(_("This server has no such finished round. A round shows here once it is over."))


async def _show_step(call: Call, mark: _Bookmark) -> None:
    table, record = await _finished_round(call, mark.table_id, mark.round_number)
    steps = list(replay_steps(record))
    mark = mark._replace(at=min(mark.at, len(steps) - 1))
    step = steps[mark.at]
    mover = step.moves[-1].seat if step.moves else None
    seat = record.first if mover is None else mover
    panel = partial(words.step_panel, table, mark.round_number, steps, mark.at)
    picture = Picture(partial(hand_png, seat_view(step, seat)), words.step_alt_text(step, seat))
    rows = _step_rows(mark, steps, len(table.sheet), played=table.seat_of(call.user_id) is not None)
    await call.show(
        Page(panel=panel(seat), picture=picture, rows=rows, without_picture=panel(None))
    )


def _step_rows(
    mark: _Bookmark, steps: Sequence[Round], rounds: int, *, played: bool
) -> tuple[Row, ...]:
    def jump(label: str, tag: str, at: int, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        link = _STEP.id(mark._replace(at=at), tag)
        return Button(label, link, style, disabled=at == mark.at)

    last, turns = len(steps) - 1, [step.state.turn_number for step in steps]
    turn_ends = [at for at in range(1, last) if turns[at] != turns[at - 1]]
    rows: list[Row] = [
        (
            # Translators: "Turn" and "Move" are nouns. These buttons step back or on by one.
            jump(_("« Turn"), "a", max((at for at in turn_ends if at < mark.at), default=0)),
            jump(_("‹ Move"), "b", max(mark.at - 1, 0)),
            jump(_("Move ›"), "c", min(mark.at + 1, last), ButtonStyle.primary),
            jump(_("Turn »"), "d", min((at for at in turn_ends if at > mark.at), default=last)),
        ),
        (
            jump(pgettext("position in a replay", "First"), "e", 0),
            jump(pgettext("position in a replay", "Last"), "f", last),
            Button(_("Download"), _DOWNLOAD.id(mark.table_id, mark.round_number)),
            Button(_("Back"), _TURN_PAGE.id(mark.player, mark.page)),
        ),
    ]
    if played:
        rows.append((Button(_("Review"), REVIEW.id(mark.table_id, mark.round_number)),))
    if rounds > 1:
        # The rounds nearest this one, so that a very long match can still be walked through.
        near = sorted(range(1, rounds + 1), key=lambda number: abs(number - mark.round_number))
        options = tuple(
            Option(_("Round {number}", number=n), str(n), default=n == mark.round_number)
            for n in sorted(near[:OPTIONS_PER_SELECT])
        )
        link = _PICK.id(mark.player, mark.page, mark.table_id)
        rows.append(Select(_("Round…"), link, options))
    return tuple(rows)


ROUTES = (
    route(_TURN_PAGE, _turn_page),
    route(_PICK, _pick),
    route(_STEP, lambda call, mark, _button: _show_step(call, mark)),
    route(_DOWNLOAD, _download),
)
