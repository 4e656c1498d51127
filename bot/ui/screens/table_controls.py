"""Every control on a table's messages. `bot.ui.actions.routes` gives each its handler."""

from typing import NamedTuple

from bot.engine.rules import DrawRule, Scoring
from bot.players.levels import Level
from bot.tables.consent import Terms
from bot.tables.options import Pace
from bot.ui.controls import (
    Ack,
    Control,
    Menu,
    PageNumber,
    PlayerKey,
    Revision,
    RoundNumber,
    TableId,
    Text,
)
from bot.ui.limits import CHANGES, HINTS, Limit


class SeatLevel(NamedTuple):
    seat: int
    level: Level


class Occupant(NamedTuple):
    seat: int
    player: PlayerKey | None


class WrittenOptions(NamedTuple):
    draw: DrawRule
    scoring: Scoring
    variants: str
    """A 0 or a 1 for each of `VARIANTS`. Those that came after the control was made are off."""
    target: int
    pace: Pace
    rated: bool
    refuses_full_lap: bool | None


# In a lobby. A control may carry the terms that were beside it, in case they have changed since.
JOIN = Control[TableId, Terms | None]("join", Ack.PRIVATE, CHANGES)
AGREE = Control[TableId, Terms]("agree", Ack.UPDATE)
LEAVE = Control[TableId]("leave", Ack.PRIVATE, CHANGES)
ADD_COMPUTER = Control[TableId]("computer", Ack.UPDATE, CHANGES)
SET_LEVEL = Menu[TableId, SeatLevel]("level", Ack.UPDATE, CHANGES)
REMOVE = Menu[TableId, Occupant]("remove", Ack.UPDATE, CHANGES)
PICK_TEAM = Control[TableId, int]("team", Ack.UPDATE, CHANGES)
OPEN_RULES = Control[TableId]("house", Ack.NONE)
SAVE_RULES = Control[TableId, int | None]("housed", Ack.UPDATE, CHANGES)
"""With the number of seats for which the form showed the rules."""
START = Control[TableId]("start", Ack.UPDATE)
FILL_AND_START = Control[TableId]("fill", Ack.UPDATE)
INVITE = Menu[TableId, str]("invite", Ack.PRIVATE, CHANGES)
OPEN_IN_THREAD = Control[WrittenOptions]("thread", Ack.UPDATE, Limit(3, 60))

# In play. A move is a token such as `7H>N@8S`. The word in a menu's id tells it from the others.
MY_HAND = Control[TableId]("hand")
MOVE = Control[TableId, RoundNumber, Revision, str]("move", Ack.UPDATE)
PLAY_RUN = Control[TableId, RoundNumber, Revision, str, str]("run", Ack.UPDATE)
"""The token of its first move, and then the other cards, as in `6S,5H`."""
PICK_MOVE = Menu[TableId, RoundNumber, Revision, str, str]("pick", Ack.UPDATE)
GAP = Control[TableId, RoundNumber, Revision, int]("gap")
"""Always disabled, so it has no handler."""
UNDO = Control[TableId, RoundNumber, Revision]("undo", Ack.UPDATE)
AUTO_DRAW = Control[TableId]("auto-draw", Ack.UPDATE, CHANGES)
STILL_HERE = Control[TableId]("here", Ack.UPDATE)
HOW_TO_PLAY = Control[TableId]("rules")
HINT = Control[TableId]("hint", Ack.PRIVATE, HINTS)
CONFIRM_HINT = Control[TableId]("hint-yes", Ack.UPDATE, HINTS)
PAUSE = Control[TableId]("pause", Ack.UPDATE, CHANGES)
RESUME = Control[TableId]("resume", Ack.UPDATE, CHANGES)
CLAIM = Control[TableId]("claim", Ack.UPDATE)
RUN_HERE = Control[TableId, RoundNumber, Revision, str, Text]("at")
"""A command's name and its text, for someone who had to choose among their tables."""

# After a round.
READY = Control[TableId, RoundNumber]("ready", Ack.UPDATE)
REMATCH = Control[TableId]("rematch", Ack.PRIVATE, CHANGES)
REVIEW = Control[TableId, RoundNumber]("review")
REVIEW_PAGE = Control[TableId, RoundNumber, PageNumber]("reviewed", Ack.UPDATE)
MISSED_CHANCE = Control[TableId, RoundNumber, PageNumber]("missed", Ack.UPDATE)
"""Posted only by 1.0.0, which had no overview and counted missed chances from 0."""
