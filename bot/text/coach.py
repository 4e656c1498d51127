"""What a hint says."""

from collections.abc import Iterator
from itertools import groupby

from bot.engine.cards import Card
from bot.engine.moves import Move, PileMove, Piles, Place, Play
from bot.engine.views import SeatView
from bot.players.coach import Hint, HintReason
from bot.players.draft import Draft
from bot.players.levels import Plan
from bot.text.cards import SIGNS, Spelling, move_name, short_move_name, short_run_name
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


def hint_text(hint: Hint, view: SeatView, spell: Spelling = SIGNS) -> str:
    return lines(_reason(hint, spell), steps(hint.moves, view, spell))


def hint_for_hand(hint: Hint, view: SeatView) -> str:
    """In fewer lines: moves and runs go on after the reason, and none is broken across two."""
    named = []
    for place, group in groupby(_with_piles(hint.moves, view), lambda step: _run_place(step[0])):
        made = list(group)
        if place is None:
            named += [short_move_name(*step) for step in made]
        else:
            named.append(
                short_run_name([m for m, _piles in made if isinstance(m, Play)], made[0][1])
            )
    moves = ", ".join(name.replace(" ", "\xa0") for name in named)
    return f"{_reason(hint, SIGNS)} {moves}"


def _run_place(move: Move) -> Place | None:
    return move.to if isinstance(move, Play) and not move.card.is_joker else None


def _reason(hint: Hint, spell: Spelling) -> str:
    sentence = STUCK_AFTER_MOVES if hint.after_moves else _REASONS[hint.reason]
    return _("**Hint.** {reason}", reason=spelled(sentence, hint.card, hint.place, spell))


def spelled(reason: Phrase, card: Card | None, place: Place | None, spell: Spelling) -> str:
    return reason(
        card="" if card is None else spell.card(card),
        place="" if place is None else spell.place(place),
    )


def steps(moves: Plan, view: SeatView, spell: Spelling) -> str:
    named = (move_name(move, piles, spell) for move, piles in _with_piles(moves, view))
    return lines(*(f"{number}. {move}" for number, move in enumerate(named, 1)))


def _with_piles(moves: Plan, view: SeatView) -> Iterator[tuple[Move, Piles]]:
    """Each move, and the piles once the moves before it have been made."""
    draft = Draft(view)
    for move in moves:
        yield move, tuple(draft.piles)
        if isinstance(move, Play | PileMove):
            draft.make(move)
