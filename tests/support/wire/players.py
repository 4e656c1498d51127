"""People who play as `easy` does, going only by what the stand-in shows them."""

import time
from dataclasses import dataclass, field

from bot.engine.moves import Move, PileMove, Play, parse_move
from tests.support.wire.interactions import Interaction
from tests.support.wire.messages import Message
from tests.support.wire.payloads import Channel, User
from tests.support.wire.stand_in import until

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")
_GAP, _BURST = 0.12, 30
"""Nobody keeps up more than a press in each gap, which is inside the bot's limit for a person."""


@dataclass(frozen=True)
class Offer:
    """Something that can be pressed: a button, or one option of a select."""

    message: Message
    control: dict
    value: str | None
    position: int
    """How many moves and new deals the table had seen when this was offered; not in Speed Kings."""

    @property
    def action(self):
        return self.control["custom_id"].split(":")[1]

    @property
    def table_id(self):
        return int(self.control["custom_id"].split(":")[2])

    @property
    def is_move(self):
        return self.action in ("move", "pick", "run")

    @property
    def move(self) -> Move:
        """Of a run, the first."""
        return parse_move(self._token.partition("@")[0])

    @property
    def preference(self):
        """Piles first, then cards that fit, then an empty side, and last of all Draw or Pass."""
        match self.move:
            case PileMove():
                return 0
            case Play(to=to):
                return 1 if "@" in self._token or to.is_corner else 2
        return 3

    @property
    def _token(self):
        return self.value or self.control["custom_id"].split(":")[5]


def offers(message):
    """Whatever can be pressed there that belongs to a table."""
    # Plays keep an older revision. Draw, Pass, Undo and a drawn card's plays have the current one,
    # and a hand always has one of those, since players who hold nothing back never stall a round.
    controls = [control for control in message.controls if control["custom_id"].count(":") > 1]
    ids = [control["custom_id"].split(":") for control in controls]
    revision = max((int(id_[4]) for id_ in ids if id_[1] in ("move", "pick", "undo")), default=1)
    return [
        Offer(message, control, option["value"], revision - 1)
        for control in controls
        for option in control.get("options", [{"value": None}])
    ]


def offer_of(message, action):
    return next((offer for offer in offers(message) if offer.action == action), None)


def newest_offer(action, *messages):
    """From the one that is lowest on the screen, of those that have it."""
    found = (offer_of(message, action) for message in messages if message)
    return max(filter(None, found), key=lambda offer: offer.message.id, default=None)


@dataclass(frozen=True)
class Press:
    user: User
    offer: Offer
    interaction: Interaction

    @property
    def confirmed(self):
        """The hand was redrawn for it, and no refusal came."""
        return self.interaction.redrawn_at is not None and not self.interaction.replies

    @property
    def redrawn(self):
        """By any means: a hand pressed before the bot knows its id is edited with the bot token."""
        since = self.interaction.acknowledged_at
        return since is not None and self.offer.message.changed_at >= since


async def confirmed(*presses):
    await until(lambda: all(press.redrawn for press in presses), "the hand to be redrawn")
    assert not any(press.interaction.replies for press in presses)


async def answered(*presses):
    await until(lambda: all(press.interaction.answered for press in presses), "an answer")


@dataclass(eq=False)
class Player:
    user: User
    dm: Channel
    awaiting: Press | None = None
    typed: Interaction | None = None
    """Their last typed move, whose answer is a hand too."""
    rested_at: float = 0.0

    @property
    def hand(self):
        """The newest DM, or the answer to a typed move if that is newer."""
        newest_first = reversed(self.dm.messages.values())
        dm = next((message for message in newest_first if not message.only_for), None)
        answer = self.typed and self.typed.original
        return answer if answer and answer.embeds and answer.changed_at > dm.changed_at else dm

    @property
    def moves(self):
        """What the hand offers, best first. Cards are listed from high to low.

        A run goes before the single move that it begins with.
        """
        found = [offer for offer in offers(self.hand) if offer.is_move] if self.hand else []
        singles = sorted((o for o in found if o.action != "run"), key=lambda o: o.preference)
        runs = [o for o in found if o.action == "run" and o.move == singles[0].move]
        return runs + singles


@dataclass(eq=False)
class Party:
    """The people of one channel. They press the newest Join, Start, Ready and Rematch that they
    see, as well as moves."""

    watches_boards = True
    discord: object = field(repr=False)
    channel: Channel
    players: list
    table_ids: list = field(default_factory=list)
    """Every table that they have sat at."""
    rematches: bool = True
    starts_on_lobby: bool = False
    """The host passes over the Start in their DM."""
    readies_in_dm: bool = False
    """Nobody presses the Ready in the channel."""
    options: dict = field(default_factory=dict)
    """What they give to `/kings new`."""
    types: bool = False
    """They make their moves with `/kings play`."""
    presses: list = field(default_factory=list, repr=False)
    boards: dict = field(default_factory=dict, repr=False)
    """By table id: every message that has been its lobby or its board."""
    endings: dict = field(default_factory=dict, repr=False)
    """By table id: every message in the channel that has announced its end."""
    summary: Message | None = field(default=None, repr=False)
    """The channel's latest message that has offered Ready."""
    furthest: dict = field(default_factory=dict, repr=False)
    """By table id: the latest position that any hand has shown."""

    @classmethod
    def gather(cls, discord, guild, size):
        users = [discord.add_user(name) for name in NAMES[:size]]
        players = [Player(user, discord.dms[user.id]) for user in users]
        party = (SoloParty if size == 1 else cls)(discord, discord.add_channel(guild), players)
        for channel in party.channels:
            channel.watchers.append(party._see)
        return party

    @property
    def channels(self):
        return [self.channel, *(player.dm for player in self.players)]

    def _see(self, message):
        if message.only_for:
            return
        for offer in offers(message):
            if (table := offer.table_id) not in self.table_ids:
                self.table_ids.append(table)
            if offer.is_move:
                self.furthest[table] = max(offer.position, self.furthest.get(table, 0))
            elif message.channel is self.channel and offer.action == "ready":
                self.summary = message
            elif message.channel is self.channel and offer.action in ("house", "rules", "rematch"):
                seen = self.endings if offer.action == "rematch" else self.boards
                if message not in seen.setdefault(table, []):
                    seen[table].append(message)

    @property
    def board(self):
        return self.boards[max(self.boards)][-1]

    def boards_shown(self, table_id):
        """An earlier board may have become a round's summary, and lost a board's controls."""
        seen = self.boards.get(table_id, [])
        still = (m for m in seen if m is seen[-1] or offer_of(m, "rules") or offer_of(m, "house"))
        return [board for board in still if board.id in self.channel.messages]

    @property
    def finished(self):
        return bool(self.boards) and max(self.boards) in self.endings

    def choices(self):
        """Each player who has something to press just now, with what they would press."""
        free = [player for player in self.players if not self._is_waiting(player)]
        return [(player, offer) for player in free if (offer := self._choice(player))]

    def open_table(self, **options):
        options = self.options | options
        return self.discord.command(self.players[0].user, self.channel, "kings new", **options)

    def glance(self, player, offer):
        """Press without waiting for what comes of it."""
        if self.types and offer.is_move:
            interaction = player.typed = self.discord.command(
                player.user, self.channel, "kings play", move=str(offer.move)
            )
        else:
            interaction = self.discord.press(player.user, offer.message, offer.control, offer.value)
        player.rested_at = max(player.rested_at, interaction.sent_at) + _GAP
        self.presses.append(Press(player.user, offer, interaction))
        return self.presses[-1]

    def press(self, player, offer):
        player.awaiting = self.glance(player, offer)
        return player.awaiting

    def press_next(self):
        choices = self.choices()
        return self.press(*choices[0]) if choices else None

    def give_up_waiting(self):
        for player in self.players:
            player.awaiting = None

    def _is_waiting(self, player):
        if player.rested_at > time.monotonic() + _BURST * _GAP:
            return True
        if not (press := player.awaiting):
            return False
        if not press.interaction.acknowledged:
            return time.monotonic() < press.interaction.sent_at + self.discord.interactions.deadline
        if press.offer.is_move:
            moved_on = any(offer.position != press.offer.position for offer in player.moves)
            return not (press.interaction.answered or moved_on)
        return self._choice(player) == press.offer

    def _choice(self, player):
        if not self.boards:
            return None
        is_host = player is self.players[0]
        if self.finished:
            ending = self.endings[max(self.boards)][-1]
            return offer_of(ending, "rematch") if is_host and self.rematches else None
        if start := offer_of(self.board, "start"):
            seats = self.board.text.partition("Seats held for")[0]
            absent = [other for other in self.players if other.user.name not in seats]
            if player in absent:
                return offer_of(self.board, "join")
            if not self.starts_on_lobby:
                start = newest_offer("start", self.board, player.hand)
            return start if is_host and not absent else None
        return next(iter(player.moves), None) or self._ready(player)

    def _ready(self, player):
        """Once for each round."""
        if not (own := player.hand and offer_of(player.hand, "ready")):
            return None
        last = player.awaiting
        if last and last.offer.control == own.control and last.interaction.acknowledged:
            return None
        newest = newest_offer("ready", player.hand, self.summary)
        return newest if newest.control == own.control and not self.readies_in_dm else own


class SoloParty(Party):
    """One person, who plays a computer in their DM and then presses Play again."""

    def _see(self, message):
        super()._see(message)
        if again := not message.only_for and offer_of(message, "solo-again"):
            self.endings[again.table_id] = [message]

    @property
    def finished(self):
        return max(self.table_ids) in self.endings

    def _choice(self, player):
        if self.finished:
            [ending] = self.endings[max(self.table_ids)]
            return offer_of(ending, "solo-again") if self.rematches else None
        return next(iter(player.moves), None)
