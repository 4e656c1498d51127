"""Tells the channel what it is told only once: a sign-up's ping, and what will not happen."""

import logging
from dataclasses import replace

import discord

from bot.features.announcements.channels import can_ping
from bot.features.announcements.leaderboards import LiveLeaderboards
from bot.features.announcements.service import AnnouncementSettings
from bot.features.calendar import obstacles
from bot.features.calendar import sentences as words
from bot.features.calendar.rules import Calendar, News
from bot.features.calendar.service import Calendars
from bot.text.language import use_language
from bot.ui.pages import Page
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.services import Services
from bot.ui.trouble import FAILURES, Trouble, describe, diagnose

log = logging.getLogger(__name__)


async def tell(services: Services, guild: discord.Guild) -> None:
    if channel := obstacles.channel_of(services, guild):
        for news in sorted(services[Calendars].get(guild.id).news):
            await _tell(services, channel, news)


async def _tell(services: Services, channel: discord.TextChannel, news: News) -> None:
    calendars, guild_id = services[Calendars], channel.guild.id
    # Stored first: a kill may lose it, but never allows a second.
    calendar = await calendars.change(guild_id, lambda c: replace(c, news=c.news - {news}))
    with use_language(services[LiveLeaderboards].locale_of(guild_id)):
        page = _page(services, channel, calendar, news)
    if page is None:
        return
    once = f"{news} {calendar.nights_opened} {calendar.prize and calendar.prize.season}"
    try:
        await services.publisher.sender.post(channel.id, page, Priority.TIDYING, once=once)
    except FAILURES as error:
        if diagnose(error) == Trouble.PASSING:
            await calendars.change(guild_id, lambda c: replace(c, news=c.news | {news}))
            raise
        log.warning("guild=%d was not told its calendar's news: %s", guild_id, describe(error))


def _page(
    services: Services, channel: discord.TextChannel, calendar: Calendar, news: News
) -> Page | None:
    """None if it is no longer true, or has nobody to reach."""
    if news == News.NIGHTS_STOPPED:
        return Page(words.nights_stopped()) if calendar.weekly and calendar.weekly.stopped else None
    if news == News.NO_ROLE:
        blocked = calendar.prize and obstacles.to_prize(channel.guild, calendar.prize)
        return Page(words.role_not_given()) if blocked else None
    role = channel.guild.get_role(
        services[AnnouncementSettings].get(calendar.guild_id).role_id or 0
    )
    if not (calendar.sign_up and role and can_ping(channel, role)):
        return None
    text = words.sign_up_is_open(calendar.sign_up.starts_at)
    return Page(f"{role.mention} {text}", ping_role=role.id)
