"""The pages of a position, and of the daily puzzle: a try, its ending and its solution."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from discord import ButtonStyle

from bot.engine.moves import DRAW, Move, Piles
from bot.engine.views import SeatView
from bot.features.puzzles import sentences as words
from bot.features.puzzles.rules.attempts import DAY, Attempt
from bot.features.puzzles.sentences import day_name
from bot.features.puzzles.service import Progress
from bot.text.board import piles_spoken
from bot.text.cards import SIGNS, WORDS, Spelling, card_list, move_name
from bot.text.language import _, join_and
from bot.text.panel import Panel, inline
from bot.ui.components import BUTTONS_PER_ROW, Button, Option, Row, Select, button_rows
from bot.ui.controls import Ack, Control, Menu
from bot.ui.limits import Limit
from bot.ui.pages import GOLD, GREEN, Page
from bot.ui.screens.hand import hand_picture
from bot.ui.screens.move_controls import move_style, offered_moves

_MOST_MOVE_BUTTONS = 2 * BUTTONS_PER_ROW


class Shown(NamedTuple):
    """The attempt that a control was made for."""

    day: date
    practice: bool
    version: int

    @classmethod
    def of(cls, attempt: Attempt) -> "Shown":
        return cls(attempt.day, attempt.practice, attempt.version)

    @property
    def attempt(self) -> Attempt:
        return Attempt(self.day, self.practice, version=self.version)


OPENING = Limit(10, 3)
TODAY = Control[()]("daily", Ack.PRIVATE, OPENING)
ON_DAY = Control[date]("daily-on", Ack.PRIVATE, OPENING)
PLAY = Control[Shown, Move]("puzzle-move", Ack.UPDATE)
PICK = Menu[Shown, Move]("puzzle-pick", Ack.UPDATE)
RESTART = Control[Shown]("puzzle-restart", Ack.UPDATE)
RESULT = Control[Shown]("puzzle-result", Ack.UPDATE)
SOLUTION = Control[Shown, int]("puzzle-solution", Ack.UPDATE)
SHARE = Control[date]("puzzle-share", Ack.UPDATE, OPENING)
SERVER_RESULTS = Control[date]("puzzle-results", Ack.PRIVATE, OPENING)


def daily_button() -> Button:
    return Button(_("Today's puzzle"), TODAY.id())


def position_page(
    title: str, view: SeatView, caption: str, rows: Sequence[Row], in_words: str = ""
) -> Page:
    """The caption comes under the picture, where a phone shows it beside the controls.

    With no picture, `in_words` takes its place if it is given.
    """
    spoken = (
        (_("Board"), piles_spoken(view.public)),
        (_("Your cards"), join_and(map(WORDS.card, view.hand))),
    )
    return Page(
        panel=Panel(title, card_list(view.hand), caption=caption),
        picture=hand_picture(view),
        rows=tuple(rows),
        colour=GOLD if view.legal else GREEN,
        without_picture=Panel(title, sections=spoken, caption=in_words or caption),
    )


def move_button(move: Move, piles: Piles, control: str) -> Button:
    return Button(move_name(move, piles), control, move_style(move))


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

    def caption(spell: Spelling) -> str:
        if not coming:
            return _("Every card is played.")
        move = move_name(coming[0], view.public.piles, spell)
        return _("Move {number} of {moves}: **{move}**", number=made + 1, moves=moves, move=move)

    paging = (
        Button(_("Previous"), SOLUTION.id(Shown.of(attempt), made - 1), disabled=made == 0),
        Button(_("Next"), SOLUTION.id(Shown.of(attempt), made + 1), disabled=not coming),
        Button(_("Back to the result"), RESULT.id(Shown.of(attempt))),
    )
    title = inline(_("Solution"), day_name(attempt.day))
    return position_page(
        title, replace(view, legal=coming), caption(SIGNS), [paging], caption(WORDS)
    )


def shared_page(progress: Progress, name: str) -> Page:
    row = (daily_button(), _results_button(progress.attempt))
    return Page(words.shared_result(progress, name), rows=(row,))


def _move_rows(attempt: Attempt, view: SeatView) -> list[Row]:
    """One or two rows of buttons, then a menu, which has the plays to an empty side.

    Neither is ever left out, so no redraw brings Restart to where a move was, or the reverse.
    """
    piles, shown = view.public.piles, Shown.of(attempt)
    moves = offered_moves(view)
    fills = [move for move in moves if not (piles[move.to] or move.to.is_corner)]
    direct = [move for move in moves if move not in fills or len(fills) == 1] or fills
    direct = direct[:_MOST_MOVE_BUTTONS]
    buttons = [move_button(move, piles, PLAY.id(shown, move)) for move in direct]
    rest = [move for move in moves if move not in direct]
    placeholder = _("More moves…") if rest else _("No other move")
    if rest and rest == fills:
        placeholder = _("Play a card on the empty side {side}…", side=fills[0].to)
    options = tuple(Option(move_name(move, piles), PICK.value(move)) for move in rest)
    return [
        *button_rows(buttons or [Button(_("No move"), RESULT.id(shown), disabled=True)]),
        Select(placeholder, PICK.id(shown), options or (Option("-", "-"),), disabled=not rest),
    ]


def _restart_button(attempt: Attempt, view: SeatView) -> Button:
    control = RESTART.id(Shown.of(attempt))
    if attempt.on_last_try:
        return Button(_("Give up"), control, ButtonStyle.danger, disabled=not attempt.moves)
    if view.legal == (DRAW,):
        return Button(_("Try again"), control, ButtonStyle.primary)
    return Button(_("Restart (uses a try)"), control, disabled=not attempt.moves)


def _ending_rows(progress: Progress, *, in_server: bool) -> list[Row]:
    """A second tap on the last move, or on Give up, lands here. So whatever posts or erases the
    result is in the third row, where no move was, and behind a button wider than Give up."""
    attempt = progress.attempt
    solution = Button(_("Solution"), SOLUTION.id(Shown.of(attempt), 0))
    earlier = Button(_("Practise the day before"), ON_DAY.id(attempt.day - DAY))
    if attempt.practice:
        again = Button(_("Try again"), RESTART.id(Shown.of(attempt)))
        return [(solution,), (daily_button(),), (earlier, again)]
    if progress.late:
        return [(solution, daily_button())]
    share = Button(_("Share"), SHARE.id(attempt.day), ButtonStyle.primary)
    results = [(_results_button(attempt),)] if in_server else []
    return [(solution,), *results, (earlier, share)]


def _results_button(attempt: Attempt) -> Button:
    return Button(_("Server's results"), SERVER_RESULTS.id(attempt.day))
