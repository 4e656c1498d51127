"""The one way to say no, and the core's reasons. A feature lists its own under `Reason`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum

from bot.text.language import Phrase


class Refused(Exception):
    """A request that is turned down, and changes nothing. The router tells the caller why.

    The sentence is not the exception's message, so a log shows no card and no name.
    """

    def __init__(self, why: Callable[..., str] | str, **fields: object) -> None:
        super().__init__(why.name if isinstance(why, Reason) else type(self).__name__)
        self.why = why
        self._fields = fields

    def explain(self) -> str:
        return self.why if isinstance(self.why, str) else self.why(**self._fields)


class Reason(Enum):
    """Each member's value is its sentence."""

    def __call__(self, **fields: object) -> str:
        return str(self.value(**fields))


class OneAtATime:
    """Refuses a second piece of slow work for a key while the first goes on."""

    def __init__(self, why: Callable[[], str]) -> None:
        self._why, self._busy = why, set[int]()

    @contextmanager
    def of(self, key: int) -> Iterator[None]:
        if key in self._busy:
            raise Refused(self._why)
        self._busy.add(key)
        try:
            yield
        finally:
            self._busy.remove(key)


class Refusal(Reason):
    NO_TABLE = Phrase("There is no table in this channel. `/kings new` opens one.")
    NOT_AT_ANY_TABLE = Phrase("You are not at any table. `/kings solo` deals you a game now.")
    SERVERS_ONLY = Phrase("A table needs a server channel. Here, use `/kings solo`.")
    NOT_IN_SERVER = Phrase(
        "One of us is no longer in that server, so there can be no rematch there."
    )
    TABLE_CLOSED = Phrase("That game is over. `/kings new` or `/kings solo` starts another.")
    CHANNEL_TAKEN = Phrase(
        "This channel already has a table, and `/kings board` shows it. "
        "For a second game, use another channel or a thread."
    )
    TOO_MANY_FOR_PLAYER = Phrase(
        "You are at {limit} tables, which is the limit. Finish or leave one first."
    )
    TOO_MANY_FOR_SERVER = Phrase(
        "This server has {limit} open tables, which is the limit. Wait for one."
    )
    RESTARTING = Phrase(
        "I am restarting, so that did not count. Your game is safe: try again shortly."
    )
    BUSY = Phrase("I am very busy, so that did not count. Please try again in a moment.")
    NOT_SEATED = Phrase("You have no seat at this table.")
    EXPELLED = Phrase("You were removed from this game, and a computer plays your cards.")
    ALREADY_SEATED = Phrase("You already have a seat at this table.")
    TABLE_FULL = Phrase("The table is full: it has six seats.")
    FULL_WITH_COMPUTERS = Phrase("The table is full. The host can remove a computer.")
    SEATS_HELD = Phrase("The free seats are held for the last game's players for a while.")
    RULES_CHANGED = Phrase("The rules have changed again. Please read them, and then agree.")
    NO_CHANNEL = Phrase("That table's channel is gone. `/kings new` opens a table in another.")
    BARRED = Phrase("You cannot play in that server while you are timed out or not a member.")
    GAME_WAITS_WHILE_BARRED = Phrase(
        "This game counts in a server where you are timed out or not a member, so it waits. "
        "To play another, give it up with `/kings leave`."
    )
    NOT_ALLOWED_THERE = Phrase("You cannot open a table in that channel just now.")
    BEHIND_A_COMPUTER = Phrase("A computer is ahead of you, so the game has to be played on.")
    STILL_THINKING = Phrase("The coach is still thinking about your last request.")
    COACH_BUSY = Phrase("The coach is busy just now. Please ask again in a moment.")
    HOST_ONLY = Phrase("Only the host can do that.")
    SEAT_GONE = Phrase("The seats have changed since that list was made. Please choose again.")
    TOO_FEW_PLAYERS = Phrase(
        "A game needs at least two players. Wait for a friend, or add a computer."
    )
    PAIRS_NEEDS_TEAMS = Phrase(
        "Pairs needs four or six seats, two for each team. "
        "Wait for more people, fill the gaps with computers, or switch Pairs off in House rules."
    )
    TEAM_TOO_BIG = Phrase("Pairs needs two on each team. Someone has to change sides first.")
    NO_TEAMS = Phrase("This table is not playing Pairs, so there are no teams.")
    NO_THIRD_TEAM = Phrase("There is a third team only at a table of more than four.")
    ALREADY_STARTED = Phrase("This game has already started.")
    NOT_STARTED = Phrase("The game has not started yet. The host presses **Start**.")
    COUNTING_DOWN = Phrase("Not yet! Wait for the countdown.")
    BETWEEN_ROUNDS = Phrase("That round is over. Press **Ready** for the next.")
    PAUSED = Phrase("The game is paused. `/kings resume` goes on with it.")
    NOT_PAUSED = Phrase("This game is not paused.")
    NO_CLOCK_TO_PAUSE = Phrase("A solo game has no clock, and waits 30 days for you.")
    NO_PAUSE_ALONE = Phrase(
        "A table with one person cannot pause. `/kings solo` deals a game with no clock."
    )
    NO_PAUSE_AT_THIS_TABLE = Phrase("Speed Kings and game nights cannot pause.")
    INVITEE_SEATED = Phrase("They have a seat at this table already.")
    INVITATIONS_OFF = Phrase("They have turned invitations off.")
    INVITED_LATELY = Phrase("You have invited them within the last hour.")
    TOO_MANY_INVITATIONS = Phrase("You have sent {limit} invitations in an hour, the limit.")
    AWAY = Phrase("A computer has your seat. `/kings join` takes it back.")
    NOT_YOUR_TURN = Phrase("It is not your turn.")
    EARLIER_TURN = Phrase(
        "That button is from earlier in the game, so nothing was played. Use your newest hand."
    )
    OVERTAKEN = Phrase("Your hand had already changed, so nothing more was played.")
    """A press that the presser's own earlier one has made pointless, such as a double tap."""
    NOT_LEFT_ALONE = Phrase("You can end the game this way only while all your opponents are away.")
    NO_UNDO_IN_SPEED = Phrase("There is no undo in Speed Kings.")
    NO_UNDO_IN_PAIRS = Phrase("There is no undo in Pairs: it would show your partner a card.")
    NO_UNDOS_LEFT = Phrase("You have used this turn's {limit} undos.")
    NO_UNDO_OF_DRAWN_CARD = Phrase("A drawn card that had to be played cannot be taken back.")
    NOTHING_TO_UNDO = Phrase(
        "There is nothing to undo: only this turn's moves since your last draw."
    )
    NO_HINTS = Phrase(
        "Hints are only for tables dealt with a computer, or opened with `rated: False`."
    )
    NO_REVIEW = Phrase("Only someone who played that round can review it, once it is over.")
    RETIRED_CONTROL = Phrase(
        "That is from an older version and no longer works. Try `/kings hand` or `/kings board`."
    )
