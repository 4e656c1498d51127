"""The line above the demo that tells its visitor what to press next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from simcord import MemberActor

from bot.demo.screen import controls_seen
from bot.demo.simulation import Simulation
from bot.engine.rules import MAX_PLAYERS
from bot.features import modules_named
from bot.tables.model import Closure, Phase, Table
from bot.ui.services import Services

# By action. A tip has a button's label as the screen has it, and these until it is drawn.
_BUTTONS = {
    "computer": "Add computer",
    "hand": "My hand",
    "house": "House rules",
    "join": "Join",
    "learn": "Learn to play",
    "ready": "Ready",
    "rematch": "Rematch",
    "resume": "Resume",
    "solo-again": "Play again",
    "start": "Start",
}


@dataclass(frozen=True)
class Tip:
    text: str
    """Names of buttons and commands stand between asterisks."""
    pane: str = "channel"
    """Or "dm", or a thread's id."""
    seat: int | None = None
    """The visitor's other seat, when the thing to press is there."""


_NO_TABLE = Tip("Type */kings new* or */kings solo* to play.")


class Guide:
    """Follows the tables at which the visitor sits, as either of two `people`."""

    def __init__(self, env: Simulation, services: Services, people: Sequence[MemberActor]) -> None:
        self._env, self._services, self._people = env, services, people
        self._features = modules_named("demo")
        """Each has `BUTTONS`, a `tip`, and one for `AFTER_ENDING` by format. An `urgent_tip`, about
        the DM, comes before all else."""
        self._tables: dict[int, Table] = {}
        """In the order of their last changes."""
        services.tables.saved.add(self._remember)

    def tip_for(self, me: int, guests: int = 0) -> Tip:
        table, user_id = self._table_for(me), self._people[me].id
        tip = self._at(table, me) if table else _NO_TABLE
        if not (table and table.under_way and table.seat_of(user_id) is not None):
            idle = table is None or (table.phase == Phase.LOBBY and len(table.seats) < 2)
            asked = (self._services, self._env.channel.id, user_id, guests, idle)
            tip = next((Tip(text) for f in self._features if (text := f.tip(*asked))), tip)
        urgent = (f.urgent_tip for f in self._features if hasattr(f, "urgent_tip"))
        tip = next(
            (Tip(text, "dm") for ask in urgent if (text := ask(self._services, user_id))), tip
        )
        person = self._people[me if tip.seat is None else tip.seat]
        places = {"channel": self._env.channel.id, "dm": person.user.dm_channel.id}
        seen = controls_seen(self._env.backend, places.get(tip.pane) or int(tip.pane), person.id)
        labels = {each.action: each.component.get("label") for each in reversed(list(seen))}
        added = {name: label for f in self._features for name, label in f.BUTTONS.items()}
        return replace(tip, text=tip.text.format_map(_BUTTONS | added | labels))

    def _remember(self, table: Table) -> None:
        self._tables.pop(table.id, None)
        seated = any(table.seat_of(person.id) is not None for person in self._people)
        if seated and table.closure != Closure.EXPIRED:
            self._tables[table.id] = table

    def _table_for(self, me: int) -> Table | None:
        """A game that waits for this person, or else the last to change of their own tables.

        With none of those open, it may be the other seat's table in a channel.
        """
        user_id, tables = self._people[me].id, list(reversed(self._tables.values()))
        own = [table for table in tables if table.seat_of(user_id) is not None]
        if all(table.closure for table in own):
            return next((table for table in tables if table in own or not table.in_dms), None)
        timed = (table for table in own if table.under_way and table.clocks_run)
        return next((table for table in timed if table.seat_of(user_id) in table.present), own[0])

    def _at(self, table: Table, me: int) -> Tip:
        other, room = 1 - me, self._room(table)
        name = self._people[other].name
        mine, theirs = (table.seat_of(self._people[who].id) for who in (me, other))
        if table.closure:
            for feature in self._features:
                if text := feature.AFTER_ENDING.get(table.format.name):
                    return Tip(text, room) if table.in_dms else Tip(text)
            if table.in_dms:
                return Tip("Press *{solo-again}* for another game. Try */stats* too.", room)
            if table.current and mine is not None:
                return Tip("Press *{rematch}* to play again. Try */stats* too.", room)
            return _NO_TABLE
        if table.phase == Phase.LOBBY:
            return replace(self._in_lobby(table, mine, other), pane=room)
        if mine is None:
            if theirs in table.present:
                text = f"You are watching, and see no hand. {name} is playing."
                return Tip(text, self._hand_place(table, theirs), other)
            return Tip("You are watching, and see no hand.", room)
        if mine not in table.present:
            return Tip("A computer has your cards. Type */kings join* to take them back.", room)
        place = self._hand_place(table, mine)
        if table.paused:
            return Tip("The game is paused. Press *{resume}* to go on.", place)
        if table.phase == Phase.BETWEEN_ROUNDS:
            if not table.seats[mine].ready:
                return Tip("The round is over. Press *{ready}* for the next one.", room)
            if theirs in table.present and not table.seats[theirs].ready:
                return Tip(f"The next round waits for {name}.", room, other)
            return Tip("The next round waits for the others.", room)
        how = (
            "Play from your hand in the DM" if place == "dm" else "Press *{hand}* and play from it"
        )
        turn = table.round.state.turn
        if turn is None:
            return Tip(f"No turns here. {how}, as fast as you can.", place)
        if turn == mine:
            return Tip(f"Your turn. {how}: it offers only legal moves.", place)
        if turn == theirs and theirs in table.present:
            return Tip(f"It is {name}'s turn.", self._hand_place(table, theirs), other)
        return Tip(f"{'A guest' if turn in table.present else 'The computer'} is playing.", place)

    def _in_lobby(self, table: Table, mine: int | None, other: int) -> Tip:
        name = self._people[other].name
        if mine is None and len(table.seats) == MAX_PLAYERS:
            return Tip(f"The table is full. {name} is the host, and can free a seat.", seat=other)
        if mine is None:
            return Tip("Press *{join}* to take a seat.")
        if mine != table.host:
            return Tip(f"You are seated. {name} is the host, and presses *{{start}}*.", seat=other)
        if len(table.seats) < 2:
            return Tip("New? Press *{learn}*. For a game, */kings solo*, or *{computer}* here.")
        return Tip("Press *{start}* to deal. *{house}* has the other ways to play.")

    def _room(self, table: Table) -> str:
        """The pane that has the table's results."""
        channel_id = table.channel_id
        return {None: "dm", self._env.channel.id: "channel"}.get(channel_id, str(channel_id))

    def _hand_place(self, table: Table, seat: int | None) -> str:
        person = None if seat is None else table.person_at(seat)
        return "dm" if person and person.hands_by_dm else self._room(table)
