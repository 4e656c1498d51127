"""A finished round, one move at a time, in words."""

from dataclasses import replace

from bot.engine.events import Event
from bot.engine.rounds import Round
from bot.engine.scoring import Ending
from bot.engine.views import public_view, seat_view
from bot.tables.model import TableFacts
from bot.text.board import piles_in_words
from bot.text.cards import board_in_words, card_list, count
from bot.text.house_rules import rules_line
from bot.text.panel import Panel, lines
from bot.text.seats import badged_name, name, names
from bot.text.story import story

MOVE_BACK, MOVE_ON = "‹ Move", "Move ›"
TURN_BACK, TURN_ON = "« Turn", "Turn »"
DEAL, END = "First", "Last"
DOWNLOAD, BACK = "Download", "Back"
PICK_ROUND = "Round…"
NO_SUCH_ROUND = "This server has no such finished round. A round shows here once it is over."
DOWNLOADED = "The round's record, with every card. `kings-corner replay FILE` reads it."


def round_name(number: int) -> str:
    return f"Round {number}"


def step_panel(
    table: TableFacts,
    number: int,
    step: Round,
    moves: int,
    told: tuple[Event, ...],
    pictured: int | None,
) -> Panel:
    """`told` is the step's turn as far as it has gone; `pictured`, the seat whose hand is drawn."""
    at, result = len(step.moves), step.state.result
    where = f"move {at} of {moves}" if at else "the deal"
    hands = []
    for seat in range(step.state.players):
        cards = card_list(seat_view(step, seat).hand) or "went out"
        points = f" · {count(result.penalties[seat], 'point')}" if result else ""
        mark = " (pictured)" if seat == pictured else ""
        hands.append(f"{badged_name(table, seat)}{mark} · {cards}{points}")
    return Panel(
        title=f"Table {table.id} · round {number} · {where}",
        body=lines(story(replace(table, notes=()), told, 0, None), _remark(table, step)),
        sections=(("Hands", lines(*hands)), ("Board", piles_in_words(public_view(step)))),
        footer=rules_line(table.options),
    )


def step_alt_text(step: Round, seat: int) -> str:
    hand = card_list(seat_view(step, seat).hand) or "empty"
    return f"The board. {board_in_words(step.state.piles)}. The mover's hand: {hand}."


def _remark(table: TableFacts, step: Round) -> str | None:
    state = step.state
    if state.result:
        blocked = "Nobody can move. " if state.result.ending == Ending.BLOCKED else ""
        return f"**{blocked}The round goes to {names(table, state.result.winners)}.**"
    if step.moves:
        return None
    return (
        "Everyone plays at once."
        if state.turn is None
        else f"**{name(table, state.turn)}** begins."
    )
