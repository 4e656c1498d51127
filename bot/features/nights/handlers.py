"""`/kings-night`, and the controls on a night's messages."""

from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.features.nights import leaderboard, opening, screens, sql
from bot.features.nights.messages import NightMessages
from bot.features.nights.rules import entries
from bot.features.nights.rules.model import NIGHT, CalledOff, Night
from bot.features.nights.rules.refusals import NightRefusal
from bot.features.nights.screens import standings_page
from bot.features.nights.sentences import NightWords, joined_reply, titles_section
from bot.features.nights.service import Nights
from bot.features.nights.threads import NightThreads
from bot.refusals import Refused
from bot.results.people import Person
from bot.tables.model import Closure
from bot.text.language import _, use_language
from bot.text.panel import mentions
from bot.ui.actions import playing, review, seating
from bot.ui.caller import User, is_admin
from bot.ui.calls import Call
from bot.ui.components import Button
from bot.ui.controls import Control
from bot.ui.membership import barred
from bot.ui.pages import Page
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.router import Route, Router, route
from bot.ui.screens.additions import AddedBoard, MenuEntry, Visitor, add_format
from bot.ui.screens.house_rules import read_rules_form, rules_form
from bot.ui.services import Services
from bot.ui.trouble import FAILURES, Trouble, diagnose

NightAction = Callable[[Call, Night], Awaitable[None]]


async def register(router: Router) -> None:
    services = router.services
    nights = services.add(Nights(services.tables, partial(barred, services)))
    await nights.load()
    messages = NightMessages(services)
    threads = NightThreads(services, messages)

    def follow(night: Night) -> None:
        if services.client.is_ready():  # Until then, the server's language and threads are unknown.
            messages.show(nights.get(night.id) or night)
            threads.workers.run(night.id)

    async def titles(user_id: int, _viewer_id: int, guild_id: int | None) -> tuple[str, str]:
        return titles_section(await services.database.read(sql.count_titles, guild_id, user_id))

    async def menu_entry(visitor: Visitor) -> MenuEntry:
        channel = services.client.get_channel(visitor.channel_id or 0)
        if not isinstance(channel, discord.TextChannel) or channel.is_news():
            return MenuEntry()
        return screens.menu_entry(nights.in_channel(channel.id), visitor.user_id)

    router.add(
        *opening.ROUTES,
        _on_night(screens.JOIN, join),
        _on_night(screens.LEAVE, leave),
        _on_night(screens.START, start),
        _on_night(screens.MY_HAND, _my_hand),
        _on_night(screens.OPEN_RULES, _open_house_rules),
        _on_night(screens.SAVE_RULES, _save_house_rules),
        route(screens.TURN_PAGE, _turn_page),
        route(screens.REVIEW, _review),
        route(screens.LET_BACK, _let_back),
    )
    read_board = partial(leaderboard.read, services.database)
    services.boards["nights"] = AddedBoard(leaderboard.NAME, read_board)
    add_format(NIGHT.name, NightWords(), screens.NightButtons())
    nights.saved.add(follow)
    services.people.changed.add(nights.on_person)
    services.corrections.changed.add(nights.on_server_change)
    services.languages.server_changed.add(nights.on_server_change)
    services.people.on_forgotten(nights.on_forgotten)
    services.kept.append(sql.KEPT)
    services.stats_sections.append(titles)
    services.menu_parts.append(menu_entry)
    services.on_stop.callback(messages.close)
    # The next start finds any thread that was on its way.
    services.on_stop.push_async_callback(threads.workers.close, 0)
    services.on_stop.push_async_callback(nights.workers.close)


async def take_stock(services: Services, guild_id: int | None = None) -> None:
    """A server in an outage is still listed, so one that is missing has removed the bot."""
    nights = services[Nights]
    for night in nights:
        if guild_id in (None, night.guild_id):
            guild = services.client.get_guild(night.guild_id)
            nights.saved.tell(night)
            if not (guild and (guild.unavailable or guild.get_channel(night.channel_id))):
                await nights.call_off(night.id, CalledOff.CHANNEL_GONE)


async def run_command(call: Call, action: NightAction) -> None:
    night = call.services[Nights].in_channel(_channel_of(call))
    if night is None:
        raise Refused(NightRefusal.NO_NIGHT)
    await action(call, night)


async def join(call: Call, night: Night) -> None:
    table = call.services[Nights].table_of(night, call.user_id)
    seat = table.seat_of(call.user_id) if table else None
    away = table is not None and seat is not None and table.seats[seat].away
    if table and away and night.key_of(call.user_id) in night.to_seat:
        return await seating.join(call, table)
    async with call.services.people.acting(call.profile) as person:
        joined = await call.services[Nights].join(night.id, person)
    if table and away and person.key not in table.removed:
        return await seating.join(call, table)
    await call.say(joined_reply(joined, person.key))
    if not night.entrant(person.key) and not await _greet(call, night, person):
        await call.say(_("Your hand will not come by DM, so press **My hand** in each game."))
    return None


async def leave(call: Call, night: Night) -> None:
    night = await call.services[Nights].change(night.id, lambda n: entries.leave(n, call.user_id))
    table = call.services[Nights].table_of(night, call.user_id)
    if table and table.seat_of(call.user_id) in table.present:
        await call.say(_("You will not be dealt in again. Your present table plays on."))
    else:
        await call.say(_("You have left the game night."))


async def start(call: Call, night: Night) -> None:
    await call.services[Nights].start(night, call.user_id, admin=is_admin(call))
    await call.say(_("The cards are dealt."))


async def cancel(call: Call, night: Night) -> None:
    async with call.services.people.acting(call.profile) as person:
        await call.services[Nights].cancel(night.id, person, admin=is_admin(call))
    await call.say(_("The game night is cancelled."))


async def remove(call: Call, night: Night, user: User) -> None:
    await call.services[Nights].remove(night.id, user.id, call.user_id, admin=is_admin(call))
    undo = Button(_("Let them back in"), screens.LET_BACK.id(night.id, night.key_of(user.id) or 0))
    await call.show(
        Page(_("They are out of this game night, and cannot join again."), rows=((undo,),))
    )
    with use_language(call.public_locale):
        news = _(
            "{admin} removed {player} from the game night.",
            admin=mentions([call.user_id]),
            player=mentions([user.id]),
        )
    await call.tell_channel(Page(news, ping=(user.id,)))


async def standings(call: Call) -> None:
    night = await call.services.database.read(sql.load_latest, _channel_of(call))
    if night is None:
        raise Refused(NightRefusal.NO_NIGHT)
    await call.show(standings_page(night, 0))


async def _let_back(call: Call, night_id: int, player: int) -> None:
    night = _own(call, call.services[Nights].get(night_id))
    await call.services[Nights].let_back(night.id, player, call.user_id, admin=is_admin(call))
    await call.show(_("They keep their points, and may join again."))


async def _review(call: Call, night_id: int) -> None:
    """The last round of the caller's latest game that was played out."""
    night = _own(call, await call.services.database.read(sql.load, night_id))
    key = night.key_of(call.user_id)
    for seated in (t for tables in reversed(night.games) for t in tables if key in t.players):
        table = await call.services.tables.recall(seated.table_id) if seated.table_id else None
        if table and table.closure == Closure.PLAYED_OUT:
            return await review.show(call, table.id, len(table.sheet))
    raise Refused(NightRefusal.NOTHING_PLAYED)


async def _turn_page(call: Call, night_id: int, page: int) -> None:
    night = _own(call, await call.services.database.read(sql.load, night_id))
    await call.show(standings_page(night, page))


async def _my_hand(call: Call, night: Night) -> None:
    table = call.services[Nights].table_of(night, call.user_id)
    if table is None or table.seat_of(call.user_id) is None:
        raise Refused(NightRefusal.NO_SEAT)
    await playing.my_hand(call, table)


async def _open_house_rules(call: Call, night: Night) -> None:
    entries.require_organiser(night, call.user_id, admin=is_admin(call))
    form = rules_form(screens.SAVE_RULES.id(night.id), night.options, without=("pairs",))
    await call.interaction.response.send_modal(form)


async def _save_house_rules(call: Call, night: Night) -> None:
    options, admin = read_rules_form(call.data, night.options), is_admin(call)
    await call.services[Nights].change(
        night.id, lambda latest: entries.set_options(latest, call.user_id, options, admin=admin)
    )


async def _greet(call: Call, night: Night, person: Person) -> bool:
    """Open the DM now, as Discord throttles many at once. False if no hand will arrive there."""
    if not person.hands_by_dm:
        return False
    sender = call.services.publisher.sender
    try:
        channel_id = person.dm_channel_id or await sender.open_dm(call.user_id, person.key)
        where = f"<#{night.channel_id}>"
        text = _("While you have a seat at {where}, your hand will arrive here.", where=where)
        await sender.post(channel_id, Page(text), Priority.TIDYING, silent=True)
    except FAILURES as error:  # The deal tries again.
        return diagnose(error) != Trouble.DMS_CLOSED
    return True


def _channel_of(call: Call) -> int:
    """A command in a table's thread is for the night above it."""
    if (channel := call.interaction.channel) is None:
        raise Refused(NightRefusal.NO_NIGHT)
    return channel.parent_id if isinstance(channel, discord.Thread) else channel.id


def _own(call: Call, night: Night | None) -> Night:
    """A control works only in its night's server, whatever id it carries."""
    if night is None or night.guild_id != call.interaction.guild_id:
        raise Refused(NightRefusal.ENDED)
    return night


def _on_night(control: Control[int], action: NightAction) -> Route:
    return route(
        control, lambda call, id_: action(call, _own(call, call.services[Nights].get(id_)))
    )
