"""Why typed text made no move."""

from collections.abc import Sequence

from bot.engine.cards import ACE, JOKER, KING, QUEEN, Card
from bot.engine.moves import DRAW, PASS, PLACES, Move, Piles, Place
from bot.engine.views import SeatView
from bot.refusals import Refused
from bot.text.cards import card_name, kind_name, move_name
from bot.text.illegal import kind_under, not_held
from bot.text.language import Phrase, _, join_or
from bot.text.typed.grammar import Face, Half

_MOST_CHOICES = 8
_NO_COURT_CARD = {
    ACE: Phrase("You hold no Ace."),
    QUEEN - 1: Phrase("You hold no Jack."),
    QUEEN: Phrase("You hold no Queen."),
    KING: Phrase("You hold no King."),
}
_NONE_EMPTY = {
    True: Phrase("No corner is empty."),
    False: Phrase("No side is empty. Moving a pile frees one."),
    None: Phrase("There is no empty place. Moving a pile frees a side."),
}


class NoMove(Refused):
    """Typed text that makes no move."""


class Unreadable(NoMove):
    """The text is not a move."""

    def __init__(self) -> None:
        super().__init__(
            _(
                "I could not read that as a move. Give a card and a place, as in `7h n`, "
                "or two places to move a pile, as in `w to ne`. "
                "With nothing typed, the suggestions list your moves."
            )
        )


class NotThere(NoMove):
    """The text names a card or a place that the position does not have."""


class Ambiguous(NoMove):
    """The text may mean any of these legal moves; if there is only one, an illegal move too."""

    def __init__(self, choices: Sequence[Move], piles: Piles) -> None:
        self.choices = choices
        moves = join_or(f"{move_name(move, piles)} (`{_to_type(move)}`)" for move in choices)
        if len(choices) > _MOST_CHOICES:
            reason = _(
                "That could mean many moves. Name one card and one place, "
                "as in `7h n` or `joker as red 7 on n`."
            )
        elif len(choices) > 1:
            reason = _("That could mean {moves}. Say which.", moves=moves)
        else:
            reason = _("That can be read in two ways. Did you mean {move}?", move=moves)
        super().__init__(reason)


def _to_type(move: Move) -> str:
    return str(move).replace("T", "10").lower()


def no_such_card(face: Face, piles: Piles) -> str:
    if face.joker:
        return not_held(JOKER)
    if not face.exact:
        if face.suit:
            return _("You hold no {kind}.", kind=kind_name(face.rank, face.suit == "R"))
        if face.rank in _NO_COURT_CARD:
            return _NO_COURT_CARD[face.rank]()
        return _("You hold no {number}.", number=face.rank)
    if (place := _pile_with(face, piles)) is None:
        return not_held(face.exact)
    fields = {"card": card_name(face.exact), "place": place}
    if place.is_corner:
        return _("You do not hold {card}: it lies in {place}, and corners never move.", **fields)
    return _(
        "You do not hold {card}: it lies in the {place} pile, which only moves whole.", **fields
    )


def no_such_base(place: Place | None, piles: Piles) -> str:
    if place is None:
        return _("No pile has that card as its base. Name a pile by its place, as in `w to n`.")
    if not piles[place]:
        return _("{place} is empty, so there is no pile to move.", place=place)
    return _(
        "That card is not the base of the {place} pile; {card} is.",
        place=place,
        card=card_name(piles[place][0]),
    )


def no_such_top(face: Face, place: Place | None, piles: Piles) -> str:
    if place is not None and not piles[place]:
        return _("That card is not on {place}, which is empty. Give only one of them.", place=place)
    if place is not None:
        return _(
            "That card is not on top of {place}, which shows {top}. Give only one of them.",
            place=place,
            top=card_name(piles[place][-1]),
        )
    if face.exact and (place := _pile_with(face, piles)) is not None:
        return _(
            "{card} is covered, and only a pile's top counts; {place} shows {top}.",
            card=card_name(face.exact),
            place=place,
            top=card_name(piles[place][-1]),
        )
    return _("No pile has that card on top.")


def other_kind_of_place(place: Place) -> str:
    if place.is_corner:
        return _("{place} is a corner, not a side.", place=place)
    return _("{place} is a side, not a corner.", place=place)


def not_empty(target: Half, place: Place, piles: Piles) -> str:
    if target.place is None and not target.face:
        return _NONE_EMPTY[target.corner]()
    return _("{place} is not empty: it shows {top}.", place=place, top=card_name(piles[place][-1]))


def fits_nowhere(source: Card | Place, view: SeatView) -> str:
    if isinstance(source, Place):
        base = view.public.piles[source][0]
        reason = _(
            "The {place} pile cannot move: its base, {card}, needs a {kind} on top of a pile.",
            place=source,
            card=card_name(base),
            kind=kind_under(base),
        )
    elif source.is_joker:
        reason = _("The joker fits nowhere as that.")
    elif source.rank == KING:
        reason = _("{card} needs an empty corner, and there is none.", card=card_name(source))
    else:
        reason = _(
            "{card} needs an empty side, or a {kind} on top of a pile, and there is neither.",
            card=card_name(source),
            kind=kind_under(source),
        )
    return f"{reason} {_what_to_do(view.legal)}"


def _what_to_do(legal: Sequence[Move]) -> str:
    if DRAW in legal:
        return _("Make another move, or `draw`.") if legal[1:] else _("You can only `draw`.")
    if PASS in legal:
        return _("Make another move, or `pass`.") if legal[1:] else _("You can only `pass`.")
    return _("Make another move.") if legal else _("You have no move until the board changes.")


def _pile_with(face: Face, piles: Piles) -> Place | None:
    return next((place for place in PLACES if face.exact in piles[place]), None)
