"""`/kings-admin announce`: choosing the channel and the role."""

import discord
from discord import ButtonStyle

from bot.text.language import _
from bot.text.league import announcements as words
from bot.text.panel import lines
from bot.ui.announcer import can_ping, lacking
from bot.ui.caller import server_of
from bot.ui.calls import Ack, Call, Declined
from bot.ui.components import Button, control_id
from bot.ui.league.admin import admin_routes
from bot.ui.pages import Page
from bot.ui.router import Route


async def announce(call: Call, channel_id: int | None = None, role_id: int | None = None) -> None:
    """With neither, it only shows the choice. A role alone keeps the channel."""
    guild_id, announcer = server_of(call), call.services.announcer
    if role_id and not channel_id:
        channel_id = announcer.settings.get(guild_id).channel_id or call.interaction.channel_id
    if channel_id:
        if obstacle := _obstacle(call, channel_id, role_id):
            raise Declined(lines(obstacle, _("Nothing was changed.")))
        await announcer.choose(guild_id, channel_id, role_id)
    state = announcer.settings.get(guild_id)
    button = Button(_("Use this channel"), control_id("announce-here"), ButtonStyle.primary)
    trouble = None
    if state.channel_id:
        button = Button(_("Stop announcing"), control_id("announce-off"))
        trouble = _obstacle(call, state.channel_id, state.role_id)
    content = lines(words.settings_line(state), trouble and f"⚠ {trouble}")
    await call.show(Page(content, rows=((button,),)))


def _obstacle(call: Call, channel_id: int, role_id: int | None) -> str | None:
    guild = call.interaction.client.get_guild(server_of(call))
    channel = guild.get_channel(channel_id) if guild else None
    if not isinstance(channel, discord.TextChannel):
        return _("I cannot announce in that channel. Pick a text channel that I can see.")
    if flags := lacking(channel):
        return words.cannot_post(channel.mention, flags)
    if role_id is None:
        return None
    role = channel.guild.get_role(role_id)
    if role is None or role.is_default():
        return _("I cannot ping that role. Pick one that you have made for those who want to play.")
    return None if can_ping(channel, role) else words.cannot_ping(role.mention)


async def _stop(call: Call) -> None:
    await call.services.announcer.choose(server_of(call), None, None)
    await announce(call)


ROUTES = admin_routes(
    {
        "announce-here": Route(
            lambda call: announce(call, call.interaction.channel_id), Ack.UPDATE
        ),
        "announce-off": Route(_stop, Ack.UPDATE),
    }
)
