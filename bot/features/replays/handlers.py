"""The **Replay** button, and its answer."""

from dataclasses import replace
from functools import partial

from bot.features.replays.frames import replay_gif
from bot.features.replays.rules import latest_steps
from bot.features.replays.sentences import move_list
from bot.features.replays.service import Replays
from bot.refusals import Refusal, Refused
from bot.tables.model import TableFacts
from bot.text.board import board_alt_text
from bot.text.language import _
from bot.text.panel import Panel, lines
from bot.ui.calls import Call
from bot.ui.components import Button
from bot.ui.controls import Ack, Control, RoundNumber, TableId
from bot.ui.limits import QUERIES
from bot.ui.pages import Page, Picture
from bot.ui.router import Router, route
from bot.ui.screens.additions import add_round_button
from bot.ui.screens.pictures import seat_labels, with_marks

_REPLAY = Control[TableId, RoundNumber]("replay", Ack.PRIVATE, QUERIES)


def register(router: Router) -> None:
    router.add(route(_REPLAY, _show))
    router.services.add(Replays(router.services.tables))
    add_round_button(_button)


def _button(table: TableFacts) -> Button:
    # Translators: a noun; the button that shows the latest turns as a moving picture.
    return Button(_("Replay"), _REPLAY.id(table.id, table.round_number), lasting=True)


async def _show(call: Call, table_id: int, number: int) -> None:
    call.table_id, replays = table_id, call.services[Replays]
    table = await replays.table_in_round(table_id, number)
    seat = table.seat_of(call.user_id)
    if seat is None and call.interaction.channel_id != table.channel_id:
        raise Refused(Refusal.NOT_SEATED)
    if not (steps := latest_steps(table.round, seat)):
        raise Refused(_("Nobody has moved in this round yet, so there is nothing to replay."))
    heading = Panel(_("The latest turns"))
    listed = replace(heading, sections=((_("Moves"), move_list(table, steps, seat)),))
    viewer = await call.services.people.find(call.user_id)
    if viewer and not viewer.pictures:
        return await call.show(Page(panel=listed))
    gif = await replays.paint(call.user_id, partial(replay_gif, steps, seat_labels(table)))
    alt = lines(
        _("A moving picture of the latest turns. It ends on this board:"),
        board_alt_text(steps[-1].after),
    )
    picture = Picture(lambda: gif, alt, "replay.gif")
    return await call.show(
        Page(panel=with_marks(table, heading), picture=picture, without_picture=listed)
    )
