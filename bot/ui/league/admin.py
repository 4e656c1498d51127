"""`/kings-admin`: the server's default rules, its seasons, the bot's status, and ending a table."""

from collections.abc import Awaitable, Callable

from discord import ButtonStyle

from bot.refusals import Refused
from bot.tables.options import Options
from bot.text.language import _
from bot.text.league import admin as words
from bot.ui.access import obstacle_here
from bot.ui.caller import is_admin, server_of
from bot.ui.calls import Call
from bot.ui.components import Button
from bot.ui.controls import Ack, Control
from bot.ui.pages import GREY, Page
from bot.ui.permissions import missing, missing_in
from bot.ui.router import Route, route
from bot.ui.screens.house_rules import read_rules_form, rules_form

_OPEN_DEFAULTS = Control[()]("defaults", Ack.NONE)
_SAVE_DEFAULTS = Control[()]("defaults-set", Ack.UPDATE)
_RESET_DEFAULTS = Control[()]("defaults-reset", Ack.UPDATE)
_END_SEASON = Control[int]("season", Ack.UPDATE)
_KEEP_SEASON = Control[()]("season-no", Ack.UPDATE)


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
        Button(_("Cancel"), _KEEP_SEASON.id()),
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


async def end(call: Call, table_id: int | None) -> None:
    tables = call.services.tables
    here = call.interaction.channel_id
    table = tables.in_channel(here) if table_id is None else tables.get(table_id)
    if table is None or table.guild_id != server_of(call) or table.in_dms:
        raise Refused(words.no_table(by_number=table_id is not None))
    call.table_id = table.id
    async with call.services.people.acting(call.profile) as admin:
        table = await tables.end_by_admin(table.id, admin)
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
    ended = await call.services.servers.end_season(server_of(call), season)
    await call.show(words.season_ended(season, just_now=ended))


ROUTES = admin_routes(
    route(_OPEN_DEFAULTS, _open_form),
    route(_SAVE_DEFAULTS, _save_form),
    route(_RESET_DEFAULTS, lambda call: _set_defaults(call, Options())),
    route(_END_SEASON, _start_season),
    route(_KEEP_SEASON, lambda call: call.show(_("The season goes on."))),
)
