"""What a hint says."""

from collections.abc import Callable, Iterator

from bot.engine.moves import Move, PileMove, Piles, Play
from bot.engine.views import SeatView
from bot.players.coach import Hint, HintReason
from bot.players.draft import Draft
from bot.players.levels import Plan
from bot.text.cards import card_name, move_name
from bot.text.language import Phrase, _
from bot.text.panel import lines

STUCK_AFTER_MOVES = Phrase(
    "Keep your {card} back: after these moves the {place} pile could move onto it, which would "
    "free a side."
)
_REASONS = {
    HintReason.GOES_OUT: Phrase("You can play every card in your hand and go out."),
    HintReason.NOTHING_FITS: Phrase("None of your cards fits, and no pile can move."),
    HintReason.SPEED: Phrase(
        "You cannot draw while you have a move, and someone else may take the place first."
    ),
    HintReason.WAITS: Phrase(
        "Nothing fits, so wait for a play or for the next deal: a draw adds to your hand alone."
    ),
    HintReason.MUST_PLAY: Phrase(
        "There is no holding back, so the turn goes on until nothing more fits."
    ),
    HintReason.MUST_PLAY_KING: Phrase("Kings must be played, so your {card} goes in a corner."),
    HintReason.LAST_TURN: Phrase(
        "Somebody is already out, so this is your last turn of the round."
    ),
    HintReason.PARTNER_IS_OUT: Phrase(
        "Your partner is out, so you win too and your cards cost nothing."
    ),
    HintReason.SHEDS_FOR_CHIPS: Phrase(
        "This leaves you holding nothing that fits, and each card left in hand costs a chip."
    ),
    HintReason.KEEPS_PILE_STUCK: Phrase(
        "Keep your {card} back: the {place} pile could move onto it, which would free a side."
    ),
    HintReason.FILLS_SIDES: Phrase(
        "This blocks the board: it leaves no side empty and no pile that can move."
    ),
    HintReason.KEEPS_CARD: Phrase(
        "Keep your {card} back: once it is down, others can build on it."
    ),
    HintReason.KEEPS_ACE: Phrase(
        "Keep your {card} for now: it can block a side that comes empty later."
    ),
    HintReason.SHEDS: Phrase(
        "This leaves you holding nothing that fits, and cards in hand cost points."
    ),
}


def hint_text(hint: Hint, view: SeatView) -> str:
    card = card_name(hint.card) if hint.card else ""
    reason = (STUCK_AFTER_MOVES if hint.after_moves else _REASONS[hint.reason])(
        card=card, place=hint.place
    )
    return lines(_("**Hint.** {reason}", reason=reason), steps(hint.moves, view))


def steps(moves: Plan, view: SeatView) -> str:
    return lines(*(f"{n}. {name}" for n, name in enumerate(move_names(moves, view, move_name), 1)))


def move_names(moves: Plan, view: SeatView, name: Callable[[Move, Piles], str]) -> Iterator[str]:
    """Each as it reads once the ones before it have been made."""
    draft = Draft(view)
    for move in moves:
        yield name(move, draft.piles)
        if isinstance(move, Play | PileMove):
            draft.make(move)
