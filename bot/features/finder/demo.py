"""What the demo tells a visitor who is looking for a game, and how its guests look too."""

from collections.abc import Collection
from typing import Any

from bot.features.finder.rules import FOUND
from bot.features.finder.service import Finder
from bot.ui.services import Services

BUTTONS = {"find-ready": "Ready", "find-again": "Play again"}
AFTER_ENDING = {FOUND.name: "Press *{find-again}* to ask the others. Try */stats* too."}
GUESTS_PRESS_IN_CHANNEL = ("find-look",)
GUESTS_PRESS_IN_DM = ("find-ready",)


def tip(services: Services, channel_id: int, user_id: int, guests: int, idle: bool) -> str | None:
    if services[Finder].pool.get(user_id):
        others = "A guest is about to look too." if guests else "Add a guest at the top."
        return f"You are looking. {others} The other player can also type */kings find*."
    if guests and idle and services.tables.of_user(user_id):
        return "Type */kings find* to be matched with a guest, or */kings-night new* for a night."
    return None


def urgent_tip(services: Services, user_id: int) -> str | None:
    search = services[Finder].pool.get(user_id)
    if search is None or search.group is None:
        return None
    return "The deal waits for the others." if search.ready else "Press *{find-ready}* to play."


def guest_command(
    services: Services, guest_id: int, guests: Collection[int]
) -> tuple[str, dict[str, Any]] | None:
    """A guest who is free looks whenever a visitor is waiting."""
    finder = services[Finder]
    wanted = any(search.is_waiting and search.user_id not in guests for search in finder.pool)
    busy = finder.pool.get(guest_id) or any(t.under_way for t in services.tables.of_user(guest_id))
    return ("kings find", {"anywhere": True}) if wanted and not busy else None
