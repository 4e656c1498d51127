"""The permissions that the bot asks for."""

from contextlib import suppress

import discord

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    create_public_threads=True,
)


def guild_of(client: discord.Client, guild_id: int | None) -> discord.Guild | None:
    return client.get_guild(guild_id) if guild_id else None


def stated_locale(guild: discord.Guild | None) -> str | None:
    """Only a Community can set its language. Discord says en-US of all the rest."""
    if guild is None:
        return None
    unset = guild.preferred_locale == discord.Locale.american_english
    return None if unset and "COMMUNITY" not in guild.features else guild.preferred_locale.value


def missing(granted: discord.Permissions, channel: object) -> list[str]:
    """The flags that the bot lacks for a table in this channel."""
    sending = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    flags = ["view_channel", sending, "embed_links", "attach_files"]
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        flags.append("connect")
    return [flag for flag in flags if not getattr(granted, flag)]


def missing_for_threads(granted: discord.Permissions, channel: object) -> list[str]:
    """The same, for tables in threads that the bot makes below this channel."""
    flags = ("send_messages_in_threads", "create_public_threads")
    return missing(granted, channel) + [flag for flag in flags if not getattr(granted, flag)]


def may_post(granted: discord.Permissions, channel: object) -> bool:
    in_thread = isinstance(channel, discord.Thread)
    return granted.send_messages_in_threads if in_thread else granted.send_messages


def missing_in(guild: discord.Guild | None, channel_id: int | None) -> list[str]:
    """By the cache, and none where it cannot tell, as of an archived thread."""
    if guild and guild.me and channel_id and (channel := guild.get_channel_or_thread(channel_id)):
        with suppress(discord.ClientException):  # A thread whose parent is not cached.
            return missing(channel.permissions_for(guild.me), channel)
    return []


def may_show_pictures(guild: discord.Guild | None, channel_id: int | None) -> bool:
    """Discord may drop an embed with no error."""
    flags = missing_in(guild, channel_id)
    return "view_channel" in flags or {"embed_links", "attach_files"}.isdisjoint(flags)
