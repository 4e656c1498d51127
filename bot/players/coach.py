"""The coach's hint, with its reason."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.engine.cards import ACE, KING, Card
from bot.engine.legality import pile_moves
from bot.engine.moves import SIDES, PileMove, Place, Play
from bot.engine.rules import Scoring
from bot.engine.views import SeatView
from bot.players import hard
from bot.players.draft import Draft, way_out
from bot.players.levels import MatchScore, Plan
from bot.players.stuck_piles import stuck_pile


class HintReason(Enum):
    """Each is a fact about the plan that the player can check against their hand and the board."""

    GOES_OUT = auto()
    NOTHING_FITS = auto()
    """The seat has no play or pile move."""
    SPEED = auto()
    WAITS = auto()
    """In Speed Kings the seat could draw, and waits for the table's deal."""
    MUST_PLAY = auto()
    MUST_PLAY_KING = auto()
    """`card` is a King that may not be kept back, and the plan plays nothing but Kings."""
    LAST_TURN = auto()
    """A rival is out, and the round goes on only until every seat has had a turn."""
    PARTNER_IS_OUT = auto()
    KEEPS_PILE_STUCK = auto()
    """`card` could be played, and the pile at `place` could then move onto it."""
    FILLS_SIDES = auto()
    """The plan starts a side, and leaves no side empty and no pile that can move."""
    KEEPS_CARD = auto()
    """`card` could be played, and another could then be played on it."""
    KEEPS_ACE = auto()
    """`card` is an Ace that could be played."""
    SHEDS = auto()
    """Nothing that is left in the hand can be played, and the cards cost points."""
    SHEDS_FOR_CHIPS = auto()
    """The same, where they cost chips."""


@dataclass(frozen=True, slots=True, repr=False)  # No repr: it would put a hand in logs.
class Hint:
    moves: Plan
    reason: HintReason
    card: Card | None = None
    place: Place | None = None
    after_moves: bool = False
    """Whether what is said of `card` and `place` is true only once the moves have been made."""


def hint(view: SeatView, seed: int, match: MatchScore | None = None) -> Hint:
    """The turn that `hard` would play."""
    return explain(view, hard.plan(view, seed, match))


def explain(view: SeatView, moves: Plan) -> Hint:
    if view.legal and not moves:
        return Hint(moves, HintReason.WAITS)
    if not any(isinstance(move, Play | PileMove) for move in view.legal):
        return Hint(moves, HintReason.NOTHING_FITS)
    if way_out(view):
        return Hint(moves, HintReason.GOES_OUT)
    if view.public.out:
        return Hint(moves, HintReason.PARTNER_IS_OUT if view.team_is_out else HintReason.LAST_TURN)
    if view.public.must_play:
        return Hint(moves, HintReason.SPEED if view.public.rules.speed else HintReason.MUST_PLAY)
    played = [move.card.held for move in moves if isinstance(move, Play)]
    if view.public.rules.must_play_kings and {card.rank for card in played} == {KING}:
        return Hint(moves, HintReason.MUST_PLAY_KING, played[0])
    return _explain_choice(view, moves)


def _explain_choice(view: SeatView, moves: Plan) -> Hint:
    """For a seat that is free to keep cards back, and may have later turns."""
    after, started_side = Draft(view), False
    for move in moves:
        if isinstance(move, Play | PileMove):
            started_side |= isinstance(move, Play) and after.starts_side(move)
            after.make(move)
    if stuck := stuck_pile(after, after.hand):
        return Hint(moves, HintReason.KEEPS_PILE_STUCK, stuck.card, stuck.place, stuck.after_moves)
    sides_full = all(after.piles[side] for side in SIDES)
    if started_side and sides_full and not any(pile_moves(after.piles)):
        return Hint(moves, HintReason.FILLS_SIDES)
    if not (kept := after.plays(*after.hand)):
        chips = view.public.rules.scoring == Scoring.CHIPS
        return Hint(moves, HintReason.SHEDS_FOR_CHIPS if chips else HintReason.SHEDS)
    highest = max(play.card for play in kept)
    return Hint(
        moves, HintReason.KEEPS_ACE if highest.rank == ACE else HintReason.KEEPS_CARD, highest.held
    )


def drafted(view: SeatView, plan: Plan) -> Draft:
    """The board and the hand after a plan's plays and pile moves."""
    draft = Draft(view)
    for move in plan:
        if isinstance(move, Play | PileMove):
            draft.make(move)
    return draft
