"""Who can play in the arena: a level, the hoarder, or anyone's own `module:function`."""

import contextlib
import importlib
import sys
import traceback
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from bot.arena import hoarder
from bot.engine.moves import PLACES
from bot.engine.records import rules_to_json
from bot.engine.rules import VARIANTS
from bot.engine.views import SeatView
from bot.players import easy, hard, medium
from bot.players.levels import MatchScore, Plan

Contestant = Callable[[SeatView, int, MatchScore | None], Plan]
"""From a view, a seed and the match score to at least one move, or in Speed Kings to none."""

BUILT_IN: dict[str, Contestant] = {
    "easy": lambda view, seed, match: easy.plan(view),
    "medium": lambda view, seed, match: medium.plan(view, match),
    "hard": hard.plan,
    "hoarder": lambda view, seed, match: hoarder.plan(view),
}


class ContestantError(Exception):
    """A player that cannot be loaded, fails, or gives an illegal answer."""


@cache
def contestant(name: str) -> Contestant:
    if name in BUILT_IN:
        return BUILT_IN[name]
    module_name, _, function_name = name.partition(":")
    if not (module_name and function_name):
        raise ContestantError(
            f"{name!r} is not a player. Give {', '.join(BUILT_IN)}, or your own module:function."
        )
    if module_name.removesuffix(".py") in ("bot", "cogs"):
        raise ContestantError(f"Kings Corner itself uses the name {module_name}. Rename your file.")
    # A console script does not look in the current folder, as `python` would. It goes last, or a
    # bot.py there would take the place of this package in the processes that play.
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        with contextlib.redirect_stdout(sys.stderr):
            module = importlib.import_module(module_name.removesuffix(".py"))
    except (Exception, SystemExit) as error:
        raise ContestantError(f"Cannot import {module_name}: {_cause(error)}") from None
    function = getattr(module, function_name, None)
    if not callable(function):
        raise ContestantError(f"{module_name} has no function called {function_name}.")
    return partial(_ask, name, function)


def situation(view: SeatView) -> dict[str, Any]:
    """What a user's function is given: plain data, in the notation of records."""
    public = view.public
    flags = {flag: getattr(public.rules, flag) for flag in VARIANTS}  # A record leaves some out.
    return {
        "seat": view.seat,
        "rules": rules_to_json(public.rules) | flags,
        "hand": [str(card) for card in view.hand],
        "piles": {str(place): [str(card) for card in public.piles[place]] for place in PLACES},
        "hand_sizes": list(public.hand_sizes),
        "stock": public.stock,
        "legal": [str(move) for move in view.legal],
        "history": [str(entry) for entry in public.moves],
        "pot": public.pot,
        "paid": list(public.paid),
        "still_to_play": list(public.still_to_play),
    }


def _ask(
    name: str,
    function: Callable[[dict[str, Any]], object],
    view: SeatView,
    seed: int,
    match: MatchScore | None,
) -> Plan:
    try:
        with contextlib.redirect_stdout(sys.stderr):  # Standard output is for the report.
            answer = function(situation(view))
    except (Exception, SystemExit) as error:
        where = traceback.extract_tb(error.__traceback__)[-1]
        raise ContestantError(
            f"{name} raised {_cause(error)} at {Path(where.filename).name}, line {where.lineno}."
        ) from None
    legal = {str(move): move for move in view.legal}
    if not isinstance(answer, str) or answer not in legal:
        raise ContestantError(
            f"{name} gave the illegal answer {answer!r:.60}. "
            f"Its legal moves were: {' '.join(legal)}"
        )
    return (legal[answer],)


def _cause(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"
