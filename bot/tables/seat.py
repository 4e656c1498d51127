"""What a table keeps about each seat. It is stored as JSON with the table."""

from dataclasses import dataclass

from bot.players.levels import Level
from bot.tables.options import Options


@dataclass(frozen=True, slots=True)
class Consent:
    """What a person in a lobby last agreed to, and when."""

    options: Options | None = None
    at: float | None = None
    asked: bool = False


@dataclass(frozen=True, slots=True)
class Idling:
    """Speed Kings: how long a person has had a move on offer since they last pressed anything."""

    seconds: float = 0.0
    since: float | None = None
    """While they have one: when `seconds` was last added to."""
    warned: bool = False


@dataclass(frozen=True, slots=True)
class Absence:
    """A spell in which a substitute had a person's seat."""

    seat: int
    start: tuple[int, int]
    """A round's number, and how many of its entries had been made."""
    points_held: int
    end: tuple[int, int] | None = None


@dataclass(frozen=True, slots=True)
class Seat:
    player: int | None = None
    """The person's key; None for a seat dealt to a computer."""
    level: Level = Level.EASY
    """How the computer plays. A person's substitute is always easy."""
    team: int = 0
    """The team picked in a Pairs lobby. After the deal, the seat's number gives the team."""
    away: bool = False
    left_early: bool = False
    """Went away before everyone's second turn."""
    showed_up: bool = False
    """Has made a move, or has chosen to leave."""
    for_fun: bool = False
    """A no-show who came too late. They play, and the result treats them as never there."""
    turns: int = 0
    best_turn: int = 0
    timeouts_in_a_row: int = 0
    timeouts_in_round: int = 0
    ran_out: bool = False
    """Let a turn run out, and no person has moved since."""
    only_drawn_for: bool = False
    """Had a turn in which the table made every move so far, and no person has moved since."""
    ready: bool = False
    notify_count: int = 0
    """Rises when the person should get a new message, which notifies them as an edit does not."""
    drew_at: int = 0
    """The revision made by the seat's last draw."""
    moves_at: float | None = None
    """When the computer in this seat moves next."""
    hinted: bool = False
    announced_away: bool = False
    """The others have been told that this person left. They are told only once."""
    repeats_forfeit: bool = False
    """Won over a leaver from whom they had already had the day's limit of wins."""
    wants_pause: bool = False
    announced_pause_in: int = 0
    """The last round in which the others were notified of this person's wish to pause."""
    resumed: bool = False
    idle: Idling = Idling()
    consent: Consent = Consent()

    @property
    def present(self) -> bool:
        """Whether a person is playing this seat."""
        return self.player is not None and not self.away

    @property
    def forfeits(self) -> bool:
        """Whether the seat comes last, whatever its cards do."""
        return self.away or self.for_fun
