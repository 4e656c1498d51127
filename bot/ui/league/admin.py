"""`/kings-admin`: the server's default rules, its seasons, the bot's status, and ending a table."""

from collections.abc import Mapping
from contextlib import suppress

import discord
from discord import ButtonStyle

from bot.tables.options import Options
from bot.text.language import _
from bot.text.league import admin as words
from bot.ui.access import obstacle_here
from bot.ui.caller import is_admin, server_of
from bot.ui.calls import Ack, Call, Declined
from bot.ui.components import Button, control_id
from bot.ui.pages import GREY, Page
from bot.ui.permissions import missing
from bot.ui.router import Handler, Route
from bot.ui.screens.house_rules import read_rules_form, rules_form


def for_admins(handler: Handler) -> Handler:
    """A server can open the command to anyone, and a button outlives its presser's role."""

    async def checked(call: Call) -> None:
        server_of(call)
        if not is_admin(call):
            raise Declined(_("That needs the **Manage Server** permission."))
        await handler(call)

    return checked


def admin_routes(routes: Mapping[str, Route]) -> dict[str, Route]:
    return {action: r._replace(handler=for_admins(r.handler)) for action, r in routes.items()}


async def defaults(call: Call) -> None:
    options = await call.services.servers.default_options(server_of(call))
    buttons = (
        Button(_("Change"), control_id("defaults"), ButtonStyle.primary),
        Button(_("Reset"), control_id("defaults-reset"), disabled=options == Options()),
    )
    await call.show(Page(panel=words.defaults_panel(options), rows=(buttons,)))


async def ask_for_season(call: Call) -> None:
    season = await call.services.servers.season(server_of(call))
    start = _("Start season {season}", season=season + 1)
    answers = (
        Button(start, control_id("season", season), ButtonStyle.danger),
        Button(_("Cancel"), control_id("season-no")),
    )
    await call.show(Page(panel=words.season_panel(season), rows=(answers,), colour=GREY))


async def status(call: Call) -> None:
    guild_id, services, interaction = server_of(call), call.services, call.interaction
    season = await services.servers.season(guild_id)
    tables = services.tables.in_guild(guild_id)
    here = interaction.channel_id or 0
    lacking = {here: missing(interaction.app_permissions, interaction.channel)}
    for table in tables:
        if channel_id := table.venue.channel_id:
            lacking.setdefault(channel_id, _missing_in(interaction.guild, channel_id))
    uptime = services.tables.clock.steady() - services.started_at
    panel = words.status_panel(
        words.health(uptime, interaction.client.latency, season),
        tables,
        {channel: flags for channel, flags in lacking.items() if flags},
        await obstacle_here(call),
    )
    await call.show(Page(panel=panel))


async def end(call: Call, table_id: int | None) -> None:
    tables = call.services.tables
    here = call.interaction.channel_id
    table = tables.in_channel(here) if table_id is None else tables.get(table_id)
    if table is None or table.guild_id != server_of(call) or table.venue.is_dm:
        raise Declined(words.no_table(by_number=table_id is not None))
    call.table_id = table.id
    async with call.services.people.acting(call.profile) as admin:
        table = await tables.end_by_admin(table.id, admin)
    await call.show(words.table_ended(table))


def _missing_in(guild: discord.Guild | None, channel_id: int) -> list[str]:
    """Reads the cache, which has no archived threads, so nothing is reported for those."""
    if guild and guild.me and (channel := guild.get_channel_or_thread(channel_id)):
        with suppress(discord.ClientException):  # A thread whose parent is not cached.
            return missing(channel.permissions_for(guild.me), channel)
    return []


async def _open_form(call: Call) -> None:
    options = await call.services.servers.default_options(server_of(call))
    await call.interaction.response.send_modal(rules_form(control_id("defaults-set"), options))


async def _set_defaults(call: Call, options: Options) -> None:
    await call.services.servers.set_default_options(server_of(call), options)
    await defaults(call)


async def _save_form(call: Call) -> None:
    options = await call.services.servers.default_options(server_of(call))
    await _set_defaults(call, read_rules_form(call.data, options))


async def _start_season(call: Call) -> None:
    season = int(call.arguments[0])
    ended = await call.services.servers.end_season(server_of(call), season)
    call.services.announcer.update(server_of(call))
    await call.show(words.season_ended(season, just_now=ended))


ROUTES = admin_routes(
    {
        "defaults": Route(_open_form, Ack.NONE),
        "defaults-set": Route(_save_form, Ack.UPDATE),
        "defaults-reset": Route(lambda call: _set_defaults(call, Options()), Ack.UPDATE),
        "season": Route(_start_season, Ack.UPDATE, "#"),
        "season-no": Route(lambda call: call.show(_("The season goes on.")), Ack.UPDATE),
    }
)
