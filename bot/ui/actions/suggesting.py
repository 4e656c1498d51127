"""Autocomplete for `/kings play`. Enter takes the first choice, so that is never another move."""

from itertools import chain, zip_longest

from discord.app_commands import Choice

from bot.engine.legality import IllegalMove, distinct_moves
from bot.engine.moves import DRAW, PASS, Move
from bot.engine.views import SeatView, seat_view
from bot.tables.model import Phase
from bot.text.cards import move_name
from bot.text.panel import text_suits
from bot.text.typed.reader import read_move
from bot.text.typed.refusals import Ambiguous, NoMove, Unreadable
from bot.text.typed.words import fold
from bot.ui.actions.at_table import tables_with_cards
from bot.ui.calls import Call

_MOST_CHOICES = 25


def suggest_moves(call: Call, typed: str) -> list[Choice[str]]:
    views = [
        seat_view(table.round, seat)
        for table in tables_with_cards(call)
        if (seat := table.seat_of(call.user_id)) is not None
        and table.phase == Phase.PLAYING
        and seat in table.present
    ]
    return suggestions(typed, views)


def suggestions(typed: str, views: list[SeatView]) -> list[Choice[str]]:
    """`views` has the caller's seat at each table where the command might be used."""
    try:
        meant = [_meant(typed, view) for view in views]
    except Unreadable:
        return _choices([_completions(typed, view) for view in views], views)
    if all(sure and moves == meant[0][0] for moves, sure in meant):
        first = []
    else:  # As itself, the text goes on to get its reason, or to be read at the chosen table.
        first = [Choice(name=typed.strip(), value=typed.strip())]
    others = _choices([moves for moves, _ in meant], views)
    return [*first, *(c for c in others if not first or c.value != first[0].value)][:_MOST_CHOICES]


def _meant(typed: str, view: SeatView) -> tuple[list[Move], bool]:
    """The legal moves that the text may mean, and whether sending it would make one."""
    try:
        move = read_move(typed, view)
    except Unreadable:
        raise
    except Ambiguous as question:
        return list(question.choices), False
    except (NoMove, IllegalMove):
        return [], False
    return ([move], True) if move in view.legal else ([], False)


def _completions(typed: str, view: SeatView) -> list[Move]:
    """The legal moves whose notation, or whose name from one of its words on, begins so."""
    piles, start = view.public.piles, f" {fold(typed)}"
    moves = dict.fromkeys([*distinct_moves(view.legal, piles), *view.legal])
    return [move for move in moves if start in f" {fold(move_name(move, piles))} {fold(str(move))}"]


def _choices(moves: list[list[Move]], views: list[SeatView]) -> list[Choice[str]]:
    """The tables take turns. Draw and Pass come last, yet within the number that Discord shows."""
    named = [
        [(move, move_name(move, view.public.piles)) for move in at_table]
        for at_table, view in zip(moves, views, strict=True)
    ]
    names: dict[Move, str] = {}
    for move, name in filter(None, chain(*zip_longest(*named))):
        names.setdefault(move, name)
    closers = [move for move in names if move in (DRAW, PASS)]
    others = [move for move in names if move not in closers][: _MOST_CHOICES - len(closers)]
    return [Choice(name=text_suits(names[move]), value=str(move)) for move in others + closers]
