"""A game night as an immutable value. It is stored as JSON, so renaming takes a migration."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Any

from pydantic import Field

from bot.results.people import Person
from bot.tables.consent import asks_more
from bot.tables.formats import Format
from bot.tables.model import TableFacts
from bot.tables.options import Options

FEWEST_PEOPLE, MOST_PEOPLE = 4, 64
NIGHT = Format(name="night", may_pause=False, has_no_shows=True, offers_rematch=False)
FULL_SHARE = 12
"""The points for beating every opponent. Any share of it is whole, at a table of any size."""


def night_id_of(table: TableFacts) -> int | None:
    return table.format.event_id if table.format.name == NIGHT.name else None


class Stage(StrEnum):
    SIGN_UP = "sign-up"
    PLAYING = "playing"
    BREAK = "break"
    OVER = "over"
    CANCELLED = "cancelled"


class CalledOff(StrEnum):
    """Why a night was cancelled, if nobody chose to."""

    NOT_STARTED = "not started"
    TOO_FEW = "too few"
    BOT_DOWN = "bot down"
    CHANNEL_GONE = "channel gone"
    OPENER_GONE = "opener gone"
    MADE_WAY = "made way"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True, slots=True)
class Entrant:
    player: int
    agreed: Options
    """The rules when they last joined."""
    dropped: bool = False
    joins: int = 1
    """They are asked to agree once after each, however often the rules change."""
    reminded: bool = False
    removed: bool = False


@dataclass(frozen=True, slots=True)
class Score:
    player: int
    share: int
    penalty: int = 0
    deals: int = 0
    for_title: bool = True
    """The game counted for them, and the cards decided it. 1.1.0 did not record this."""


@dataclass(frozen=True, slots=True)
class NightTable:
    players: tuple[int, ...]
    table_id: int | None = None
    """None until it is dealt."""
    scores: tuple[Score, ...] | None = None
    """None until it has closed."""
    has_winner: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Night:
    id: int
    guild_id: int
    channel_id: int
    opener: int | None
    """None for a night that opened by itself. Only an admin has a say over that."""
    opener_digest: int | None = None
    """Until the night ends. It outlasts being forgotten, and so does the limit on nights opened."""
    by_admin: bool = False
    options: Options
    game_count: int
    locale: str | None = None
    """The opener's language, which the night and its tables speak if the server has none."""
    stage: Stage = Stage.SIGN_UP
    entrants: tuple[Entrant, ...] = ()
    """In the order in which they signed up."""
    games: tuple[tuple[NightTable, ...], ...] = ()
    people: Annotated[Mapping[int, Person], Field(exclude=True)] = field(default_factory=dict)
    """Everyone in `named`, by key. Read from the players table, never stored with the night."""
    starts_at: float | None = None
    """Unix time, as people have arranged to be there whether or not the bot was down meanwhile."""
    remind_at: float | None = None
    """Unix time."""
    due_at: float | None = None
    """By the table clock: when a sign-up expires, a break ends, or an ended night is put away."""
    sign_up_seconds: int = 2 * 3600
    """How long a night with no start time waits for Start. A slow pace lengthens it, for good."""
    last_deal_at: float | None = None
    """By the table clock: from then on, each table's deal in play is its last."""
    threads: Mapping[int, int] = field(default_factory=dict)
    """Those that have yet to be archived: by each one's id, the number of its game."""
    excluded: frozenset[int] = frozenset()
    """Entrants who are off the server's leaderboards, or forgotten. Fixed when the night ends."""
    kept_out: frozenset[int] = frozenset()
    """Until the night ends, the digests of those who were removed."""
    ended_at: float | None = None
    """By the table clock."""
    cancelled_by: int | None = None
    called_off: CalledOff = CalledOff.NOT_STARTED
    version: int = 0

    @property
    def tables(self) -> tuple[NightTable, ...]:
        """Those of the latest game."""
        return self.games[-1] if self.games else ()

    @property
    def named(self) -> set[int]:
        seated = (key for table in self.tables for key in table.players)
        keys = (self.opener, self.cancelled_by, *seated, *(each.player for each in self.entrants))
        return {key for key in keys if key is not None}

    @property
    def ended(self) -> bool:
        return self.stage in (Stage.OVER, Stage.CANCELLED)

    @property
    def may_be_put_away(self) -> bool:
        closed = all(table.scores is not None for table in self.tables)
        return self.ended and closed and self.due_at is None

    @property
    def takes_entrants(self) -> bool:
        return not self.ended and len(self.games) < self.game_count

    @property
    def to_seat(self) -> list[int]:
        """The keys of those who would be dealt in now."""
        staying = (each for each in self.entrants if not each.dropped)
        return [each.player for each in staying if not asks_more(self.options, each.agreed)]

    @property
    def missing(self) -> int:
        """How many more must join before it can start."""
        return max(FEWEST_PEOPLE - len(self.to_seat), 0)

    @property
    def next_date(self) -> float | None:
        """In Unix time, the reminder or the start that a sign-up is waiting for."""
        return self.remind_at or self.starts_at

    @property
    def unconsenting(self) -> list[Entrant]:
        return [each for each in self.entrants if asks_more(self.options, each.agreed)]

    def key_of(self, user_id: int) -> int | None:
        return next((key for key, p in self.people.items() if p.user_id == user_id), None)

    def was_opened_by(self, user_id: int) -> bool:
        return self.opener is not None and self.key_of(user_id) == self.opener

    def entrant(self, player: int | None) -> Entrant | None:
        return next((each for each in self.entrants if each.player == player), None)

    def number_of(self, player: int | None) -> int | None:
        """The place in the latest game of the player's table, from 0."""
        return next((n for n, table in enumerate(self.tables) if player in table.players), None)

    def is_playing(self, player: int | None) -> bool:
        """Whether they were drawn to a table that has yet to close."""
        return any(player in table.players and table.scores is None for table in self.tables)

    def with_entrant(self, player: int | None, **changes: Any) -> "Night":
        entrants = (replace(e, **changes) if e.player == player else e for e in self.entrants)
        return replace(self, entrants=tuple(entrants))

    def with_table(self, number: int, **changes: Any) -> "Night":
        tables = (replace(t, **changes) if n == number else t for n, t in enumerate(self.tables))
        return replace(self, games=(*self.games[:-1], tuple(tables)))

    def with_thread(self, thread_id: int) -> "Night":
        return replace(self, threads={**self.threads, thread_id: len(self.games)})

    def without_thread(self, thread_id: int) -> "Night":
        others = {id_: game for id_, game in self.threads.items() if id_ != thread_id}
        return replace(self, threads=others)
