"""What a hand says about drawing automatically. Nobody else is told."""

from bot.engine.moves import DRAW
from bot.tables import auto_draw
from bot.tables.model import Table
from bot.text.language import _


def auto_draw_note(table: Table, seat: int) -> str | None:
    if auto_draw.is_offered(table, seat):
        return _("With Auto-draw, I draw or pass for you whenever that is your only move.")
    if table.round.state.turn != seat or not (move := auto_draw.due_move(table)):
        return None
    if move == DRAW:
        return _("I will draw for you in a moment.")
    return _("I will pass for you in a moment.")
