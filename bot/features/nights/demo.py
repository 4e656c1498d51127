"""What the demo tells its visitor about a game night."""

from bot.features.nights.rules.model import FEWEST_PEOPLE, Stage
from bot.features.nights.service import Nights
from bot.ui.services import Services

BUTTONS = {"night-join": "Join", "night-start": "Start"}
AFTER_ENDING = {"night": "The night is over. Try */kings-night standings* and */stats*."}


def tip(services: Services, channel_id: int, user_id: int, guests: int, idle: bool) -> str | None:
    """For a visitor who is in no game. They are `idle` if they have nobody to play with yet."""
    if (night := services[Nights].in_channel(channel_id)) is None:
        suggestion = "Type */kings-night new* for a game night, or invite a guest to a table."
        return suggestion if guests and idle else None
    if night.stage == Stage.BREAK:
        return "The next game starts by itself. Meanwhile, try */kings-night standings*."
    if night.stage == Stage.PLAYING:
        return "Watch a table in its tab, or try */kings-night standings*."
    if guests < FEWEST_PEOPLE - 1 and len(night.to_seat) < FEWEST_PEOPLE:
        return f"A night takes {FEWEST_PEOPLE} people or more. Add guests at the top."
    if night.key_of(user_id) not in night.to_seat:
        return "Press *{night-join}* to play. To watch the guests, just *{night-start}*."
    return "Once everyone has joined, whoever opened the night presses *{night-start}*."
