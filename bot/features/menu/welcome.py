"""The one message that the bot posts on joining a server."""

import logging
from datetime import timedelta

import discord

from bot.features.menu import sql
from bot.features.menu.screens import welcome_page
from bot.text.language import use_language
from bot.ui.permissions import missing_in
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.services import Services
from bot.ui.trouble import FAILURES, describe

log = logging.getLogger(__name__)
_NEWLY_JOINED = timedelta(days=1)
"""A host often invites the bot before starting it, and then it hears of no joining."""


async def welcome_if_new(services: Services, guild: discord.Guild) -> None:
    joined_at = guild.me.joined_at if guild.me else None
    if joined_at is None or discord.utils.utcnow() - joined_at > _NEWLY_JOINED:
        return
    # Stored first: a kill may lose the welcome, but never allows a second.
    is_first = await services.database.write(sql.claim_welcome, guild.id, joined_at.timestamp())
    channel = guild.system_channel
    if not (is_first and channel):
        return
    if {"view_channel", "send_messages"}.intersection(missing_in(guild, channel.id)):
        return
    with use_language(services.publisher.server_locale(guild.id)):
        page = welcome_page()
    try:
        await services.publisher.sender.post(channel.id, page, Priority.TIDYING, silent=True)
    except FAILURES as error:
        log.warning("guild=%d could not post the welcome: %s", guild.id, describe(error))
