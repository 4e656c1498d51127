"""A hand's legal moves as buttons and selects, within Discord's five rows."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.engine.cards import hand_order
from bot.engine.legality import Reason, distinct_moves
from bot.engine.moves import Move, PileMove, Piles, Play, parse_card, parse_move
from bot.engine.views import SeatView
from bot.tables import auto_draw
from bot.tables.model import Stamp, Table, TableFacts
from bot.tables.modes import mode_of
from bot.tables.play import undo_objection, why_no_undo
from bot.tables.runs import Run, runs_in
from bot.text.cards import (
    card_list,
    card_name,
    move_name,
    run_name,
    short_move_name,
    short_run_name,
)
from bot.text.language import _
from bot.ui import components
from bot.ui.components import BUTTONS_PER_ROW, Button, Option, Row, Select, button_rows
from bot.ui.screens.table_controls import AUTO_DRAW, GAP, MOVE, PICK_MOVE, PLAY_RUN, UNDO

_GRID_WIDTH = 3
_GRID_ROWS = 2
FULL_NAMES = 7
"""How many moves a phone can show under the picture with their full names, two to a line."""
FULL_NAMES_WITH_HINT = 4
_NO_MOVE = "·\u2003·\u2003·"  # About as wide as a move, so that its neighbours stay where they are.


def _lasting(table: TableFacts) -> tuple[int, int, int]:
    """Begins an id that outlives a redraw, so that a tap which crosses one is not lost."""
    return table.id, table.round_number, mode_of(table.rules).play_revision(table)


def move_token(move: Move, piles: Piles) -> str:
    """The move and the top card that it was offered on, as in `7H>N@8S`."""
    target = piles[move.to] if isinstance(move, Play | PileMove) else ()
    return f"{move}@{target[-1]}" if target else str(move)


def read_token(token: str, round_number: int, revision: int) -> tuple[Move, Stamp]:
    move, _, onto = token.partition("@")
    return parse_move(move), Stamp(round_number, revision, parse_card(onto) if onto else None)


def offered_moves(view: SeatView) -> list[Play | PileMove]:
    """The plays in the order of the hand, and then the pile moves."""
    moves = distinct_moves(view.legal, view.public.piles)
    plays = [move for move in moves if isinstance(move, Play)]
    plays.sort(key=lambda play: hand_order(play.card.held))
    return [*plays, *(move for move in moves if isinstance(move, PileMove))]


def move_style(move: Move) -> ButtonStyle:
    styles = {Play: ButtonStyle.primary, PileMove: ButtonStyle.success}
    return styles.get(type(move), ButtonStyle.secondary)


def move_rows(
    table: TableFacts,
    view: SeatView,
    extras: Sequence[Button],
    before: Sequence[Row] = (),
    most: int = components.ROWS,
    *,
    full_names: float = FULL_NAMES,
) -> tuple[Row, ...]:
    """The last row holds Draw or Pass and `extras`. `before` is what the message shows now.

    If the moves are more than `full_names`, they all get short ones, three to a row.
    """
    piles, mode = view.public.piles, mode_of(table.rules)
    moves = offered_moves(view)
    fills = [m for m in moves if isinstance(m, Play) and not m.to.is_corner and not piles[m.to]]
    if len(fills) == 1:
        fills = []  # One needs no row of its own.
    fill_rows = _fill_rows(table, fills, piles)
    direct = [move for move in moves if move not in fills]
    runs = runs_in(view) if mode.has_shortcuts else []
    places = len(direct) + len(runs) + _GRID_WIDTH * len(fill_rows)
    short = mode.fixed_buttons or places > full_names
    buttons = [_button(table, move, piles, short=short) for move in direct]
    closing = (_closing_button(table, view), *extras)
    free_rows = most - 1 - len(fill_rows)
    if mode.fixed_buttons and (grid := _fixed_grid(table, buttons, fill_rows, before)):
        return (*grid, closing)
    if len(buttons) > free_rows * BUTTONS_PER_ROW:
        shown = (free_rows - 1) * BUTTONS_PER_ROW
        rest = [Option(move_name(m, piles), move_token(m, piles)) for m in direct[shown:]]
        more = Select(
            _("More moves…"),
            PICK_MOVE.id(*_lasting(table), "more"),
            tuple(rest[: components.OPTIONS_PER_SELECT]),
        )
        buttons, fill_rows = buttons[:shown], [more, *fill_rows]
    else:  # Runs come last, so that a second tap on a move seldom plays one.
        room = free_rows * BUTTONS_PER_ROW - len(buttons)
        buttons += [_run_button(table, run, piles, short=short) for run in runs[:room]]
    narrow = short and len(buttons) <= (most - 1 - len(fill_rows)) * _GRID_WIDTH
    return (*button_rows(buttons, _GRID_WIDTH if narrow else BUTTONS_PER_ROW), *fill_rows, closing)


def idle_closing_button(table: TableFacts, view: SeatView) -> Button:
    """Holds the place of Draw or Pass between turns, which can begin and end under a finger."""
    label = move_name(view.public.closing_move, view.public.piles)
    return Button(label, GAP.id(table.id, table.round_number, 0, 0), disabled=True, lasting=True)


def undo_and_then(table: Table, seat: int, following: Sequence[Button]) -> list[Button]:
    """Undo, if it can be pressed. If not, a blank keeps whatever follows out of its place.

    The offer of auto-draw needs none: after an undo there is a move to make, and so no offer.
    """
    buttons = list(following)
    if not undo_objection(table, seat):
        buttons.insert(0, Button(_("Undo"), UNDO.id(table.id, table.round_number, table.revision)))
    elif following and not why_no_undo(table):
        buttons.insert(0, Button(_NO_MOVE, GAP.id(*_lasting(table), 0), disabled=True))
    if auto_draw.is_offered(table, seat):
        buttons.append(Button(_("Auto-draw"), AUTO_DRAW.id(table.id)))
    return buttons


def _button(table: TableFacts, move: Move, piles: Piles, *, short: bool) -> Button:
    name = short_move_name if short else move_name
    control = MOVE.id(*_lasting(table), move_token(move, piles))
    return Button(name(move, piles), control, move_style(move))


def _run_button(table: TableFacts, run: Run, piles: Piles, *, short: bool) -> Button:
    others = ",".join(str(play.card) for play in run[1:])
    control = PLAY_RUN.id(*_lasting(table), move_token(run[0], piles), others)
    name = short_run_name if short else run_name
    return Button(name(run, piles), control, move_style(run[0]))


def _closing_button(table: TableFacts, view: SeatView) -> Button:
    """Draw or Pass, which keeps its place even while it cannot be pressed.

    Where only a King stands in its way it can be pressed, and the refusal says why.
    """
    held_up = view.legal and not view.forced and view.obligation
    explains = held_up and held_up[0] == Reason.MUST_PLAY_KING
    move, revision = (
        view.public.closing_move,
        mode_of(table.rules).closing_revision(table, view.seat),
    )
    return Button(
        move_name(move, view.public.piles),
        MOVE.id(table.id, table.round_number, revision, str(move)),
        ButtonStyle.primary if view.legal == (move,) else ButtonStyle.secondary,
        disabled=move not in view.legal and not explains,
    )


def _fill_rows(table: TableFacts, fills: Sequence[Play], piles: Piles) -> list[Row]:
    """A row for cards, as buttons if they fit it, and a select for a joker's identity.

    Among fixed buttons it is always a select, whose height does not change with the hand.
    """
    rows: list[Row] = []
    cards = [play for play in fills if not play.card.is_joker]
    if len(cards) <= BUTTONS_PER_ROW and not mode_of(table.rules).fixed_buttons:
        rows += button_rows([_button(table, play, piles, short=True) for play in cards])
    elif cards:
        options = _card_options(cards, piles)
        rows.append(
            Select(
                _("Play a card on the empty side {side}…", side=cards[0].to),
                PICK_MOVE.id(*_lasting(table), "fill"),
                options,
            )
        )
    if jokers := [play for play in reversed(fills) if play.card.is_joker]:
        options = tuple(Option(card_name(play.card), move_token(play, piles)) for play in jokers)
        placeholder = _("Joker on the empty side {side}, as…", side=jokers[0].to)
        rows.append(Select(placeholder, PICK_MOVE.id(*_lasting(table), "joker"), options))
    return rows


def _card_options(plays: Sequence[Play], piles: Piles) -> tuple[Option, ...]:
    """Each card, or if they are too many, one of each rank and colour: those play alike."""
    alike: dict[object, list[Play]] = {}
    for play in plays:
        kind = (
            (play.card.rank, play.card.red)
            if len(plays) > components.OPTIONS_PER_SELECT
            else play.card
        )
        alike.setdefault(kind, []).append(play)
    return tuple(
        Option(
            move_name(first, piles),
            move_token(first, piles),
            _("Plays the same as {cards}", cards=card_list(play.card for play in twins))
            if twins
            else None,
        )
        for first, *twins in alike.values()
    )


def _fixed_grid(
    table: TableFacts, buttons: Sequence[Button], selects: Sequence[Row], before: Sequence[Row]
) -> list[Row] | None:
    """A grid in which a move keeps its cell. None if the moves are too many for it.

    A move that has gone stays as a disabled button, and its cell is given to another only at a
    later redraw, so a finger already on its way does not land on something else.
    """
    nothing_to_fill = Select(
        _("No empty side to fill"),
        PICK_MOVE.id(*_lasting(table), "fill"),
        (Option(_NO_MOVE, "-"),),
        True,
    )
    heading: list[Row] = list(selects or [nothing_to_fill])
    fewest, most = (rows * _GRID_WIDTH for rows in (_GRID_ROWS, components.ROWS - 1 - len(heading)))
    if len(buttons) > most:
        return None
    cells = [cell for row in before[:-1] if isinstance(row, tuple) for cell in row][:most]
    cells += [Button(_NO_MOVE, "", disabled=True)] * (fewest - len(cells))
    unplaced = {button.label: button for button in buttons}
    placed = [unplaced.pop(cell.label, None) for cell in cells]
    for button in unplaced.values():
        vacant = [at for at, held in enumerate(placed) if held is None]
        long_vacant = [at for at in vacant if cells[at].disabled]
        if long_vacant or len(placed) == most:
            placed[(long_vacant or vacant)[0]] = button
        else:
            placed.append(button)
    while len(placed) > fewest and placed[-1] is None and cells[len(placed) - 1].disabled:
        placed.pop()
    grid = [button or _gap(table, at, cells[at]) for at, button in enumerate(placed)]
    return [*heading, *button_rows(grid, _GRID_WIDTH)]


def _gap(table: TableFacts, at: int, was: Button) -> Button:
    label = _NO_MOVE if was.disabled else was.label
    return Button(label, GAP.id(*_lasting(table), at), disabled=True)
