"""Why a move is against the rules, in a way that teaches the rule."""

from bot.engine.cards import KING, Card
from bot.engine.legality import IllegalMove, Reason
from bot.engine.moves import PileMove, Piles, Play
from bot.text.cards import card_name, kind_name

_PLAIN = {
    Reason.ROUND_OVER: "The round is over.",
    Reason.NO_SUCH_SEAT: "There is no such seat at this table.",
    Reason.NOT_YOUR_TURN: "It is not your turn.",
    Reason.PLAY_DRAWN_CARD: "The card you drew fits, so it must be played first.",
    Reason.JOKER_NEEDS_IDENTITY: "Say what the joker stands for, as in `joker as red 7 on N`.",
    Reason.KING_ON_SIDE: "A King never lies on a side. It goes in an empty corner.",
    Reason.CORNER_STAYS: "Corner piles never move. Only N, E, S and W do.",
    Reason.ONTO_ITSELF: "A pile cannot move onto itself.",
    Reason.PILE_TO_EMPTY: "A pile moves only onto another pile, never to an empty place.",
    Reason.MUST_PLAY: "Not yet: you still have a card to play or a pile to move.",
    Reason.STOCK_EMPTY: "The stock is empty, so there is nothing to draw.",
    Reason.DRAW_IS_AUTOMATIC: "Your turn opened with its draw. Pass to end it.",
    Reason.DRAW_INSTEAD: "While the stock lasts, a turn ends with a draw, not a pass.",
    Reason.NO_PASS_IN_SPEED: "Speed Kings has no turns, so there is no passing.",
    Reason.NOT_A_PLAYERS_MOVE: "Only the table deals, and only in Speed Kings.",
}


def needs(card: Card) -> str:
    """What a card can be played on."""
    if card.rank == KING:
        return "needs an empty corner"
    return f"needs a {kind_name(card.rank + 1, not card.red)}"


def why_illegal(refusal: IllegalMove) -> str:
    move = refusal.move
    if refusal.reason not in _PLAIN and isinstance(move, Play | PileMove):
        return _why_misplaced(refusal.reason, move, refusal.piles)
    return _PLAIN[refusal.reason]


def _why_misplaced(reason: Reason, move: Play | PileMove, piles: Piles) -> str:
    if isinstance(move, Play):
        card, subject = move.card, card_name(move.card)
    elif piles[move.source]:
        card = piles[move.source][0]
        subject = f"A pile moves by its base, and {move.source}'s {card_name(card)}"
    else:
        return f"{move.source} is empty, so there is no pile to move."
    if reason == Reason.NOT_IN_HAND:
        return f"You do not hold {'a joker' if card.is_joker else subject}."
    if reason == Reason.CORNER_NEEDS_KING:
        return f"Only a King opens a corner, and {move.to} is empty."
    shows = f"{move.to} shows {card_name(piles[move.to][-1])}"
    if reason == Reason.NOTHING_ON_ACE:
        return f"Nothing fits on an Ace; {shows}."
    return f"{subject} {needs(card)}; {shows}."
