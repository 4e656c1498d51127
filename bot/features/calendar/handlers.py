"""`/kings-calendar`, and the controls on its answers."""

from dataclasses import replace
from datetime import time
from functools import partial
from itertools import islice

import discord
from discord.app_commands import Choice

from bot.engine.presets import Preset
from bot.features.announcements.handlers import choose_channel, obstacle
from bot.features.announcements.leaderboards import LiveLeaderboards
from bot.features.announcements.service import AnnouncementSettings
from bot.features.calendar import news, obstacles, rules, screens, sql
from bot.features.calendar.agenda import Agenda
from bot.features.calendar.champion import Champions
from bot.features.calendar.daily_post import DailyPosts
from bot.features.calendar.dates import Dates
from bot.features.calendar.overview import Overview
from bot.features.calendar.rules import Calendar, Daily, Every, Part, Prize, Weekly
from bot.features.calendar.season_ends import SeasonEnds
from bot.features.calendar.service import Calendars, Change
from bot.features.calendar.weekly_night import WeeklyNights
from bot.features.nights.rules.entries import MOST_GAMES
from bot.features.nights.rules.model import Night, Stage
from bot.features.nights.rules.refusals import NightRefusal
from bot.features.nights.service import Nights
from bot.features.puzzles.service import DailyPuzzles
from bot.refusals import Refusal, Refused
from bot.results.local_time import WEEKDAYS
from bot.results.standings import Measure
from bot.text.language import _
from bot.text.panel import lines
from bot.text.times import read_time, read_zone, zones_like
from bot.text.typed.words import fold
from bot.ui.access import obstacle_here
from bot.ui.caller import server_of
from bot.ui.calls import Call
from bot.ui.components import OPTIONS_PER_SELECT
from bot.ui.league.admin import admin_routes
from bot.ui.router import Router, route
from bot.ui.screens.house_rules import read_rules_form, rules_form

_OFF = ("off", "never", "none", "stop")


async def register(router: Router) -> None:
    services = router.services
    calendars = services.add(Calendars(services.database))
    await calendars.load()
    dates = services.add(Dates(services))
    agenda = services.add(Agenda(services, calendars, dates))
    nights, champions = services.add(WeeklyNights(services)), services.add(Champions(services))
    seasons, posts = SeasonEnds(services), DailyPosts(services)
    agenda.duties += (seasons.attend, champions.attend, nights.attend, posts.attend)
    agenda.duties.append(partial(news.tell, services))

    def on_night(night: Night) -> None:
        sign_up = calendars.get(night.guild_id).sign_up
        if night.ended or (sign_up and night.stage != Stage.SIGN_UP):
            agenda.look(night.guild_id)

    def on_date() -> None:
        for calendar in calendars:
            if calendar.sign_up or agenda.is_overdue(calendar.guild_id):
                agenda.look(calendar.guild_id)

    router.add(*_ROUTES)
    dates.learned.add(on_date)
    services[Nights].saved.add(on_night)
    services[AnnouncementSettings].changed.add(agenda.look)
    services[DailyPuzzles].collectors.append(posts.collects)
    services[DailyPuzzles].collected.add(posts.on_shared)
    services.servers.planned_ends.append(seasons.planned)
    services.servers.season_ended.add(agenda.look)
    services.corrections.changed.add(agenda.look)
    services.languages.server_changed.add(agenda.look)
    services.people.changed.add(posts.on_person)
    services.people.changed.add(champions.on_person)
    services.kept.append(sql.KEPT)
    services.after_sweep.append(calendars.drop_swept)
    services.on_stop.push_async_callback(agenda.close)


async def show(call: Call, shown: screens.Shown = None) -> None:
    await call.show(await Overview(call.services, await _guild(call)).page(shown))


async def set_zone(call: Call, typed: str) -> None:
    guild, zone = await _guild(call), read_zone(typed)
    await call.services.servers.set_zone(guild.id, zone)
    await _change(call, None, lambda c: _with_daily(call, c, c.daily.at) if c.daily else c)


def suggest_zones(typed: str) -> list[Choice[str]]:
    found = (Choice(name=label, value=zone) for zone, label in zones_like(typed))
    return list(islice(found, OPTIONS_PER_SELECT))


async def set_night(call: Call, day: str, typed: str, games: int, preset: Preset | None) -> None:
    if fold(typed) in _OFF:
        return await turn_off(call, Part.NIGHT)
    weekday, meant = WEEKDAYS.index(day), read_time(typed, for_event=True)
    if len(meant) == 1:
        return await _set_night(call, weekday, meant[0], games, preset)
    question = screens.time_question(
        meant, lambda m: screens.NIGHT_AT.id(weekday, m, games, preset)
    )
    return await call.show(question)


async def set_seasons(call: Call, every: str, by: str | None) -> None:
    guild = await _guild(call)
    if by:
        await call.services[LiveLeaderboards].rank_by(guild.id, Measure(by))
    if every not in list(Every):
        return await turn_off(call, Part.SEASON)
    seasons = rules.seasons_from(Every(every), call.services.servers.zone(guild.id), _now(call))

    def change(calendar: Calendar) -> Calendar:
        is_set = calendar.seasons and calendar.seasons.every == every
        return calendar if is_set else replace(calendar, seasons=seasons)

    return await _change(call, Part.SEASON, change)


async def set_puzzle(call: Call, typed: str) -> None:
    if fold(typed) in _OFF:
        return await turn_off(call, Part.PUZZLE)
    if len(meant := read_time(typed)) == 1:
        return await _set_puzzle(call, meant[0])
    return await call.show(screens.time_question(meant, screens.PUZZLE_AT.id))


async def set_champion(call: Call, role: discord.Role) -> None:
    """A role that only the bot cannot give yet is kept, and the answer says what is missing."""
    guild, admin = await _guild(call), call.interaction.user
    assert isinstance(admin, discord.Member)
    if why := obstacles.to_choosing(role, admin):
        raise Refused(lines(why, _("Nothing was changed.")))
    ceiling = None if admin.id == guild.owner_id else admin.top_role.id
    first = Prize(role.id, ceiling, await call.services.servers.season(guild.id) - 1)

    def change(calendar: Calendar) -> Calendar:
        prize = replace(calendar.prize or first, role_id=role.id, below_role_id=ceiling)
        return replace(calendar, prize=prize)

    await _change(call, Part.CHAMPION, change)


async def turn_off(call: Call, part: Part) -> None:
    await _change(call, part, lambda calendar: calendar.without(part))


async def _set_night(call: Call, weekday: int, at: time, games: int, preset: Preset | None) -> None:
    """Rules and games that are not given stay as they were."""
    nights, old = call.services[WeeklyNights], call.services[Calendars].get(server_of(call))
    options = (await nights.options(old)).amended(preset) if preset else old.options
    changes = partial(
        replace, weekly=Weekly(weekday, at), games=games or old.games, options=options
    )
    await _change(call, Part.NIGHT, changes, new_rules=bool(games or preset))


async def _set_puzzle(call: Call, at: time) -> None:
    await _change(call, Part.PUZZLE, lambda calendar: _with_daily(call, calendar, at))


def _with_daily(call: Call, calendar: Calendar, at: time) -> Calendar:
    return replace(calendar, daily=Daily(at, _now(call)))


async def _change(
    call: Call, shown: screens.Shown, change: Change, *, new_rules: bool = False
) -> None:
    guild, services = await _guild(call), call.services
    calendar = await services[Calendars].change(guild.id, change)
    try:
        if new_rules:
            await services[WeeklyNights].apply_rules(calendar, call.user_id)
        await services[WeeklyNights].follow_sign_up(guild.id)
    finally:
        services[Agenda].look(guild.id)
        services[LiveLeaderboards].update(guild.id)
    await show(call, shown)


async def _night_at(
    call: Call, weekday: int, minute: screens.Minute, games: int, preset: Preset | None
) -> None:
    if weekday >= len(WEEKDAYS) or games > MOST_GAMES:
        raise Refused(Refusal.RETIRED_CONTROL)
    await _set_night(call, weekday, _time(minute), games, preset)


async def _post_here(call: Call, shown: screens.Shown) -> None:
    guild, here = await _guild(call), call.interaction.channel_id or 0
    if obstacles.channel_of(call.services, guild) is None:
        role_id = call.services[AnnouncementSettings].get(guild.id).role_id
        await choose_channel(call, here, None if obstacle(call, here, role_id) else role_id)
    await show(call, shown)


async def _open_rules(call: Call, shown: screens.Shown) -> None:
    options = await call.services[WeeklyNights].options(
        call.services[Calendars].get(server_of(call))
    )
    form = rules_form(screens.SAVE_RULES.id(shown), options, without=("pairs",))
    await call.interaction.response.send_modal(form)


async def _save_rules(call: Call, shown: screens.Shown) -> None:
    calendar = call.services[Calendars].get(server_of(call))
    options = read_rules_form(call.data, await call.services[WeeklyNights].options(calendar))
    if options.rules.pairs:
        raise Refused(NightRefusal.NO_PAIRS)
    await _change(call, shown, partial(replace, options=options), new_rules=True)


async def _guild(call: Call) -> discord.Guild:
    guild = call.interaction.client.get_guild(server_of(call))
    if guild is None or guild.unavailable:
        raise Refused(await obstacle_here(call) or Refusal.BUSY)
    return guild


def _now(call: Call) -> float:
    """By Discord's clock, so that a wrong date on the host is not stored."""
    return call.interaction.created_at.timestamp()


def _time(minute: screens.Minute) -> time:
    if minute >= 24 * 60:
        raise Refused(Refusal.RETIRED_CONTROL)
    return time(minute // 60, minute % 60)


_ROUTES = admin_routes(
    route(screens.NIGHT_AT, _night_at),
    route(screens.PUZZLE_AT, lambda call, minute: _set_puzzle(call, _time(minute))),
    route(screens.TURN_OFF, turn_off),
    route(screens.PICK_OFF, lambda call, part: _change(call, None, lambda c: c.without(part))),
    route(screens.POST_HERE, _post_here),
    route(screens.OPEN_RULES, _open_rules),
    route(screens.SAVE_RULES, _save_rules),
)
