"""What may be seen of a round. Each view lists its fields, so nothing gets in by default."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from bot.engine.cards import Card, hand_order
from bot.engine.events import Drew, Event, Moved, Played
from bot.engine.legality import Obligation, closing_move, legal_moves, obligation
from bot.engine.moves import DRAW, Entry, Move, Piles, Place
from bot.engine.pot import Payment, paid_by_seat
from bot.engine.rounds import Round
from bot.engine.rules import Rules
from bot.engine.scoring import Result

_SPEED_NEWS = 3


@dataclass(frozen=True, slots=True)
class PublicView:
    """What anyone in the channel may know."""

    rules: Rules
    first: int
    turn: int | None
    turn_number: int
    piles: Piles
    stock: int
    hand_sizes: tuple[int, ...]
    holds_drawn_card: bool
    """The player to move has drawn a card that they must play."""
    acted: bool
    idle: int
    stalled: bool
    moves: tuple[Entry, ...]
    events: tuple[Event, ...]
    result: Result | None
    hands_left: tuple[tuple[Card, ...], ...] | None
    """Every hand, once the round is over."""
    payments: tuple[Payment, ...]
    """Into the pot, in order. There are none except under chips."""

    @property
    def players(self) -> int:
        return len(self.hand_sizes)

    @property
    def must_play(self) -> bool:
        return self.rules.bars_holding_back(self.stalled)

    @property
    def closing_move(self) -> Move:
        """Draw or Pass: the one that a player who is done would make."""
        return closing_move(self.rules, self.stock) or DRAW

    @property
    def paid(self) -> tuple[int, ...]:
        """The chips that each seat has paid in this round."""
        return paid_by_seat(self.payments, self.players)

    @property
    def pot(self) -> int:
        return sum(payment.chips for payment in self.payments)

    def payments_in(self, turn: int) -> tuple[Payment, ...]:
        return tuple(payment for payment in self.payments if payment.turn == turn)

    @property
    def out(self) -> tuple[int, ...]:
        """The seats that have played their last card."""
        return tuple(seat for seat, size in enumerate(self.hand_sizes) if not size)

    @property
    def still_to_play(self) -> tuple[int, ...]:
        """Once someone is out under `full_lap`: the seat to move, then those that follow it."""
        if self.turn is None or not self.out:
            return ()
        turns = 1 + self.rules.turns_owed(self.players, self.turn_number)
        return tuple((self.turn + step) % self.players for step in range(turns))

    @property
    def news(self) -> tuple[Event, ...]:
        """This turn and the one before; in Speed Kings, the last few moves."""
        return _since(self.events, self.turn_number - (_SPEED_NEWS if self.rules.speed else 1))


@dataclass(frozen=True, slots=True, repr=False)
class SeatView:
    """What one player may know."""

    public: PublicView
    seat: int
    hand: tuple[Card, ...]
    """Sorted by `hand_order`."""
    forced: Card | None
    legal: tuple[Move, ...]
    events: tuple[Event, ...]
    """The public events, with this seat's own draws named."""

    @property
    def obligation(self) -> Obligation | None:
        """What would keep this seat from drawing or passing, on the board as it stands."""
        return obligation(self.public.rules, self.public.stalled, self.hand, self.public.piles)

    @property
    def team_is_out(self) -> bool:
        teams = self.public.rules.teams(self.public.players)
        return any(teams[seat] == teams[self.seat] for seat in self.public.out)

    @property
    def news(self) -> tuple[Event, ...]:
        """All that has happened since this seat's last finished turn."""
        public = self.public
        if public.rules.speed:
            return _since(self.events, public.turn_number - _SPEED_NEWS)
        turns_ago = (public.first + public.turn_number - self.seat) % public.players
        return _since(self.events, public.turn_number - (turns_ago or public.players) + 1)


def public_view(round_: Round) -> PublicView:
    state = round_.state
    return PublicView(
        rules=state.rules,
        first=state.first,
        turn=state.turn,
        turn_number=state.turn_number,
        piles=state.piles,
        stock=len(state.stock),
        hand_sizes=tuple(map(len, state.hands)),
        holds_drawn_card=state.forced is not None,
        acted=state.acted,
        idle=state.idle,
        stalled=state.stalled,
        moves=round_.moves,
        events=_seen_by(None, round_.events),
        result=state.result,
        hands_left=tuple(map(_sorted, state.hands)) if state.result else None,
        payments=state.payments,
    )


def seat_view(round_: Round, seat: int) -> SeatView:
    state = round_.state
    return SeatView(
        public=public_view(round_),
        seat=seat,
        hand=_sorted(state.hands[seat]),
        forced=state.forced if state.turn == seat else None,
        legal=legal_moves(state, seat),
        events=_seen_by(seat, round_.events),
    )


def last_played(rules: Rules, news: Sequence[Event]) -> set[Card]:
    """The cards of the latest turn in which any were played. In Speed Kings, all in the news."""
    plays = [event for event in news if isinstance(event, Played)]
    return {play.card for play in plays if rules.speed or play.turn == plays[-1].turn}


def changed_places(events: tuple[Event, ...]) -> frozenset[Place]:
    """The places that these events put cards on or took a pile from."""
    filled = {event.to for event in events if isinstance(event, Played | Moved)}
    return frozenset(filled | {event.source for event in events if isinstance(event, Moved)})


def _sorted(hand: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(sorted(hand, key=hand_order))


def _since(events: tuple[Event, ...], turn: int) -> tuple[Event, ...]:
    return tuple(event for event in events if event.turn >= turn)


def _seen_by(seat: int | None, events: tuple[Event, ...]) -> tuple[Event, ...]:
    return tuple(
        [
            _face_down(event.turn, event.seat, event.dealt)
            if isinstance(event, Drew) and event.seat != seat
            else event
            for event in events
        ]
    )


@lru_cache(maxsize=1024)
def _face_down(turn: int, seat: int, dealt: bool) -> Drew:
    return Drew(turn, seat, None, dealt)
