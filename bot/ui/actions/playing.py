"""Making moves, by pressing or by typing, and looking at the table."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.engine.legality import IllegalMove
from bot.engine.moves import Move, parse_card
from bot.engine.views import SeatView
from bot.refusals import Refusal, Refused
from bot.storage.database import StorageError
from bot.tables import auto_draw, play
from bot.tables.guards import LostRace, seated
from bot.tables.model import Phase, Stamp, Table
from bot.tables.modes import mode_of
from bot.text.illegal import why_illegal
from bot.text.language import _
from bot.text.refusals import lost_race
from bot.text.typed.reader import read_move
from bot.ui.actions.at_table import change, show_hand
from bot.ui.barring import unseat_barred
from bot.ui.calls import Call
from bot.ui.screens.move_controls import read_token
from bot.ui.screens.public import table_page


async def press_move(
    call: Call, table: Table, round_number: int, revision: int, token: str
) -> None:
    move, stamp = read_token(token, round_number, revision)
    await _then_redraw(call, table, change(call, table, play.press, move, stamp))
    await _note_offer(call, table)


async def press_run(
    call: Call, table: Table, round_number: int, revision: int, token: str, others: str
) -> None:
    first, stamp = read_token(token, round_number, revision)
    rest = [parse_card(card) for card in others.split(",")]
    await _then_redraw(call, table, change(call, table, play.press_run, first, stamp, rest))


async def pick_move(
    call: Call, table: Table, round_number: int, revision: int, _menu: str, token: str
) -> None:
    await press_move(call, table, round_number, revision, token)


async def type_move(call: Call, table: Table, text: str, stamp: Stamp | None) -> None:
    """A command is meant for now. It has a `stamp` only if it waited for a choice of table."""
    await _make_move(call, table, partial(read_move, text), stamp)


async def end_turn(call: Call, table: Table, stamp: Stamp | None) -> None:
    await _make_move(call, table, lambda view: view.public.closing_move, stamp)


async def _make_move(
    call: Call, table: Table, pick: Callable[[SeatView], Move], stamp: Stamp | None
) -> None:
    try:
        moved = await change(call, table, play.make_move, pick, stamp)
    except Exception:
        await _count_activity(call, table)
        raise
    await show_hand(call, moved)
    await _note_offer(call, table)


async def accept_auto_draw(call: Call, table: Table) -> None:
    seated(table, call.user_id)
    await call.services.people.amend(call.user_id, auto_draw=True, auto_draw_offered=True)
    await show_hand(call, table, _("Auto-draw is on. You can turn it off in /kings-settings."))
    await _count_activity(call, table)


async def _note_offer(call: Call, before: Table) -> None:
    """Someone who moves while auto-draw is on offer has passed it over, and is not asked again."""
    latest = call.services.tables.get(before.id)
    moved = latest is None or latest.revision != before.revision
    if moved and auto_draw.is_offered(before, before.seat_of(call.user_id)):
        with suppress(StorageError):
            await call.services.people.amend(call.user_id, auto_draw_offered=True)


async def undo(call: Call, table: Table, stamp: Stamp | None) -> None:
    await show_hand(call, await change(call, table, play.undo, stamp))


async def press_undo(call: Call, table: Table, round_number: int, revision: int) -> None:
    await _then_redraw(call, table, change(call, table, play.undo, Stamp(round_number, revision)))


async def ready(call: Call, table: Table, round_number: int) -> None:
    unready = [seat for seat in table.present if not table.seats[seat].ready]
    deals = table.phase == Phase.BETWEEN_ROUNDS and unready == [table.seat_of(call.user_id)]
    if deals and table.format.clocked:
        await unseat_barred(call.services, table)
    await show_hand(call, await change(call, table, play.ready, round_number))


async def still_here(call: Call, table: Table) -> None:
    await show_hand(call, await change(call, table, play.count_activity))


async def my_hand(call: Call, table: Table) -> None:
    seated(table, call.user_id)
    if table.phase == Phase.LOBBY:
        raise Refused(Refusal.NOT_STARTED)
    await show_hand(call, table)
    await _count_activity(call, table)


async def board(call: Call, table: Table) -> None:
    publisher = call.services.publisher
    if call.in_dm or table.channel_id is None:
        page = table_page(table, publisher.surroundings(table).deadline(table))
        return await call.show(page.without_clocks())
    publisher.bring_board_down(table.id)
    return await call.say(_("The board is on its way to the bottom of the channel."))


async def _then_redraw(call: Call, table: Table, attempt: Awaitable[Table]) -> None:
    """Whatever comes of a press, the hand that was pressed is drawn afresh."""
    try:
        table = await attempt
    except Exception as error:
        remark = _remark(table, error)
        with suppress(Refused):
            await show_hand(call, table, remark or "")
        await _count_activity(call, table)
        if remark is None:
            raise
    else:
        await show_hand(call, table)


def _remark(table: Table, error: Exception) -> str | None:
    """What the fresh hand says of a refused press; None if it needs a message of its own."""
    if isinstance(error, LostRace):
        return lost_race(error)
    if isinstance(error, IllegalMove) and mode_of(table.rules).fixed_buttons:
        return why_illegal(error)
    return "" if isinstance(error, Refused) and error.why == Refusal.OVERTAKEN else None


async def _count_activity(call: Call, table: Table) -> None:
    with suppress(Refused, StorageError):
        await change(call, table, play.count_activity)
