"""`/kings-night new`: when the night starts, and whether it may open here."""

from dataclasses import replace

import discord

from bot.features.nights import screens
from bot.features.nights.rules import entries
from bot.features.nights.rules.refusals import NightRefusal
from bot.features.nights.sentences import NIGHT_OPENED
from bot.features.nights.service import Nights
from bot.refusals import Refused
from bot.results.local_time import WEEKDAYS, occurrences
from bot.text.language import _
from bot.text.panel import lines
from bot.text.refusals import missing_permissions
from bot.text.times import read_time, timestamp
from bot.ui.access import obstacle_here
from bot.ui.caller import is_admin, server_of
from bot.ui.calls import Call
from bot.ui.permissions import missing_for_threads
from bot.ui.router import route


async def new_night(
    call: Call, games: int, starts_in: int = 0, day: str | None = None, typed: str | None = None
) -> None:
    """A time with no day is the next that comes."""
    if (day or typed) and starts_in:
        raise Refused(NightRefusal.TWO_STARTS)
    if day and not typed:
        raise Refused(NightRefusal.NO_TIME)
    if not typed:
        return await _open(call, games, starts_in, None)
    zone, now = call.services.servers.zone(server_of(call)), call.services.tables.clock.date.now()
    weekday = WEEKDAYS.index(day) if day else None
    meant = read_time(typed, for_event=True)
    starts = {at: int(next(occurrences(zone, at, weekday, now))) for at in meant}
    if len(starts) > 1:
        return await call.show(screens.time_question(games, starts))
    return await _open(call, games, 0, starts[meant[0]])


async def _open(
    call: Call, games: int, starts_in: int, starts_at: int | None, replacing: int = 0
) -> None:
    """An admin is asked before their night takes the place of one that people have joined."""
    guild_id, channel, services = server_of(call), call.interaction.channel, call.services
    if starts_at and starts_at <= services.tables.clock.date.now():
        raise Refused(NightRefusal.TIME_PASSED)
    if obstacle := await obstacle_here(call):
        raise Refused(obstacle)
    if channel is None or channel.type != discord.ChannelType.text:
        raise Refused(NightRefusal.TEXT_CHANNELS_ONLY)
    if flags := missing_for_threads(call.interaction.app_permissions, channel):
        raise Refused(missing_permissions(flags))
    admin, other = is_admin(call), services[Nights].in_channel(channel.id)
    joined = other and any(each.player != other.opener for each in other.entrants)
    if admin and other and joined and not other.by_admin and other.id != replacing:
        return await call.show(screens.replace_question(other, games, starts_in, starts_at))
    defaults = await services.servers.default_options(guild_id)
    async with services.people.acting(call.profile) as opener:
        night = entries.new_night(guild_id, channel.id, opener, defaults, games)
        await services[Nights].open(replace(night, by_admin=admin, starts_at=starts_at), starts_in)
    services.players_wanted.tell(guild_id, channel.id, NIGHT_OPENED, admin)
    opened = _("The sign-up is open. Press **Join** there if you will play too.")
    if starts_at is None:
        return await call.show(opened)
    when = _(
        "It starts on {when}. I read the time in this server's zone, `{zone}`.",
        when=timestamp(starts_at),
        zone=services.servers.zone(guild_id),
    )
    return await call.show(lines(opened, when))


ROUTES = (
    route(screens.OPEN, lambda call: new_night(call, entries.USUAL_GAMES)),
    route(screens.OPEN_AT, lambda call, games, at: _open(call, games, 0, at)),
    route(screens.REPLACE, lambda call, old, games, wait, at: _open(call, games, wait, at, old)),
)
