"""The medium player."""

from bot.engine.views import SeatView
from bot.players import easy
from bot.players.draft import way_out
from bot.players.levels import MatchScore, Plan


def plan(view: SeatView, seed: int, match: MatchScore | None = None) -> Plan:
    out = way_out(view) if view.legal else None
    return out.plan() if out else easy.plan(view)
