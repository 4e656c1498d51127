"""`/kings-admin announce`: choosing the channel and the role."""

import discord
from discord import ButtonStyle

from bot.features.announcements import sentences as words
from bot.features.announcements.channels import can_ping, lacking
from bot.features.announcements.leaderboards import LiveLeaderboards
from bot.features.announcements.pings import RolePings
from bot.features.announcements.rules import Occasion
from bot.features.announcements.service import AnnouncementSettings
from bot.features.announcements.sql import KEPT
from bot.refusals import Refused
from bot.results.standings import Measure
from bot.tables.model import Phase, Table
from bot.text.language import _
from bot.text.panel import lines
from bot.ui.caller import server_of
from bot.ui.calls import Call
from bot.ui.components import Button
from bot.ui.controls import Ack, Control
from bot.ui.league.admin import admin_routes
from bot.ui.limits import ANNOUNCING
from bot.ui.pages import Page
from bot.ui.router import Router, route

_ANNOUNCE_HERE = Control[()]("announce-here", Ack.UPDATE, ANNOUNCING)
_STOP = Control[()]("announce-off", Ack.UPDATE)


async def register(router: Router) -> LiveLeaderboards:
    services = router.services
    settings = services.add(AnnouncementSettings(services.database))
    await settings.load()
    live, pings = services.add(LiveLeaderboards(services, settings)), RolePings(services, settings)

    def on_table(table: Table) -> None:
        opened = table.phase == Phase.LOBBY and table.version == 1
        if table.guild_id and table.closure:
            live.update_soon(table.guild_id)
        elif table.guild_id and table.channel_id and opened:
            pings.ping(table.guild_id, table.channel_id, words.LOBBY_OPENED, Occasion.LOBBY)

    router.add(*admin_routes(route(_ANNOUNCE_HERE, _announce_here), route(_STOP, _stop)))
    services.tables.saved.add(on_table)
    services.players_wanted.add(pings.ping_for_event)
    services.people.changed.add(live.on_person)
    services.corrections.changed.add(live.update)
    services.servers.season_ended.add(live.update)
    services.languages.server_changed.add(live.update)
    services.notice_channels.append(lambda guild_id: settings.get(guild_id).channel_id)
    services.kept.append(KEPT)
    services.after_sweep.append(settings.load)
    for workers in (live.workers, pings.workers):
        # Cancelling a request can leave discord.py's limits locked, so each has time to end.
        services.on_stop.push_async_callback(workers.close, 5)
    return live


async def announce(
    call: Call, channel_id: int | None = None, role_id: int | None = None, by: str | None = None
) -> None:
    """With nothing given, it only shows the choice. A role alone keeps the channel."""
    guild_id, settings = server_of(call), call.services[AnnouncementSettings]
    if role_id and not channel_id:
        channel_id = settings.get(guild_id).channel_id or call.interaction.channel_id
    if channel_id:
        await choose_channel(call, channel_id, role_id)
    if by:
        await call.services[LiveLeaderboards].rank_by(guild_id, Measure(by))
    state = settings.get(guild_id)
    # Each button keeps its place, so that a second tap cannot undo the first.
    is_here = state.channel_id == call.interaction.channel_id
    buttons = (
        Button(_("Use this channel"), _ANNOUNCE_HERE.id(), ButtonStyle.primary, disabled=is_here),
        Button(_("Stop announcing"), _STOP.id(), disabled=not state.channel_id),
    )
    trouble = obstacle(call, state.channel_id, state.role_id) if state.channel_id else None
    content = lines(words.settings_line(state), trouble and f"⚠ {trouble}")
    await call.show(Page(content, rows=(buttons,)))


async def choose_channel(call: Call, channel_id: int, role_id: int | None) -> None:
    if why := obstacle(call, channel_id, role_id):
        raise Refused(lines(why, _("Nothing was changed.")))
    await call.services[LiveLeaderboards].choose(server_of(call), channel_id, role_id, call.locale)


def obstacle(call: Call, channel_id: int, role_id: int | None) -> str | None:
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


async def _announce_here(call: Call) -> None:
    state = call.services[AnnouncementSettings].get(server_of(call))
    if state.channel_id == call.interaction.channel_id:
        return await announce(call)
    return await announce(call, call.interaction.channel_id, state.role_id)


async def _stop(call: Call) -> None:
    await call.services[LiveLeaderboards].choose(server_of(call), None, None)
    await announce(call)
