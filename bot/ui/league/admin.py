"""`/kings-admin`: the server's default rules, its seasons, the bot's status, and ending a table."""

import logging

from discord import ButtonStyle

from bot.storage.seasons import current_season
from bot.tables.model import Closure
from bot.tables.options import Options
from bot.text.league import admin as words
from bot.ui.actions.seating import default_options
from bot.ui.calls import Call, Declined
from bot.ui.controls import Button, control_id
from bot.ui.pages import GREY, Page
from bot.ui.permissions import missing
from bot.ui.router import Handler
from bot.ui.viewers import server_of, show_as_liked

log = logging.getLogger(__name__)


def for_admins(handler: Handler) -> Handler:
    """A server can open the command to anyone, and a button outlives its presser's role."""

    async def checked(call: Call) -> None:
        server_of(call)
        granted = call.interaction.permissions
        if not (granted.manage_guild or granted.administrator):
            raise Declined(words.ADMINS_ONLY)
        await handler(call)

    return checked


async def defaults(call: Call) -> None:
    options = await default_options(call)
    buttons = (
        Button(words.CHANGE, control_id("defaults"), ButtonStyle.primary),
        Button(words.RESET, control_id("defaults-reset"), disabled=options == Options()),
    )
    await show_as_liked(call, Page(panel=words.defaults_panel(options), rows=(buttons,)))


async def ask_for_season(call: Call) -> None:
    async with call.services.database.snapshot() as session:
        season = await current_season(session, server_of(call))
    answers = (
        Button(words.start_season(season + 1), control_id("season", season), ButtonStyle.danger),
        Button(words.CANCEL, control_id("season-no")),
    )
    await show_as_liked(call, Page(panel=words.season_panel(season), rows=(answers,), colour=GREY))


async def status(call: Call) -> None:
    guild_id, services, interaction = server_of(call), call.services, call.interaction
    async with services.database.snapshot() as session:
        season = await current_season(session, guild_id)
    tables = services.tables.in_guild(guild_id)
    here = interaction.channel_id or 0
    lacking = {here: missing(interaction.app_permissions, interaction.channel)}
    for table in tables:
        lacking.setdefault(table.channel_id, _missing_in(interaction.guild, table.channel_id))
    uptime = services.tables.clock.wall() - services.started_at
    panel = words.status_panel(
        words.health(uptime, interaction.client.latency, season),
        tables,
        {channel: flags for channel, flags in lacking.items() if flags},
    )
    await show_as_liked(call, Page(panel=panel))


async def end(call: Call, table_id: int | None) -> None:
    tables = call.services.tables
    here = call.interaction.channel_id
    table = tables.in_channel(here) if table_id is None else tables.get(table_id)
    if table is None or table.guild_id != server_of(call):
        raise Declined(words.NO_TABLE_HERE if table_id is None else words.NO_SUCH_TABLE)
    call.table_id = table.id
    await call.show(words.table_ended(await tables.close(table.id, Closure.BY_ADMIN)))
