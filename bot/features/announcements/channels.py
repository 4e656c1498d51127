"""Whether the bot may announce in a channel, by the cache, so that a refusal costs no request."""

import discord

from bot.features.announcements.rules import Announcements


def lacking(channel: discord.TextChannel) -> list[str]:
    """The permissions without which nothing can be announced. Without embeds, it goes as text."""
    granted = channel.permissions_for(channel.guild.me)
    return [flag for flag in ("view_channel", "send_messages") if not getattr(granted, flag)]


def can_ping(channel: discord.TextChannel, role: discord.Role) -> bool:
    return role.mentionable or channel.permissions_for(channel.guild.me).mention_everyone


def usable_channel(client: discord.Client, state: Announcements) -> discord.TextChannel | None:
    channel = client.get_channel(state.channel_id) if state.channel_id else None
    if isinstance(channel, discord.TextChannel) and channel.guild.me and not lacking(channel):
        return channel
    return None
