"""What stands in a calendar's way, as a sentence. It goes by the cache, so it costs no request."""

import discord

from bot.features.announcements.channels import can_ping, lacking, usable_channel
from bot.features.announcements.sentences import cannot_ping, cannot_post
from bot.features.announcements.service import AnnouncementSettings
from bot.features.calendar.rules import Prize
from bot.features.calendar.service import Calendars
from bot.features.nights.rules.model import FEWEST_PEOPLE, Night, Stage
from bot.features.nights.rules.refusals import NightRefusal
from bot.features.nights.service import Nights
from bot.text.language import _
from bot.text.refusals import permission_names
from bot.ui.permissions import NEEDED, missing_for_threads
from bot.ui.services import Services

_ROOM_FOR_ANOTHER_NIGHT = 12 * 3600


def channel_of(services: Services, guild: discord.Guild) -> discord.TextChannel | None:
    return usable_channel(services.client, services[AnnouncementSettings].get(guild.id))


def to_posting(services: Services, guild: discord.Guild) -> str | None:
    if (channel_id := services[AnnouncementSettings].get(guild.id).channel_id) is None:
        return _("I have no channel to post in. Use this one, or `/kings-admin announce`.")
    if not isinstance(channel := guild.get_channel(channel_id), discord.TextChannel):
        return _("The announcement channel is gone. Use this one, or `/kings-admin announce`.")
    return cannot_post(channel.mention, flags) if (flags := lacking(channel)) else None


def to_night(services: Services, guild: discord.Guild, start: float) -> str | None:
    """Beyond `to_posting`. No game under way is called off, and no sign-up that can be spared."""
    if (channel := channel_of(services, guild)) is None:
        return None
    if channel.is_news():
        return NightRefusal.TEXT_CHANNELS_ONLY()
    if flags := missing_for_threads(channel.permissions_for(guild.me), channel):
        return cannot_post(channel.mention, flags)
    nights, sign_up = services[Nights], services[Calendars].get(guild.id).sign_up
    other = (sign_up and nights.get(sign_up.night_id)) or nights.in_channel(channel.id)
    if other and other.starts_at != start and not _gives_way(other, start):
        where = f"<#{other.channel_id}>"
        return _(
            "{channel} has another game night, and the next sign-up waits until that is over. "
            "`/kings-night cancel` there calls it off.",
            channel=where,
        )
    return None


def _gives_way(other: Night, start: float) -> bool:
    """A member's sign-up does, unless it has its people and starts well before the weekly night."""
    if other.by_admin or other.stage != Stage.SIGN_UP:
        return False
    in_good_time = other.starts_at is None or other.starts_at <= start - _ROOM_FOR_ANOTHER_NIGHT
    return not (in_good_time and len(other.entrants) >= FEWEST_PEOPLE)


def to_ping(services: Services, guild: discord.Guild) -> str | None:
    role_id = services[AnnouncementSettings].get(guild.id).role_id
    if role_id is None or (channel := channel_of(services, guild)) is None:
        return None
    if (role := guild.get_role(role_id)) is None:
        return _("The role that I pinged is gone. `/kings-admin announce` picks another.")
    return None if can_ping(channel, role) else cannot_ping(role.mention)


def to_choosing(role: discord.Role, admin: discord.Member) -> str | None:
    if why := _unfit(role):
        return why
    if admin.id == role.guild.owner_id:
        return None
    # Not the interaction's permissions, where the same flag means editing one channel.
    if not (admin.guild_permissions.manage_roles and role < admin.top_role):
        return _(
            "You could not give {role} yourself. That takes {permissions}, and a role above it.",
            role=role.mention,
            permissions=permission_names(["manage_roles"]),
        )
    return None


def to_prize(guild: discord.Guild, prize: Prize) -> str | None:
    """Asked again each time the role is given, as it may have been changed since it was chosen."""
    if (role := guild.get_role(prize.role_id)) is None:
        return _("The champion's role is gone. `/kings-calendar champion` picks another.")
    ceiling = guild.get_role(prize.below_role_id or 0)
    if prize.below_role_id and not (ceiling and role < ceiling):
        return _(
            "{role} is no longer below the role of the admin who chose it. "
            "Choose it again with `/kings-calendar champion`.",
            role=role.mention,
        )
    return _unfit(role) or to_managing(role)


def to_managing(role: discord.Role) -> str | None:
    me = role.guild.me
    if not me.guild_permissions.manage_roles:
        wanted = NEEDED | discord.Permissions(manage_roles=True)
        link = discord.utils.oauth_url(me.id, permissions=wanted, guild=role.guild)
        return _(
            "I need {permissions} to give {role} or take it back. [This link adds it](<{link}>).",
            permissions=permission_names(["manage_roles"]),
            role=role.mention,
            link=link,
        )
    if role >= me.top_role:
        return _(
            "{role} is not below my own role. In Server Settings → Roles, drag mine above it.",
            role=role.mention,
        )
    return None


def _unfit(role: discord.Role) -> str | None:
    if role.is_default() or role.managed:
        return _("Nobody can give {role}. Make a role for the champion.", role=_name(role))
    if role.permissions.value:
        return _(
            "{role} grants permissions, and a game must win nobody any. "
            "In Server Settings → Roles, clear them all, or pick another role.",
            role=role.mention,
        )
    for channel in role.guild.channels:
        if channel.overwrites_for(role).pair()[0].value:
            return _(
                "{role} grants permissions in {channel}, and a game must win nobody any. "
                "Take it off that channel, or pick another role.",
                role=role.mention,
                channel=channel.mention,
            )
    return None


def _name(role: discord.Role) -> str:
    return "`@everyone`" if role.is_default() else role.mention
