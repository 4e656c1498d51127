"""Getting a table from `/kings find` on the stand-in."""

from tests.support.wire.players import offer_of
from tests.support.wire.stand_in import until


def ready_button(player):
    """The Ready in their newest DM, if it can be pressed. Its `table_id` means nothing."""
    offer = player.hand and offer_of(player.hand, "find-ready")
    return offer if offer and not offer.control.get("disabled") else None


async def look(discord, channel, players, **options):
    """Until each has been asked. Nobody else may be looking there, and no lobby may be open."""
    for player in players:
        discord.command(player.user, channel, "kings find", **options)
    await until(lambda: all(map(ready_button, players)), "everyone to be asked")


def press_ready(discord, player):
    offer = ready_button(player)
    return discord.press(player.user, offer.message, offer.control)


async def find_table(discord, channel, players, **options):
    """For two to four players, until one of them has a move."""
    await look(discord, channel, players, **options)
    for player in players:
        press_ready(discord, player)
    await until(lambda: any(player.moves for player in players), "the deal")
