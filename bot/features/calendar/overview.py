"""What is set, what comes next and what is in its way: for one part, or for all."""

import discord
from discord import ButtonStyle

from bot.features.announcements.sentences import measure_line
from bot.features.announcements.service import AnnouncementSettings
from bot.features.calendar import obstacles, rules, screens
from bot.features.calendar import sentences as words
from bot.features.calendar.champion import Champions
from bot.features.calendar.dates import Dates
from bot.features.calendar.rules import SIGN_UP_SECONDS, Part
from bot.features.calendar.service import Calendars
from bot.features.calendar.weekly_night import WeeklyNights
from bot.features.puzzles.rules.attempts import DAY, day_at
from bot.text.language import _
from bot.text.panel import Panel, inline, lines
from bot.text.times import time_name, weekday_name
from bot.ui.components import Button, Option, Row, Select
from bot.ui.pages import Page
from bot.ui.services import Services


class Overview:
    def __init__(self, services: Services, guild: discord.Guild) -> None:
        self._services, self._guild = services, guild
        self._calendar = services[Calendars].get(guild.id)
        self._zone, self._now = services.servers.zone(guild.id), services[Dates].now()

    async def page(self, shown: screens.Shown) -> Page:
        services, guild = self._services, self._guild
        channel = obstacles.channel_of(services, guild)
        body = lines(
            words.zone_line(self._zone, self._now, chosen=services.servers.has_zone(guild.id)),
            _("I post in {channel}.", channel=channel.mention) if channel else None,
            _warning(obstacles.to_posting(services, guild)),
            _warning(words.wrong_date() if services[Dates].host_is_wrong else None),
        )
        texts = {
            Part.NIGHT: await self._night(),
            Part.SEASON: self._season(),
            Part.PUZZLE: self._puzzle(),
            Part.CHAMPION: self._champion(),
        }
        sections = tuple(
            (f"{words.SIGNS[part]} {words.PARTS[part]()}", text)
            for part, text in texts.items()
            if shown in (None, part)
        )
        rows = self._rows(shown, has_channel=channel is not None)
        return Page(panel=Panel(_("This server's calendar"), body, sections), rows=rows)

    def _rows(self, shown: screens.Shown, *, has_channel: bool) -> tuple[Row, ...]:
        """A second tap on a button lands on nothing that changes anything."""
        calendar, buttons = self._calendar, []
        if shown in (None, Part.NIGHT):
            rules_form = screens.OPEN_RULES.id(shown)
            buttons.append(Button(_("House rules"), rules_form, disabled=not calendar.weekly))
        if shown:
            off = screens.TURN_OFF.id(shown)
            buttons.append(Button(_("Turn off"), off, disabled=not calendar.has(shown)))
        if not has_channel:
            here = screens.POST_HERE.id(shown)
            buttons.append(Button(_("Use this channel"), here, ButtonStyle.primary))
        on = tuple(
            Option(name(), screens.PICK_OFF.value(part))
            for part, name in words.PARTS.items()
            if calendar.has(part)
        )
        if shown or not on:
            return (tuple(buttons),)
        return tuple(buttons), Select(_("Turn something off…"), screens.PICK_OFF.id(), on)

    async def _night(self) -> str:
        calendar, services, guild = self._calendar, self._services, self._guild
        weekly, sign_up = calendar.weekly, calendar.sign_up
        planned = sign_up and rules.is_planned(calendar, self._zone, sign_up.starts_at)
        kept = words.night_keeps_its_time(sign_up.starts_at) if sign_up and not planned else None
        if weekly is None:
            return lines(words.turned_off(Part.NIGHT), kept)
        when = f"**{inline(weekday_name(weekly.weekday), time_name(weekly.at))}**"
        start = rules.next_night(calendar, self._zone, self._now)
        if start is None:
            return lines(when, _warning(words.nights_stopped()))
        start = sign_up.starts_at if sign_up and planned else start
        trouble = obstacles.to_night(services, guild, start)
        opens_now = start - SIGN_UP_SECONDS <= self._now and not trouble
        is_open = planned or (opens_now and obstacles.channel_of(services, guild))
        return lines(
            when,
            words.night_rules(calendar.games, await services[WeeklyNights].options(calendar)),
            words.next_night(start, is_open=bool(is_open)),
            kept,
            _warning(trouble),
            _warning(obstacles.to_ping(services, guild)),
        )

    def _season(self) -> str:
        seasons, end = self._calendar.seasons, rules.season_end(self._calendar, self._zone)
        measure = measure_line(self._services[AnnouncementSettings].get(self._guild.id).measure)
        if seasons is None or end is None:
            return lines(words.turned_off(Part.SEASON), measure)
        return lines(f"**{words.EVERY[seasons.every]()}**", words.season_ends(end), measure)

    def _puzzle(self) -> str:
        daily, due = self._calendar.daily, rules.next_post(self._calendar, self._zone, self._now)
        if daily is None or due is None:
            return words.turned_off(Part.PUZZLE)
        change = words.puzzles_change(day_at(self._now) + DAY)
        return lines(f"**{time_name(daily.at)}**", words.next_post(due), change)

    def _champion(self) -> str:
        calendar, guild = self._calendar, self._guild
        refused = words.role_refused() if guild.id in self._services[Champions].refused else None
        if (prize := calendar.prize) is None:
            held = filter(None, (guild.get_role(holder.role_id) for holder in calendar.holders))
            stuck = next(filter(None, map(obstacles.to_managing, held)), refused)
            return lines(words.turned_off(Part.CHAMPION), _warning(stuck))
        role, end = guild.get_role(prize.role_id), rules.season_end(calendar, self._zone)
        return lines(
            words.role_goes(role.mention, end) if role else None,
            _warning(obstacles.to_prize(guild, prize) or refused),
        )


def _warning(text: str | None) -> str | None:
    return text and f"⚠ {text}"
