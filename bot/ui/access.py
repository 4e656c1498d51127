"""Whether the bot, and a person who presses from afar, may use a channel."""

import discord

from bot.refusals import Refusal, Refused
from bot.tables.model import TableFacts
from bot.text.language import _
from bot.text.refusals import missing_permissions
from bot.ui.calls import Call
from bot.ui.membership import barred
from bot.ui.permissions import NEEDED, guild_of, missing
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.services import Services
from bot.ui.trouble import FAILURES

_UNKNOWN_MEMBER = 10007


async def require_room_for_table(call: Call) -> None:
    if obstacle := await obstacle_here(call):
        raise Refused(obstacle)
    if flags := missing(call.interaction.app_permissions, call.interaction.channel):
        raise Refused(missing_permissions(flags))


async def obstacle_here(call: Call) -> str | None:
    """What keeps the bot from posting here, which no permission shows. Commands still arrive."""
    client, channel = call.interaction.client, call.interaction.channel
    guild = guild_of(client, call.interaction.guild_id)
    if guild is None and client.is_ready():
        link = f"<{discord.utils.oauth_url(client.application_id or 0, permissions=NEEDED)}>"
        return _(
            "This server has added my commands but not me, so I cannot post here. "
            "An admin can add me with this link: {link}",
            link=link,
        )
    if not (isinstance(channel, discord.Thread) and channel.is_private() and client.user):
        return None
    manages = call.interaction.app_permissions.manage_threads
    if manages or await _is_in_thread(call.services, channel, client.user.id):
        return None
    return _("I am not in this private thread, so I cannot post here. Mention me here to add me.")


async def require_access(call: Call, table: TableFacts) -> None:
    """A button in a DM outlives its owner's, or the bot's, place in the server."""
    await permissions_from_afar(call, table.guild_id, table.channel_id)


async def permissions_from_afar(
    call: Call, guild_id: int | None, channel_id: int | None
) -> tuple[discord.Permissions, object]:
    """The caller's, and the channel. It refuses unless they see it, and the bot can post there."""
    guild = guild_of(call.interaction.client, guild_id)
    if channel_id is None or guild is None:
        raise Refused(Refusal.NO_CHANNEL if guild else Refusal.NOT_IN_SERVER)
    try:
        await _wait_for_turn(call.services)
        member = await guild.fetch_member(call.user_id)
        call.services.membership.saw(member)
        if (channel := guild.get_channel_or_thread(channel_id)) is None:
            await _wait_for_turn(call.services)  # An archived thread is not in the cache.
            channel = await guild.fetch_channel(channel_id)
        theirs, ours = channel.permissions_for(member), channel.permissions_for(guild.me)
    except (discord.NotFound, discord.Forbidden, discord.ClientException) as error:
        no_member = getattr(error, "code", None) == _UNKNOWN_MEMBER
        raise Refused(Refusal.NOT_IN_SERVER if no_member else Refusal.NO_CHANNEL) from None
    except FAILURES:
        raise Refused(Refusal.BUSY) from None
    shut_out = (
        isinstance(channel, discord.Thread)
        and not theirs.manage_threads
        and (
            channel.locked
            or (channel.is_private() and not await _is_in_thread(call.services, channel, member.id))
        )
    )
    if shut_out or member.is_timed_out() or not theirs.view_channel:
        raise Refused(Refusal.NOT_ALLOWED_THERE)
    if flags := missing(ours, channel):
        raise Refused(missing_permissions(flags))
    return theirs, channel


async def is_member(call: Call, guild_id: int | None) -> bool:
    """Whether the bot is in that server, and the caller is not barred there."""
    there = guild_of(call.interaction.client, guild_id) is not None
    return there and not await barred(call.services, guild_id, [call.user_id])


async def can_see(services: Services, channel: object, member: discord.Member) -> bool:
    place = channel.parent if isinstance(channel, discord.Thread) else channel
    granted = discord.Permissions(view_channel=True)  # If the channel is not in the cache.
    if isinstance(place, discord.abc.GuildChannel):
        granted = place.permissions_for(member)
    if not (isinstance(channel, discord.Thread) and channel.is_private() and granted.view_channel):
        return granted.view_channel
    return granted.manage_threads or await _is_in_thread(services, channel, member.id)


async def outside_its_thread(call: Call, table: TableFacts) -> set[int]:
    """The table's other users who are no longer in its private thread: a mention would add them."""
    thread = call.interaction.client.get_channel(table.channel_id or 0)
    if not (isinstance(thread, discord.Thread) and thread.is_private()):
        return set()
    others = (user_id for user_id in table.user_ids if user_id != call.user_id)
    return {
        user_id for user_id in others if not await _is_in_thread(call.services, thread, user_id)
    }


async def _is_in_thread(services: Services, thread: discord.Thread, user_id: int) -> bool:
    try:
        await _wait_for_turn(services)
        await thread.fetch_member(user_id)
    except (discord.NotFound, discord.Forbidden):
        return False
    except FAILURES:
        raise Refused(Refusal.BUSY) from None
    return True


async def _wait_for_turn(services: Services) -> None:
    await services.publisher.limiter.wait(Priority.HAND)
