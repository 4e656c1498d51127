"""The daily puzzle's pages: a try, its ending, the solution and a shared result."""

from dataclasses import replace

from discord import ButtonStyle

from bot.engine.moves import DRAW
from bot.engine.views import SeatView
from bot.puzzles.attempts import DAY, Attempt
from bot.puzzles.daily import Progress
from bot.text.cards import move_name
from bot.text.language import _
from bot.text.panel import inline
from bot.text.puzzles import daily as words
from bot.text.puzzles.days import day_name
from bot.ui.components import (
    BUTTONS_PER_ROW,
    ROWS,
    Button,
    Option,
    Row,
    Select,
    button_rows,
    control_id,
)
from bot.ui.pages import Page
from bot.ui.puzzles.offers import daily_button
from bot.ui.puzzles.position import move_button, position_page
from bot.ui.screens.move_controls import offered_moves

_MOST_MOVE_BUTTONS = (ROWS - 2) * BUTTONS_PER_ROW


def puzzle_page(progress: Progress, *, in_server: bool) -> Page:
    attempt = progress.attempt
    view = progress.puzzle.view_after(attempt.moves)
    caption = words.state(progress, view)
    if progress.finished:
        view, rows = replace(view, legal=()), _ending_rows(progress, in_server=in_server)
    else:
        rows = [*_move_rows(attempt, view), (_restart_button(attempt, view),)]
    return position_page(words.title(attempt), view, caption, rows)


def solution_page(progress: Progress, made: int) -> Page:
    """The position after so many moves of the solution, and the move that comes next."""
    puzzle, attempt = progress.puzzle, progress.attempt
    moves = len(puzzle.solution)
    made = max(0, min(made, moves))
    view, coming = puzzle.view_after(puzzle.solution[:made]), puzzle.solution[made : made + 1]
    caption = _("Every card is played.")
    if coming:
        move = move_name(coming[0], view.public.piles)
        caption = _("Move {number} of {moves}: **{move}**", number=made + 1, moves=moves, move=move)
    paging = (
        Button(_("Previous"), _link("puzzle-solution", attempt, made - 1), disabled=made == 0),
        Button(_("Next"), _link("puzzle-solution", attempt, made + 1), disabled=not coming),
        Button(_("Back to the result"), _link("puzzle-result", attempt)),
    )
    title = inline(_("Solution"), day_name(attempt.day))
    return position_page(title, replace(view, legal=coming), caption, [paging])


def shared_page(progress: Progress, name: str) -> Page:
    row = (daily_button(), _results_button(progress.attempt))
    return Page(words.shared_result(progress, name), rows=(row,))


def _link(action: str, attempt: Attempt, *rest: object) -> str:
    return control_id(action, attempt.day, int(attempt.practice), attempt.version, *rest)


def _move_rows(attempt: Attempt, view: SeatView) -> list[Row]:
    """As at a table: a button for each move, but one menu for the plays to an empty side."""
    piles = view.public.piles
    moves = offered_moves(view)
    fills = [move for move in moves if not (piles[move.to] or move.to.is_corner)]
    direct = [move for move in moves if move not in fills or len(fills) == 1][:_MOST_MOVE_BUTTONS]
    rows = button_rows([move_button(m, piles, _link("puzzle-move", attempt, m)) for m in direct])
    if rest := [move for move in moves if move not in direct]:
        placeholder = _("More moves…")
        if rest == fills:
            placeholder = _("Play a card on the empty side {side}…", side=fills[0].to)
        options = tuple(Option(move_name(move, piles), str(move)) for move in rest)
        rows.append(Select(placeholder, _link("puzzle-pick", attempt), options))
    return rows


def _restart_button(attempt: Attempt, view: SeatView) -> Button:
    control = _link("puzzle-restart", attempt)
    if attempt.on_last_try:
        return Button(_("Give up"), control, ButtonStyle.danger, disabled=not attempt.moves)
    if view.legal == (DRAW,):
        return Button(_("Try again"), control, ButtonStyle.primary)
    return Button(_("Restart (uses a try)"), control, disabled=not attempt.moves)


def _ending_rows(progress: Progress, *, in_server: bool) -> list[Row]:
    attempt = progress.attempt
    solution = Button(_("Solution"), _link("puzzle-solution", attempt, 0))
    earlier = Button(_("Practise the day before"), control_id("daily-on", attempt.day - DAY))
    if attempt.practice:
        again = Button(_("Try again"), _link("puzzle-restart", attempt))
        return [(solution, again), (earlier, daily_button())]
    if progress.late:
        return [(solution, daily_button())]
    share = Button(_("Share"), control_id("puzzle-share", attempt.day), ButtonStyle.primary)
    results = [_results_button(attempt)] if in_server else []
    return [(share, solution, *results), (earlier,)]


def _results_button(attempt: Attempt) -> Button:
    return Button(_("Server's results"), control_id("puzzle-results", attempt.day))
