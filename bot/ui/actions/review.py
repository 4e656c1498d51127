"""The review of a round: an overview, then each missed chance, then the costliest turns."""

from dataclasses import replace
from functools import partial

from bot.engine.rounds import replay
from bot.engine.views import seat_view
from bot.pictures.chart import chances_png
from bot.players.review.turns import MissedOut, Mistake
from bot.text.language import _
from bot.text.review import chart_alt_text, overview_panel, turn_panel
from bot.ui.calls import Call
from bot.ui.components import Button, control_id
from bot.ui.pages import Page, Picture
from bot.ui.screens.hand import hand_picture


async def overview(call: Call) -> None:
    await _show(call, 0)


async def turn_page(call: Call) -> None:
    await _show(call, int(call.arguments[2]))


async def missed_chance(call: Call) -> None:
    """The buttons of 1.0.0, which had no overview and counted missed chances from 0."""
    await _show(call, int(call.arguments[2]) + 1)


async def _show(call: Call, at: int) -> None:
    """The control's arguments begin with the table and the round."""
    table_id, number = map(int, call.arguments[:2])
    call.table_id = table_id
    review, record, seat = await call.services.reviews.review(table_id, number, call.user_id)
    found: list[MissedOut | Mistake] = [*review.missed, *review.mistakes]
    at = max(0, min(at, len(found)))
    if at:
        view = seat_view(replay(replace(record, moves=record.moves[: found[at - 1].at])), seat)
        page = Page(panel=turn_panel(found[at - 1], view, number), picture=hand_picture(view))
    else:
        chart = partial(chances_png, review.chances, review.won, {each.turn for each in found})
        picture = Picture(chart, chart_alt_text(review)) if review.chances else None
        page = Page(panel=overview_panel(review, number), picture=picture)
    turner = partial(control_id, "reviewed", table_id, number)
    paging = (
        Button(_("Previous"), turner(max(0, at - 1)), disabled=at == 0),
        Button(_("Next"), turner(at + 1), disabled=at == len(found)),
    )
    await call.show(replace(page, rows=(paging,) if found else ()))
