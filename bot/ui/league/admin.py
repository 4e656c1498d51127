"""`/kings-admin`: the server's default rules, its seasons, the bot's status, and ending a table."""

from collections.abc import Awaitable, Callable

from discord import ButtonStyle
from discord.app_commands import Choice

from bot.refusals import Refused
from bot.tables.model import Table
from bot.tables.options import Options
from bot.text.language import _
from bot.text.league import admin as words
from bot.ui.access import obstacle_here
from bot.ui.caller import is_admin, server_of
from bot.ui.calls import Call
from bot.ui.components import OPTIONS_PER_SELECT, Button
from bot.ui.controls import Ack, Control, TableId
from bot.ui.pages import GREY, Page
from bot.ui.permissions import missing, missing_in
from bot.ui.router import Route, route
from bot.ui.screens.house_rules import read_rules_form, rules_form

_OPEN_DEFAULTS = Control[()]("defaults", Ack.NONE)
_SAVE_DEFAULTS = Control[()]("defaults-set", Ack.UPDATE)
_RESET_DEFAULTS = Control[()]("defaults-reset", Ack.UPDATE)
_END_SEASON = Control[int]("season", Ack.UPDATE)
_KEEP_SEASON = Control[int | None]("season-no", Ack.UPDATE)
_END_TABLE = Control[TableId]("end", Ack.UPDATE)
_KEEP_TABLE = Control[()]("end-no", Ack.UPDATE)


def for_admins(handler: Callable[..., Awaitable[None]]) -> Callable[..., Awaitable[None]]:
    """A server can open the command to anyone, and a button outlives its presser's role."""

    async def checked(call: Call, *arguments: object) -> None:
        server_of(call)
        if not is_admin(call):
            raise Refused(_("That needs the **Manage Server** permission."))
        await handler(call, *arguments)

    return checked


def admin_routes(*routes: Route) -> list[Route]:
    return [Route(control, for_admins(handler)) for control, handler in routes]


async def defaults(call: Call) -> None:
    options = await call.services.servers.default_options(server_of(call))
    buttons = (
        Button(_("Change"), _OPEN_DEFAULTS.id(), ButtonStyle.primary),
        Button(_("Reset"), _RESET_DEFAULTS.id(), disabled=options == Options()),
    )
    await call.show(Page(panel=words.defaults_panel(options), rows=(buttons,)))


async def ask_for_season(call: Call) -> None:
    season = await call.services.servers.season(server_of(call))
    start = _("Start season {season}", season=season + 1)
    answers = (
        Button(start, _END_SEASON.id(season), ButtonStyle.danger),
        Button(_("Cancel"), _KEEP_SEASON.id(season)),
    )
    await call.show(Page(panel=words.season_panel(season), rows=(answers,), colour=GREY))


async def status(call: Call) -> None:
    guild_id, services, interaction = server_of(call), call.services, call.interaction
    season = await services.servers.season(guild_id)
    tables = services.tables.in_guild(guild_id)
    lacking = {interaction.channel_id: missing(interaction.app_permissions, interaction.channel)}
    for table in tables:
        if channel_id := table.channel_id:
            lacking.setdefault(channel_id, missing_in(interaction.guild, channel_id))
    uptime = services.tables.clock.steady() - services.started_at
    panel = words.status_panel(
        words.health(uptime, interaction.client.latency, season),
        tables,
        {channel: flags for channel, flags in lacking.items() if channel and flags},
        await obstacle_here(call),
    )
    await call.show(Page(panel=panel))


async def ask_to_end(call: Call, table_id: int | None) -> None:
    table = _table_to_end(call, table_id)
    answers = (
        Button(_("End it"), _END_TABLE.id(table.id), ButtonStyle.danger),
        Button(_("Cancel"), _KEEP_TABLE.id()),
    )
    await call.show(Page(panel=words.end_question(table), rows=(answers,), colour=GREY))


def suggest_tables(call: Call, typed: str) -> list[Choice[int]]:
    """Found by number or by player. This channel's table comes first."""
    guild_id, here = call.interaction.guild_id, call.interaction.channel_id
    tables = call.services.tables.in_guild(guild_id) if guild_id and is_admin(call) else []
    tables.sort(key=lambda table: table.channel_id != here)
    choices = (Choice(name=words.table_choice(table), value=table.id) for table in tables)
    wanted = typed.strip().casefold()
    return [choice for choice in choices if wanted in choice.name.casefold()][:OPTIONS_PER_SELECT]


def _table_to_end(call: Call, table_id: int | None) -> Table:
    tables = call.services.tables
    here = call.interaction.channel_id
    table = tables.in_channel(here) if table_id is None else tables.get(table_id)
    if table is None or table.guild_id != server_of(call) or not table.is_servers_own:
        raise Refused(words.no_table(by_number=table_id is not None))
    call.table_id = table.id
    return table


async def _end(call: Call, table_id: int) -> None:
    table = _table_to_end(call, table_id)
    async with call.services.people.acting(call.profile) as admin:
        table = await call.services.tables.end_by_admin(table.id, admin)
    await call.show(words.table_ended(table))


async def _open_form(call: Call) -> None:
    options = await call.services.servers.default_options(server_of(call))
    await call.interaction.response.send_modal(rules_form(_SAVE_DEFAULTS.id(), options))


async def _set_defaults(call: Call, options: Options) -> None:
    await call.services.servers.set_default_options(server_of(call), options)
    await defaults(call)


async def _save_form(call: Call) -> None:
    options = await call.services.servers.default_options(server_of(call))
    await _set_defaults(call, read_rules_form(call.data, options))


async def _start_season(call: Call, season: int) -> None:
    await call.services.servers.end_season(server_of(call), season)
    await _show_season(call, season)


async def _show_season(call: Call, asked_about: int | None) -> None:
    current = await call.services.servers.season(server_of(call))
    await call.show(words.season_state(asked_about or current, current))


ROUTES = admin_routes(
    route(_OPEN_DEFAULTS, _open_form),
    route(_SAVE_DEFAULTS, _save_form),
    route(_RESET_DEFAULTS, lambda call: _set_defaults(call, Options())),
    route(_END_SEASON, _start_season),
    route(_KEEP_SEASON, _show_season),
    route(_END_TABLE, _end),
    route(_KEEP_TABLE, lambda call: call.show(_("The table was not ended."))),
)
