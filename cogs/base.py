"""What every cog is built on."""

from discord.ext import commands

from bot.ui.router import Router

UNDER = "under"
"""A command with this in its `extras` becomes a subcommand of the group that it names."""


class RoutedCog(commands.Cog):
    def __init__(self, router: Router) -> None:
        self.router = router
        self.services = router.services
