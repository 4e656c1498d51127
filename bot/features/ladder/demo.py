"""What the demo tells its visitor about the ladder."""

from bot.features.ladder.rules import RUNGS
from bot.features.solo.rules import SOLO
from bot.ui.services import Services

BUTTONS = {"ladder": "The ladder"}
AFTER_ENDING = {
    rung.format.name: "The first button goes on. Press *{ladder}* to see how far you have come."
    for rung in RUNGS
} | {SOLO.name: "Press *{solo-again}* for another game. Try */kings ladder* and */stats* too."}


def tip(services: Services, channel_id: int, user_id: int, guests: int, idle: bool) -> str | None:
    """It has none: the visitor finds the ladder after the lesson or a solo game."""
    return None
