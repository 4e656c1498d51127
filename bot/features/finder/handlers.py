"""`/kings find`, and the controls that follow from it."""

from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.features.finder import screens, sql
from bot.features.finder.lobbies import Lobbies, member_of
from bot.features.finder.messages import SearchMessages
from bot.features.finder.notices import Notices
from bot.features.finder.rules import FOUND, SEARCH_SECONDS, Ending, Search
from bot.features.finder.sentences import CALLS, FinderRefusal
from bot.features.finder.service import Finder
from bot.refusals import Refusal, Refused
from bot.results.people import Person, Profile
from bot.tables.consent import Terms
from bot.tables.guards import seated
from bot.tables.model import Phase
from bot.text.formats import FormatWords
from bot.text.language import _
from bot.ui.access import obstacle_here
from bot.ui.actions import seating
from bot.ui.calls import Call
from bot.ui.pages import Page
from bot.ui.permissions import guild_of
from bot.ui.router import Router, route
from bot.ui.screens.additions import MenuEntry, Visitor, add_format
from bot.ui.services import Services
from bot.ui.trouble import FAILURES, Trouble, diagnose


async def register(router: Router) -> None:
    services = router.services
    messages = services.add(SearchMessages(services))
    finder = services.add(Finder(services.tables, services.membership.barred, messages.had_time))
    await finder.load()
    lobbies = services.add(Lobbies(services))
    notices = Notices(services, finder, lobbies)
    finder.changed.add(messages.show)
    lobbies.seated.add(finder.took_seat)
    router.add(
        route(screens.FIND, find),
        route(screens.LOOK, _look_from_button),
        route(screens.STOP, _stop),
        route(screens.STOP_FROM_MENU, _stop),
        route(screens.READY, lambda call, id_, ask: finder.ready(call.user_id, id_, ask)),
        route(screens.JOIN, _join),
        route(screens.PLAY_AGAIN, _play_again),
        route(screens.DECLINE, lambda call, table_id: finder.decline(call.user_id, table_id)),
    )
    services.kept.append(sql.KEPT)
    services.people.on_forgotten(finder.forget)
    services.preferences.add(CALLS)
    services.menu_parts.append(partial(_menu_entry, services))
    services.nothing_to_join = partial(_nothing_to_join, lobbies)
    for workers in (messages.workers, finder.workers, notices.workers):
        services.on_stop.push_async_callback(workers.close, 2)
    add_format(FOUND.name, FormatWords(), screens.FoundButtons())


async def find(call: Call, anywhere: bool | None = None) -> None:
    """Left out, `anywhere` is as it was for someone who is looking, and true in the DM."""
    member, search = call.interaction.user, call.services[Finder].pool.get(call.user_id)
    if not isinstance(member, discord.Member):
        if anywhere is False:
            return await call.say(screens.only_anywhere_page())
        if search and search.is_waiting and anywhere is None:
            return await call.say(_looking_page(call.services, search))
        return await _look(call, None, anywhere=True)
    if guild_of(call.services.client, member.guild.id) is None:
        raise Refused(await obstacle_here(call) or Refusal.RESTARTING)
    anywhere = bool(search and search.anywhere) if anywhere is None else anywhere
    if lobbies := await call.services[Lobbies].open_to(member):
        instead = screens.look_button(_("Look for others"), member.guild.id, anywhere=anywhere)
        as_asked = search and (search.guild_id, search.anywhere) == (member.guild.id, anywhere)
        page = screens.lobbies_page(lobbies, screens.stop_button() if as_asked else instead)
        return await call.say(page)
    return await _look(call, member, anywhere=anywhere)


async def _look_from_button(call: Call, anywhere: bool, server: str | None) -> None:
    if not (server.isdecimal() if server else anywhere):
        raise Refused(Refusal.RETIRED_CONTROL)
    await _look(call, await _member(call, int(server)) if server else None, anywhere=anywhere)


async def _member(call: Call, guild_id: int | None) -> discord.Member:
    user, guild = call.interaction.user, guild_of(call.services.client, guild_id)
    if isinstance(user, discord.Member) and user.guild is guild:
        return user
    return await member_of(call.services, guild_id, call.user_id)


async def _look(call: Call, member: discord.Member | None, *, anywhere: bool) -> None:
    """Someone who is looking already only changes where."""
    services, finder = call.services, call.services[Finder]
    profile, guild_id = call.profile, member.guild.id if member else None
    if member:
        profile = replace(profile, guild_id=guild_id, nickname=member.nick)
        await services.people.refresh(profile)
    terms: dict[str, Any] = {
        "guild_id": guild_id,
        "anywhere": anywhere,
        "options": await services.servers.default_options(guild_id),
        "last_lobby": services[Lobbies].newest(guild_id),
    }
    with finder.starting.of(call.user_id):
        search = await finder.amend(call.user_id, **terms) or await _begin(call, profile, terms)
    await call.say(
        _("You are looking for a game.") if call.in_dm else _looking_page(services, search)
    )


async def _begin(call: Call, profile: Profile, terms: dict[str, Any]) -> Search:
    services, finder, messages = call.services, call.services[Finder], call.services[SearchMessages]
    person = await services.people.find(call.user_id) or Person(0, call.user_id, "")
    await finder.require_free(person := person.updated(profile))
    dm = await _dm_channel(call, person)
    search = finder.draft(person, dm, until=finder.now() + SEARCH_SECONDS, **terms)
    try:
        await messages.deliver(search)
        async with services.people.acting(profile) as person:
            await finder.begin(search := replace(search, person=person))
    except Exception:
        messages.show(finder.pool.get(call.user_id) or search.ending(Ending.WITHDRAWN))
        raise
    return search


async def _dm_channel(call: Call, person: Person) -> int:
    if known := call.interaction.channel_id if call.in_dm else person.dm_channel_id:
        return known
    try:
        return await call.services.publisher.sender.open_dm(call.user_id, person.key)
    except FAILURES as error:
        closed = diagnose(error) == Trouble.DMS_CLOSED
        raise Refused(FinderRefusal.DMS_CLOSED if closed else FinderRefusal.DM_FAILED) from None


def _server_name(services: Services, search: Search | None) -> str | None:
    guild = guild_of(services.client, search.guild_id if search else None)
    return guild.name if guild else None


def _looking_page(services: Services, search: Search) -> Page:
    return screens.looking_page(search, _server_name(services, search))


async def _stop(call: Call) -> None:
    stopped = await call.services[Finder].stop(call.user_id)
    page = stopped and call.services[SearchMessages].page(stopped)
    await call.show(page or Page(_("You are not looking."), rows=((screens.find_button(),),)))


async def _join(call: Call, table_id: int, shown: Terms) -> None:
    """The button may be in a DM, and outlive the presser's sight of the lobby."""
    table = call.services.tables.get(table_id)
    if table is None or table.phase != Phase.LOBBY:
        raise Refused(FinderRefusal.LOBBY_GONE)
    if not await call.services[Lobbies].channel_seen(table, await _member(call, table.guild_id)):
        raise Refused(FinderRefusal.LOBBY_GONE)
    await seating.join(call, table, shown)


async def _play_again(call: Call, table_id: int) -> None:
    services = call.services
    played = await services.tables.recall(table_id)
    if not (played and played.closure and played.format.name == FOUND.name):
        raise Refused(Refusal.TABLE_CLOSED)
    person = played.people[played.key_at(seated(played, call.user_id))]
    if played.guild_id:
        await _member(call, played.guild_id)
    barred = await services.membership.barred(played.guild_id, played.user_ids)
    dm = await _dm_channel(call, person)
    async with services.people.acting(call.profile) as latest:
        if latest.key != person.key:  # They have been forgotten meanwhile.
            raise Refused(Refusal.NOT_SEATED)
        await services[Finder].play_again(played, latest, dm, barred)
    await call.say(_("The others have a minute to answer."))


async def _menu_entry(services: Services, visitor: Visitor) -> MenuEntry:
    search = services[Finder].pool.get(visitor.user_id)
    return screens.menu_entry(search, _server_name(services, search))


async def _nothing_to_join(lobbies: Lobbies, interaction: discord.Interaction) -> Page:
    user = interaction.user
    if isinstance(user, discord.Member) and (found := await lobbies.open_to(user)):
        return screens.lobbies_page(found, None)
    return screens.nothing_to_join_page()
