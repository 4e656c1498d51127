"""`/kings-admin announce`, and the gateway events that bear on an announcement channel."""

from discord import Guild, Interaction, Role, TextChannel, app_commands
from discord.abc import GuildChannel
from discord.ext import commands

from bot.features.announcements import handlers
from bot.features.announcements.rules import MEASURES
from bot.text.league import leaderboard
from bot.ui.league.admin import for_admins
from bot.ui.limits import ANNOUNCING
from bot.ui.translator import choices, described
from cogs.base import UNDER, RoutedCog


class Announcing(RoutedCog):
    async def cog_load(self) -> None:
        self._leaderboards = await handlers.register(self.router)

    @app_commands.command(
        description=described("Pick a channel for a live leaderboard, and a role to ping"),
        extras={UNDER: "kings-admin"},
    )
    @app_commands.describe(
        channel=described("Where the leaderboard and each season's podium go"),
        role=described("Pinged when a table or a night opens; none if left out"),
        by=described("What the live leaderboard and the podium go by"),
    )
    @app_commands.choices(by=choices({each: leaderboard.MEASURES[each] for each in MEASURES}))
    async def announce(
        self,
        interaction: Interaction,
        channel: TextChannel | None = None,
        role: Role | None = None,
        by: str | None = None,
    ) -> None:
        channel_id, role_id = (chosen.id if chosen else None for chosen in (channel, role))
        handler = for_admins(lambda call: handlers.announce(call, channel_id, role_id, by))
        await self.router.serve(interaction, handler, ANNOUNCING)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._leaderboards.catch_up()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: Guild) -> None:
        self._leaderboards.update(guild.id)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    async def on_permissions_change(self, _: object, changed: GuildChannel | Role) -> None:
        self._leaderboards.update_soon(changed.guild.id)
