"""**Replay**, which is a button and has no command."""

from bot.features.replays import handlers
from cogs.base import RoutedCog


class Replaying(RoutedCog):
    async def cog_load(self) -> None:
        handlers.register(self.router)
