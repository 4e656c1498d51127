"""The review of a round: an overview, then each missed chance, then the costliest turns."""

from dataclasses import replace
from functools import partial

from bot.engine.rounds import replay
from bot.engine.views import seat_view
from bot.pictures.chart import chances_png
from bot.players.review.turns import MissedOut, Mistake
from bot.text.cards import SIGNS, WORDS
from bot.text.review import chart_alt_text, overview_panel, turn_panel
from bot.ui.calls import Call
from bot.ui.components import paging_rows
from bot.ui.pages import Page, Picture
from bot.ui.screens.hand import hand_picture
from bot.ui.screens.table_controls import REVIEW_PAGE


async def show(call: Call, table_id: int, number: int, at: int = 0) -> None:
    """Page 0 is the overview."""
    call.table_id = table_id
    review, record, seat = await call.services.coaching.review(table_id, number, call.user_id)
    found: list[MissedOut | Mistake] = [*review.missed, *review.mistakes]
    at = max(0, min(at, len(found)))
    if at:
        view = seat_view(replay(replace(record, moves=record.moves[: found[at - 1].at])), seat)
        panel = partial(turn_panel, found[at - 1], view, number)
        page = Page(panel=panel(SIGNS), picture=hand_picture(view), without_picture=panel(WORDS))
    else:
        chart = partial(chances_png, review.chances, review.won, {each.turn for each in found})
        picture = Picture(chart, chart_alt_text(review)) if review.chances else None
        page = Page(panel=overview_panel(review, number), picture=picture)
    rows = paging_rows(partial(REVIEW_PAGE.id, table_id, number), at, len(found) + 1)
    await call.show(replace(page, rows=rows))
