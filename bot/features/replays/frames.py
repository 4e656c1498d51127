"""The frames of a replay: the board, and over it the cards on their way."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from bot.engine.events import Drew, Moved, Played
from bot.engine.moves import Pile
from bot.engine.views import PublicView
from bot.features.replays.rules import Step
from bot.pictures.faces import back, face
from bot.pictures.gif import Frame, looping_gif
from bot.pictures.layout import CARD, Layout
from bot.pictures.palette import CHALK, indexed
from bot.pictures.piles import BASE_SHOWN, BURIED
from bot.pictures.seats import SeatLabel
from bot.pictures.table import board_image, layout_of

_FLIGHT_FRAMES = 8
# In milliseconds.
_OPENING, _IN_FLIGHT, _AFTER_MOVE, _AFTER_TURN, _CLOSING = 900, 50, 450, 900, 2500
_BAR_HEIGHT = 4


class _Flight(NamedTuple):
    cards: Pile
    """Empty for a card that is face down."""
    start: tuple[int, int]
    end: tuple[int, int]


def replay_gif(steps: Sequence[Step], seats: Sequence[SeatLabel]) -> bytes:
    """From any thread."""
    return looping_gif(_frames(steps, seats))


def _frames(steps: Sequence[Step], seats: Sequence[SeatLabel]) -> Iterator[Frame]:
    def board(view: PublicView, moves_made: int) -> Image.Image:
        image = board_image(view, seats)
        _draw_progress(image, moves_made / len(steps))
        return image

    yield board(steps[0].before, 0), _OPENING
    for made, step in enumerate(steps):
        lifted, flights = _lift(step, layout_of(step.before, seats))
        under = board(lifted, made)
        for frame in range(_FLIGHT_FRAMES if flights else 0):
            image = under.copy()
            for flight in flights:
                _draw_flight(image, flight, frame / _FLIGHT_FRAMES)
            yield image, _IN_FLIGHT
        rest = _AFTER_MOVE if step.after.turn == step.before.turn else _AFTER_TURN
        yield board(step.after, made + 1), _CLOSING if step is steps[-1] else rest


def _lift(step: Step, layout: Layout) -> tuple[PublicView, list[_Flight]]:
    """The board without the cards that this move takes up, and where those go."""
    view, flights = step.before, []
    piles, held, stock = list(view.piles), list(view.hand_sizes), view.stock

    def hand(seat: int) -> tuple[int, int]:
        x, y = layout.seat(seat)
        return x, max(y, CARD.height // 2)

    for event in step.events:
        match event:
            case Played():
                held[event.seat] = max(1, held[event.seat] - 1)  # The crown waits for the landing.
                flights.append(_Flight((event.card,), hand(event.seat), layout.pile(event.to)))
            case Moved(source=source):
                flights.append(_Flight(piles[source], layout.pile(source), layout.pile(event.to)))
                piles[source] = ()
            case Drew():
                stock -= 1
                flights.append(_Flight((), layout.stock, hand(event.seat)))
    return replace(view, piles=tuple(piles), hand_sizes=tuple(held), stock=stock), flights


def _draw_flight(image: Image.Image, flight: _Flight, elapsed: float) -> None:
    """It starts and lands gently. A pile shows its base beside its top, as on the felt."""
    gone, cards = elapsed * elapsed * (3 - 2 * elapsed), flight.cards
    x, y = (round(a + (b - a) * gone) for a, b in zip(flight.start, flight.end, strict=True))
    left = x - CARD.width // 2
    if len(cards) > 1:
        face(cards[0], BURIED, BASE_SHOWN).put(image, left - BASE_SHOWN, y - BURIED.height // 2)
    (face(cards[-1], CARD) if cards else back(CARD)).put(image, left, y - CARD.height // 2)


def _draw_progress(image: Image.Image, share: float) -> None:
    """A bar along the foot, by which a viewer sees that the loop has begun again."""
    if width := round(image.width * share):
        bar = indexed(Image.new("RGB", (width, _BAR_HEIGHT), CHALK))
        image.paste(bar, (0, image.height - _BAR_HEIGHT))
