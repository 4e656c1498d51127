"""Which moves a replay shows, as views that anyone may see."""

from itertools import pairwise
from typing import NamedTuple

from bot.engine.events import Event
from bot.engine.rounds import Round, replay_steps
from bot.engine.views import PublicView, public_view, seat_view

MOST_MOVES = 24
_MOVES_WITHOUT_TURNS = 8


class Step(NamedTuple):
    """One move."""

    before: PublicView
    after: PublicView

    @property
    def events(self) -> tuple[Event, ...]:
        return self.after.events[len(self.before.events) :]


def latest_steps(round_: Round, seat: int | None) -> list[Step]:
    """What has happened since the seat's last turn, and at least the turn of the latest move.

    Someone with no seat gets this turn and the one before.
    """
    moves = list(pairwise(replay_steps(round_.record)))
    if not moves:
        return []
    if moves[0][0].state.turn is None:
        shown = moves[-_MOVES_WITHOUT_TURNS:]
    else:
        news = (public_view(round_) if seat is None else seat_view(round_, seat)).news
        since = min([moves[-1][0].state.turn_number, *(event.turn for event in news)])
        shown = [move for move in moves if move[0].state.turn_number >= since][-MOST_MOVES:]
    return [Step(public_view(before), public_view(after)) for before, after in shown]
