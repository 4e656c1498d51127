"""A hand laid out in its tray, with what can be played and what was just drawn."""

from typing import NamedTuple

from PIL import Image

from bot.engine.cards import Card
from bot.engine.events import Drew, Played
from bot.engine.moves import Play
from bot.engine.views import SeatView
from bot.pictures.emblems import BANG, PLUS
from bot.pictures.faces import face
from bot.pictures.palette import MINT, WHITE
from bot.pictures.sprites import Size, badge, ring

TRAY = Size(800, 204)


class _Layout(NamedTuple):
    rows: int
    columns: int
    card: Size
    step: int
    lift: int
    badge: int


# Roomiest first. The last holds 45 cards, and no hand can pass 43.
_LAYOUTS = (
    _Layout(rows=1, columns=7, card=Size(100, 144), step=110, lift=22, badge=36),
    _Layout(rows=1, columns=9, card=Size(100, 144), step=82, lift=22, badge=36),
    _Layout(rows=1, columns=12, card=Size(100, 144), step=60, lift=22, badge=36),
    _Layout(rows=2, columns=11, card=Size(62, 82), step=70, lift=8, badge=26),
    _Layout(rows=2, columns=15, card=Size(46, 80), step=52, lift=8, badge=24),
    _Layout(rows=3, columns=15, card=Size(46, 58), step=52, lift=2, badge=20),
)


class ShownHand(NamedTuple):
    cards: tuple[Card, ...]
    playable: frozenset[Card]
    drawn: Card | None
    forced: bool
    """The card that was drawn must be played."""


def shown_hand(view: SeatView) -> ShownHand:
    playable = frozenset(move.card.held for move in view.legal if isinstance(move, Play))
    return ShownHand(view.hand, playable, view.forced or _newly_drawn(view), bool(view.forced))


def draw_hand(picture: Image.Image, held: ShownHand, top: int) -> None:
    hand, playable, drawn, forced = held
    layout = next(each for each in _LAYOUTS if len(hand) <= each.rows * each.columns)
    size, columns = layout.card, max(1, -(-len(hand) // layout.rows))
    drawn_at = hand.index(drawn) if drawn in hand else None
    pitch = (TRAY.height - 8) // layout.rows
    left = (TRAY.width - size.width - layout.step * (columns - 1)) // 2
    top += 4 + (pitch - size.height + (layout.lift if playable else 0)) // 2
    badge_at = None
    for index, card in enumerate(hand):
        row, column = divmod(index, columns)
        x, y = left + column * layout.step, top + row * pitch
        if card in playable:
            y -= layout.lift
            ring(size, MINT).put(picture, x, y)
        shown = layout.step if layout.step < size.width and column < columns - 1 else None
        shaded = bool(playable) and card not in playable
        face(card, size, shown, shaded=shaded).put(picture, x, y)
        if index == drawn_at:
            badge_at = x + (shown or size.width) // 2, y + size.height
    if badge_at:
        badge(BANG if forced else PLUS, layout.badge, WHITE).put(picture, *badge_at)


def _newly_drawn(view: SeatView) -> Card | None:
    """The seat's latest draw, until it is played or the seat's next turn is over."""
    public = view.public
    played = set()
    for event in reversed(view.events):
        if event.turn < public.turn_number - public.players and public.turn is not None:
            break
        if event.seat != view.seat:
            continue
        if isinstance(event, Played):
            played.add(event.card.held)
        elif isinstance(event, Drew):
            return None if event.card in played else event.card
    return None
