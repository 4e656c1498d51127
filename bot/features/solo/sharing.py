"""**Share**: posting a solo win in a channel, once."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.features.solo import screens, sql
from bot.features.solo.dealing import ended_game
from bot.features.solo.rules import is_solo_win
from bot.refusals import Refusal, Refused
from bot.storage.tallies import Tally
from bot.tables.model import Table
from bot.text.language import _, use_language
from bot.text.panel import lines
from bot.ui.access import permissions_from_afar
from bot.ui.calls import Call
from bot.ui.pages import Page
from bot.ui.permissions import may_post
from bot.ui.publishing.rate_limiter import Priority

SHARES_AN_HOUR = 3
_SHARED = Tally("solo share")
_SHUT_OUT = (Refusal.NOT_IN_SERVER, Refusal.NOT_ALLOWED_THERE, Refusal.NO_CHANNEL)


async def share(call: Call, table_id: int) -> None:
    """Where it is pressed, if that is the game's server; or else where the game began."""
    call.table_id, interaction, services = table_id, call.interaction, call.services
    table = await ended_game(call, table_id)
    if not is_solo_win(table):
        raise Refused(Refusal.TABLE_CLOSED)
    if interaction.guild_id and table.guild_id in (None, interaction.guild_id):
        if not may_post(interaction.permissions, interaction.channel):
            raise _cannot_post(interaction.channel_id)
        async with _once(call, table):
            await call.tell_channel(_page(call, table, interaction.guild_id))
    elif channel_id := await services.database.read(sql.read_channel, table_id):
        await _require_voice(call, table, channel_id)
        async with _once(call, table):
            page, once = _page(call, table, table.guild_id), f"solo win {table_id}"
            await services.publisher.sender.post(
                channel_id, page, Priority.TIDYING, once=once, silent=True
            )
        where = f"<#{channel_id}>"
        await call.say(_("Your win is posted in {channel}.", channel=where))
    else:
        how = _("This game has no channel to be posted in, so copy this:")
        await call.say(lines(how, screens.boast(table)))


def _page(call: Call, table: Table, guild_id: int | None) -> Page:
    with use_language(call.services.publisher.server_locale(guild_id) or call.locale):
        return screens.shared_page(table)


async def _require_voice(call: Call, table: Table, channel_id: int) -> None:
    """The bot posts for nobody who could not post there themselves."""
    try:
        allowed = may_post(*await permissions_from_afar(call, table.guild_id, channel_id))
    except Refused as refusal:
        if refusal.why not in _SHUT_OUT:
            raise
        allowed = False
    if not allowed:
        raise _cannot_post(channel_id)


def _cannot_post(channel_id: int | None) -> Refused:
    here = f"<#{channel_id}>"
    return Refused(_("You cannot post in {channel} just now, so nothing was shared.", channel=here))


@asynccontextmanager
async def _once(call: Call, table: Table) -> AsyncIterator[None]:
    """Post inside the block. It is stored first, and taken back if the block fails."""
    database, now = call.services.database, call.services.tables.clock.wall()
    who, mark = database.digest(call.user_id), database.digest(table.id)
    async with database.transaction() as session:
        if not await sql.set_shared(session, table.id, shared=True):
            raise Refused(_("You have shared this win already."))
        if len(await _SHARED.of(session, who, now)) >= SHARES_AN_HOUR:
            too_many = _(
                "You have shared {limit} wins in an hour, the limit. Share this one later.",
                limit=SHARES_AN_HOUR,
            )
            raise Refused(too_many)
        # Not by the table's id, which would tie a forgotten person's digest to their game.
        await _SHARED.add(session, who, mark, until=now + 3600)
    try:
        yield
    except Exception:
        async with database.transaction() as session:
            await sql.set_shared(session, table.id, shared=False)
            await _SHARED.remove(session, who, mark)
        raise
