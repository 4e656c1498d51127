"""`/kings-night`, and the controls on a night's messages."""

from collections.abc import Awaitable, Callable

import discord

from bot.nights import entries
from bot.nights.model import Night
from bot.nights.refusals import NightRefusal, NightRefused
from bot.results.people import Person
from bot.text.language import _
from bot.text.league.announcements import NIGHT_OPENED
from bot.text.nights.panels import joined_reply
from bot.text.refusals import missing_permissions
from bot.ui.access import obstacle_here
from bot.ui.actions import playing, seating
from bot.ui.caller import is_admin, server_of
from bot.ui.calls import Ack, Call, Declined
from bot.ui.components import control_id
from bot.ui.nights.screens import standings_page
from bot.ui.permissions import NEEDED
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.router import Route
from bot.ui.screens.house_rules import read_rules_form, rules_form
from bot.ui.trouble import FAILURES, Trouble, diagnose

NightAction = Callable[[Call, Night], Awaitable[None]]


async def new_night(call: Call, rounds: int, starts_in: float) -> None:
    guild_id, channel, services = server_of(call), call.interaction.channel, call.services
    if obstacle := await obstacle_here(call):
        raise Declined(obstacle)
    if channel is None or channel.type != discord.ChannelType.text:
        raise NightRefused(NightRefusal.TEXT_CHANNELS_ONLY)
    if flags := [flag for flag, on in NEEDED & ~call.interaction.app_permissions if on]:
        raise Declined(missing_permissions(flags))
    defaults = await services.servers.default_options(guild_id)
    async with services.people.acting(call.profile) as opener:
        await services.nights.open(guild_id, channel.id, opener, defaults, rounds, starts_in)
    services.announcer.ping(guild_id, channel.id, NIGHT_OPENED)
    await call.say(_("The sign-up is open. Press **Join** there if you will play too."))


async def run_command(call: Call, action: NightAction) -> None:
    night = call.services.nights.in_channel(_channel_of(call))
    if night is None:
        raise NightRefused(NightRefusal.NO_NIGHT)
    await action(call, night)


async def join(call: Call, night: Night) -> None:
    table = call.services.nights.table_of(night, call.user_id)
    away = table is not None and table.seat_of(call.user_id) not in table.present
    if table and away and night.key_of(call.user_id) in night.to_seat:
        return await seating.join(call, table)
    async with call.services.people.acting(call.profile) as person:
        joined = await call.services.nights.join(night.id, person)
    await call.say(joined_reply(joined))
    if not night.entrant(person.key) and not await _greet(call, night, person):
        await call.say(_("Your hand will not come by DM, so press **My hand** in each round."))
    return None


async def leave(call: Call, night: Night) -> None:
    night = await call.services.nights.change(night.id, lambda n: entries.leave(n, call.user_id))
    table = call.services.nights.table_of(night, call.user_id)
    if table and table.seat_of(call.user_id) in table.present:
        await call.say(_("You will not be dealt in again. Your present table plays on."))
    else:
        await call.say(_("You have left the game night."))


async def start(call: Call, night: Night) -> None:
    await call.services.nights.start(night.id, call.user_id, admin=is_admin(call))
    await call.say(_("The cards are dealt."))


async def cancel(call: Call, night: Night) -> None:
    async with call.services.people.acting(call.profile) as person:
        await call.services.nights.cancel(night.id, person, admin=is_admin(call))
    await call.say(_("The game night is cancelled."))


async def standings(call: Call) -> None:
    night = await call.services.nights.latest_in(_channel_of(call))
    if night is None:
        raise NightRefused(NightRefusal.NO_NIGHT)
    await call.show(standings_page(night, 0))


async def _turn_page(call: Call) -> None:
    night = _own(call, await call.services.nights.recall(int(call.arguments[0])))
    await call.show(standings_page(night, int(call.arguments[1])))


async def _my_hand(call: Call, night: Night) -> None:
    table = call.services.nights.table_of(night, call.user_id)
    if table is None or table.seat_of(call.user_id) is None:
        raise NightRefused(NightRefusal.NO_SEAT)
    await playing.my_hand(call, table)


async def _open_house_rules(call: Call, night: Night) -> None:
    entries.require_organiser(night, call.user_id, admin=is_admin(call))
    form = rules_form(control_id("night-housed", night.id), night.options, without=("pairs",))
    await call.interaction.response.send_modal(form)


async def _save_house_rules(call: Call, night: Night) -> None:
    options, admin = read_rules_form(call.data, night.options), is_admin(call)
    await call.services.nights.change(
        night.id, lambda latest: entries.set_options(latest, call.user_id, options, admin=admin)
    )


async def _greet(call: Call, night: Night, person: Person) -> bool:
    """Open the DM now, as Discord throttles many at once. False if no hand will arrive there."""
    if not person.hands_by_dm:
        return False
    client, publisher = call.interaction.client, call.services.publisher
    try:
        channel_id = person.dm_channel_id or await publisher.open_dm(call.user_id, person.key)
        await publisher.limiter.wait(Priority.TIDYING)
        where = f"<#{night.channel_id}>"
        text = _("While you have a seat at {where}, your hand will arrive here.", where=where)
        await client.get_partial_messageable(channel_id).send(text, silent=True)
    except FAILURES as error:  # The deal tries again.
        return diagnose(error) != Trouble.DMS_CLOSED
    return True


def _channel_of(call: Call) -> int:
    """A command in a table's thread is for the night above it."""
    channel = call.interaction.channel
    in_thread = isinstance(channel, discord.Thread) and channel.parent_id
    return in_thread or call.interaction.channel_id or 0


def _own(call: Call, night: Night | None) -> Night:
    """A control works only in its night's server, whatever id it carries."""
    if night is None or night.guild_id != call.interaction.guild_id:
        raise NightRefused(NightRefusal.ENDED)
    return night


def _control(action: NightAction, ack: Ack = Ack.PRIVATE) -> Route:
    async def on_its_night(call: Call) -> None:
        await action(call, _own(call, call.services.nights.get(int(call.arguments[0]))))

    return Route(on_its_night, ack, "#")


ROUTES = {
    "night-join": _control(join),
    "night-leave": _control(leave),
    "night-start": _control(start),
    "night-hand": _control(_my_hand),
    "night-house": _control(_open_house_rules, Ack.NONE),
    "night-housed": _control(_save_house_rules, Ack.UPDATE),
    "night-page": Route(_turn_page, Ack.UPDATE, "#:#"),
}
