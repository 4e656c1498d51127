"""A table as an immutable value. `TableFacts` is stored as JSON, so renaming takes a migration."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any

from pydantic import Field

from bot.engine.cards import Card
from bot.engine.rounds import Round
from bot.engine.rules import Rules
from bot.engine.scoring import Result
from bot.results.outcomes import Milestone, RatingChange
from bot.results.people import Person
from bot.results.scope import Scope
from bot.tables.formats import STANDARD, Format
from bot.tables.options import Options
from bot.tables.places import InChannel, InDms, TablePlace
from bot.tables.seat import Absence, Seat


class Phase(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    PLAYING = "playing"
    BETWEEN_ROUNDS = "between rounds"
    CLOSED = "closed"


class Closure(StrEnum):
    PLAYED_OUT = "played out"
    CLAIMED = "claimed"
    ABANDONED = "abandoned"
    IDLE = "idle"
    """Only in tables stored by 1.0.0, which closed a quiet game of Speed Kings."""
    EXPIRED = "expired"
    EMPTIED = "emptied"
    UNTOUCHED = "untouched"
    BY_ADMIN = "by admin"
    CHANNEL_GONE = "channel gone"


class Alarm(StrEnum):
    """A kind of deadline. When two fall due together, the one listed first is acted on first."""

    EXPIRE = "expire"
    PASS_HOST = "pass host"
    RELEASE_SEATS = "release seats"
    GO = "go"
    DEAL = "deal"
    IDLE = "idle"
    AUTO_DRAW = "auto draw"
    REMIND = "remind"
    TIMEOUT = "timeout"
    NEXT_ROUND = "next round"
    END_PAUSE = "end pause"


class SeatEventKind(StrEnum):
    TIMED_OUT = "timed out"
    REPLACED = "replaced"
    IDLED = "idled"
    LEFT = "left"
    RETURNED = "returned"
    UNDID = "undid"
    BARRED = "barred"


@dataclass(frozen=True, slots=True)
class SeatEvent:
    """Something that happened at the table and is no move of the round."""

    what: SeatEventKind
    seat: int
    turn: int


@dataclass(frozen=True, slots=True)
class Pause:
    until: float
    resuming: bool = False
    """Anyone may move, but the clocks have yet to start."""
    asleep: bool = False
    """Nobody asked for it: everyone's turn ran out. The first to act starts the clocks."""


@dataclass(frozen=True, slots=True)
class RoundScore:
    result: Result
    hands_left: tuple[tuple[Card, ...], ...]
    substituted: tuple[int, ...] = ()
    """The seats that a substitute had as the round ended."""


@dataclass(frozen=True, kw_only=True)
class TableFacts:
    """All of a table but the round in play, and so no hidden card."""

    id: int
    place: TablePlace
    scope: Scope
    format: Format = STANDARD
    options: Options
    seats: tuple[Seat, ...]
    people: Annotated[Mapping[int, Person], Field(exclude=True)] = field(default_factory=dict)
    """Everyone in `named`, by key. Read from the players table, never stored with the table."""
    locale: str | None = None
    """The language of whoever opened it, which its channel reads if the server has none."""
    phase: Phase = Phase.LOBBY
    closure: Closure | None = None
    alarms: Mapping[Alarm, float] = field(default_factory=dict)
    round_number: int = 0
    sheet: tuple[RoundScore, ...] = ()
    version: int = 0
    """Rises with every saved change."""
    revision: int = 0
    """Rises with every change to the cards, an undo included."""
    turn_start_revision: int = 0
    """Controls made before this revision are void. An undo moves it up too."""
    undos: int = 0
    runs: tuple[tuple[int, int], ...] = ()
    """For each run of this turn, how many entries the round had before it and after it."""
    reminded: bool = False
    last_presser: int | None = None
    """The seat of the last person to move, unless a timeout has come since."""
    seat_events: tuple[SeatEvent, ...] = ()
    absences: tuple[Absence, ...] = ()
    timed_out: tuple[tuple[int, int], ...] = ()
    """The entries that timeouts made: each a round's number, and an index from 0."""
    hinted: bool = False
    """Only in tables stored by 1.0.0, where a hint took the whole game off the boards."""
    extended: bool = False
    """This turn has been lengthened, as there was no way to call its player."""
    rivals: tuple[Seat, ...] = ()
    """In a lobby opened by Rematch: the others from the last game, with their teams."""
    removed: tuple[int, ...] = ()
    """The keys of those whom a lobby's host has removed, or who were expelled after the deal."""
    host_told: int = 0
    """In a lobby: the most seats of which the host has been told."""
    pause: Pause | None = None
    slept: bool = False
    """It has slept since the last move that a person made, and so will not sleep again."""
    ended_by: int | None = None
    """The key of the admin who ended it."""
    rating_changes: tuple[RatingChange, ...] = ()
    milestones: tuple[Milestone, ...] = ()

    @property
    def guild_id(self) -> int | None:
        return self.scope.guild_id

    @property
    def channel_id(self) -> int | None:
        return self.place.channel_id if isinstance(self.place, InChannel) else None

    @property
    def in_dms(self) -> bool:
        return isinstance(self.place, InDms)

    @property
    def is_servers_own(self) -> bool:
        """Its server's admins may end it, and it closes if the bot is removed from there.
        A game with no clock is its one player's, wherever it counts."""
        return self.guild_id is not None and self.format.clocked

    @cached_property
    def in_force(self) -> Options:
        """The host's `options`, and what a table of this size adds to them."""
        return self.options.for_seats(len(self.seats))

    @cached_property
    def rules(self) -> Rules:
        return self.in_force.rules

    @cached_property
    def teams(self) -> tuple[int, ...]:
        """Each seat's team, once the cards are dealt."""
        return self.rules.teams(len(self.seats))

    def points(self, score: RoundScore) -> tuple[int, ...]:
        """What a round adds to each seat's total. Nobody is given a pot that substitutes won."""
        if score.result.won is None or not score.substituted:
            return score.result.points
        teams = self.teams
        there = {team for seat, team in enumerate(teams) if seat not in score.substituted}
        return tuple(won * (teams[seat] in there) for seat, won in enumerate(score.result.won))

    @cached_property
    def totals(self) -> tuple[int, ...]:
        rounds = [self.points(score) for score in self.sheet]
        return tuple(sum(points[seat] for points in rounds) for seat in range(len(self.seats)))

    @cached_property
    def present(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.present)

    @property
    def has_computers(self) -> bool:
        """Whether a seat belongs to a computer. A substitute does not count."""
        return any(seat.player is None for seat in self.seats)

    @property
    def host(self) -> int | None:
        """In a lobby, the seat of the person who has been there longest."""
        return next(iter(self.present), None)

    @property
    def named(self) -> set[int]:
        """The keys of all the people whom the table refers to, seated or not."""
        players = (seat.player for seat in (*self.seats, *self.rivals))
        return {key for key in (*players, *self.removed, self.ended_by) if key is not None}

    @property
    def user_ids(self) -> list[int]:
        """Those of everyone in `people` who has not been forgotten."""
        return [person.user_id for person in self.people.values() if person.user_id]

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return ()

    def was_away(self, seat: int, round_number: int, entry: int) -> bool:
        """Whether a substitute had the seat for that entry, counted from 0."""
        at = (round_number, entry)
        spells = [absence for absence in self.absences if absence.seat == seat]
        return any(each.start <= at and (each.end is None or at < each.end) for each in spells)

    @property
    def paused(self) -> bool:
        return self.pause is not None and not self.pause.resuming

    @property
    def clocks_run(self) -> bool:
        return self.pause is None and self.format.clocked

    @property
    def under_way(self) -> bool:
        return self.phase not in (Phase.LOBBY, Phase.CLOSED)

    @property
    def closed_undealt(self) -> bool:
        return self.closure is not None and not self.round_number

    def is_out_of_time(self, now: float) -> bool:
        return self.format.last_deal_at is not None and now >= self.format.last_deal_at

    def key_at(self, seat: int) -> int:
        """For a seat that was dealt to a person."""
        if (key := self.seats[seat].player) is None:
            raise LookupError(f"seat {seat} of table {self.id} is a computer's")
        return key

    def person_at(self, seat: int) -> Person | None:
        key = self.seats[seat].player
        return None if key is None else self.people[key]

    def seat_of_key(self, key: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.player == key), None)

    def seat_of(self, user_id: int) -> int | None:
        for number in range(len(self.seats)):
            if (person := self.person_at(number)) and person.user_id == user_id:
                return number
        return None


@dataclass(frozen=True, kw_only=True)
class Table(TableFacts):
    current: Round | None = field(default=None, repr=False)

    @property
    def round(self) -> Round:
        if self.current is None:
            raise LookupError(f"table {self.id} has not been dealt")
        return self.current

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return tuple(map(len, self.current.state.hands)) if self.current else ()

    @cached_property
    def awaited(self) -> tuple[int, ...]:
        """The people who may act now: those in a lobby, the one to move, or all with no turns."""
        if self.phase in (Phase.BETWEEN_ROUNDS, Phase.CLOSED):
            return ()
        turn = self.current.state.turn if self.current else None
        return tuple(seat for seat in self.present if turn in (seat, None))

    def with_seat(self, number: int, **changes: Any) -> "Table":
        seats = list(self.seats)
        seats[number] = replace(seats[number], **changes)
        return replace(self, seats=tuple(seats))

    def with_all_seats(self, **changes: Any) -> "Table":
        return replace(self, seats=tuple(replace(seat, **changes) for seat in self.seats))

    def notifying(self, *numbers: int) -> "Table":
        table = self
        for number in numbers:
            table = table.with_seat(number, notify_count=self.seats[number].notify_count + 1)
        return table

    def with_alarm(self, alarm: Alarm, when: float | None) -> "Table":
        others = {other: at for other, at in self.alarms.items() if other != alarm}
        return replace(self, alarms=others if when is None else {**others, alarm: when})

    def with_people(self, *newcomers: Person) -> "Table":
        """With these people known, and without any whom the table no longer names."""
        known = {**self.people, **{person.key: person for person in newcomers}}
        return replace(self, people={key: known[key] for key in known if key in self.named})

    def with_event(self, what: SeatEventKind, seat: int) -> "Table":
        turn = self.round.state.turn_number
        recent = [event for event in self.seat_events if event.turn >= turn - len(self.seats)]
        return replace(self, seat_events=(*recent[-4:], SeatEvent(what, seat, turn)))

    def closed(self, closure: Closure) -> "Table":
        stopped = self.with_all_seats(moves_at=None)
        return replace(stopped, phase=Phase.CLOSED, closure=closure, alarms={}, pause=None)


@dataclass(frozen=True, slots=True)
class Moment:
    """What a pure change is given from outside: the table clock's reading, and randomness."""

    now: float
    rng: random.Random


@dataclass(frozen=True, slots=True)
class Stamp:
    """The position for which a control was made."""

    round_number: int
    revision: int
    onto: Card | None = None
    """The top card of the move's target; None if that place was empty."""
