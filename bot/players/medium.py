"""The medium player: goes out when it can, and otherwise follows a few rules of thumb."""

from bot.engine.moves import DRAW
from bot.engine.scoring import hand_penalty, team_scores
from bot.engine.views import SeatView
from bot.players import bitset, easy, styles
from bot.players.draft import openings, way_out
from bot.players.levels import MatchScore, Plan

NEARLY_OUT = 2


def plan(view: SeatView, match: MatchScore | None = None) -> Plan:
    if waits(view):
        return ()
    if out := way_out(view):
        return out.plan()
    draft = next(openings(view))
    if not _sheds_all(view, match):
        reach = bitset.within_corners(draft.table, draft.reach)
        public = view.public
        draft.play_up_to(styles.careful(draft.table, reach, public.must_play, public.stock))
        if not public.must_play:
            return draft.plan()
    return easy.shed(draft).plan()


def waits(view: SeatView) -> bool:
    """Whether the seat has no move, or in Speed Kings has only a draw.

    A draw lengthens this hand alone, while the table's deal lengthens everyone's.
    """
    return not view.legal or (view.public.rules.speed and view.legal == (DRAW,))


def _sheds_all(view: SeatView, match: MatchScore | None) -> bool:
    if view.public.out:  # This is its last turn, and its cards count unless its partner is out.
        return not view.team_is_out
    return _partner_needs_room(view) or _hand_could_lose_match(view, match)


def _rival_hands(view: SeatView) -> list[int]:
    teams = view.public.rules.teams(view.public.players)
    sizes = enumerate(view.public.hand_sizes)
    return [size for seat, size in sizes if teams[seat] != teams[view.seat]]


def _partner_needs_room(view: SeatView) -> bool:
    """An open board helps whoever is nearest to going out."""
    if not view.public.rules.pairs:
        return False
    players = view.public.players
    partner = view.public.hand_sizes[(view.seat + players // 2) % players]
    return partner <= NEARLY_OUT and partner + NEARLY_OUT < min(_rival_hands(view))


def _hand_could_lose_match(view: SeatView, match: MatchScore | None) -> bool:
    rules = view.public.rules
    if not (match and match.target) or rules.scoring.highest_wins:
        return False  # Under chips no hand counts against its holder's total: only pots count.
    at_stake = team_scores(rules, match.totals)[view.seat] + hand_penalty(view.hand, rules.scoring)
    return at_stake >= match.target and min(_rival_hands(view)) <= NEARLY_OUT
