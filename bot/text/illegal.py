"""Why a move is against the rules, in a way that teaches the rule."""

from bot.engine.cards import KING, Card
from bot.engine.legality import IllegalMove, Reason
from bot.engine.moves import PileMove, Piles, Play
from bot.text.cards import card_name, kind_name
from bot.text.language import Phrase, _

_PLAIN = {
    Reason.ROUND_OVER: Phrase("The round is over."),
    Reason.NO_SUCH_SEAT: Phrase("There is no such seat at this table."),
    Reason.NOT_YOUR_TURN: Phrase("It is not your turn."),
    Reason.PLAY_DRAWN_CARD: Phrase("The card you drew fits, so it must be played first."),
    Reason.JOKER_NEEDS_IDENTITY: Phrase(
        "Say what the joker stands for, as in `joker as red 7 on N`."
    ),
    Reason.KING_ON_SIDE: Phrase("A King never lies on a side. It goes in an empty corner."),
    Reason.CORNER_STAYS: Phrase("Corner piles never move. Only N, E, S and W do."),
    Reason.ONTO_ITSELF: Phrase("A pile cannot move onto itself."),
    Reason.PILE_TO_EMPTY: Phrase("A pile moves only onto another pile, never to an empty place."),
    Reason.MUST_PLAY: Phrase("Not yet: you still have a card to play or a pile to move."),
    Reason.MUST_PLAY_KING: Phrase(
        "Not yet: Kings must be played, and you hold one while a corner is empty."
    ),
    Reason.STOCK_EMPTY: Phrase(
        "The stock is empty, so there is nothing to draw. When you have finished playing, `pass`."
    ),
    Reason.STOCK_EMPTY_IN_SPEED: Phrase(
        "The stock is empty, so there is nothing to draw. Play if you can, or else wait."
    ),
    Reason.DRAW_IS_AUTOMATIC: Phrase(
        "Your turn opened with its draw. When you have finished playing, `pass`."
    ),
    Reason.DRAW_INSTEAD: Phrase("While the stock lasts, a turn ends with a draw, not a pass."),
    Reason.NO_PASS_IN_SPEED: Phrase(
        "Speed Kings has no turns, so there is no passing. With no move, you may simply wait."
    ),
    Reason.NOT_A_PLAYERS_MOVE: Phrase("Only the table deals, and only in Speed Kings."),
}


def why_illegal(refusal: IllegalMove) -> str:
    move = refusal.move
    if refusal.reason not in _PLAIN and isinstance(move, Play | PileMove):
        return _why_misplaced(refusal.reason, move, refusal.piles)
    return _PLAIN[refusal.reason]()


def not_held(card: Card) -> str:
    if card.is_joker:
        return _("You do not hold a joker.")
    return _("You do not hold {card}.", card=card_name(card))


def kind_under(card: Card) -> str:
    """The rank and colour that a card fits on."""
    return kind_name(card.rank + 1, not card.red)


def _why_misplaced(reason: Reason, move: Play | PileMove, piles: Piles) -> str:
    if isinstance(move, PileMove) and not piles[move.source]:
        return _("{place} is empty, so there is no pile to move.", place=move.source)
    card = move.card if isinstance(move, Play) else piles[move.source][0]
    if reason == Reason.NOT_IN_HAND:
        return not_held(card)
    if reason == Reason.CORNER_NEEDS_KING:
        return _("Only a King opens a corner, and {place} is empty.", place=move.to)
    fields = {"card": card_name(card), "place": move.to, "top": card_name(piles[move.to][-1])}
    if reason == Reason.NOTHING_ON_ACE:
        return _("Nothing fits on an Ace; {place} shows {top}.", **fields)
    if card.rank == KING:
        return _("{card} needs an empty corner; {place} shows {top}.", **fields)
    fields["kind"] = kind_under(card)
    if isinstance(move, Play):
        return _("{card} needs a {kind}; {place} shows {top}.", **fields)
    return _(
        "A pile moves by its base, and {source}'s {card} needs a {kind}; {place} shows {top}.",
        source=move.source,
        **fields,
    )
