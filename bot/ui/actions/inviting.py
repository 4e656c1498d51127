"""Bringing people to a table: invitations, and a new thread when the channel is taken."""

from dataclasses import replace

import discord
from discord import ButtonStyle

from bot.engine.rules import VARIANTS
from bot.refusals import Refusal, Refused
from bot.results.scope import Scope
from bot.tables import lobby
from bot.tables.guards import seated
from bot.tables.model import Table
from bot.tables.options import TARGETS, Options
from bot.tables.places import InChannel, ThreadToCome
from bot.text.house_rules import rules_line
from bot.text.language import _, use_language
from bot.text.lobby import seated_reply
from bot.text.names import clip, shown_names
from bot.text.panel import inline, lines, mentions
from bot.text.refusals import permission_names
from bot.text.seats import name
from bot.ui.calls import Call
from bot.ui.components import Button
from bot.ui.pages import Page
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.screens.lobby import join_button
from bot.ui.screens.table_controls import OPEN_IN_THREAD, WrittenOptions
from bot.ui.trouble import FAILURES

_FOR_A_THREAD = ("create_public_threads", "send_messages_in_threads")


async def invite(call: Call, table: Table, invitee: discord.User | discord.Member) -> None:
    interaction, channel_id = call.interaction, table.channel_id
    if channel_id is None or interaction.channel_id != channel_id:
        raise Refused(_("Invite people from the channel of a table that has yet to start."))
    if invitee.bot or not _can_see(interaction.channel, invitee):
        raise Refused(_("They cannot play here: that is a bot, or cannot see this channel."))
    async with call.services.invitations.sending(table, call.user_id, invitee.id):
        with use_language(call.services.publisher.server_locale(table.guild_id) or table.locale):
            inviter = name(table, seated(table, call.user_id))
            text = _(
                "{who}, you are invited by **{name}** to play Kings in the Corner.",
                who=mentions([invitee.id]),
                name=inviter,
            )
            row = (join_button(table),)
            page = Page(lines(text, rules_line(table.options)), rows=(row,), ping=(invitee.id,))
        try:
            await call.services.publisher.sender.post(channel_id, page, Priority.HAND)
        except FAILURES:
            raise Refused(_("Discord would not let me post the invitation.")) from None
    await call.say(_("The invitation is posted."))


async def invite_chosen(call: Call, table: Table, user_id: str) -> None:
    """A menu's choice comes as raw data, since no view of discord.py's receives it."""
    resolved, state = call.data.get("resolved", {}), call.interaction._state
    user, member = (resolved.get(kind, {}).get(user_id) for kind in ("users", "members"))
    if user is None:
        raise Refused(Refusal.RETIRED_CONTROL)
    if member and (guild := call.interaction.guild):
        chosen = discord.Member(data=member | {"user": user}, guild=guild, state=state)
        return await invite(call, table, chosen)
    return await invite(call, table, discord.User(state=state, data=user))


def offer_thread(call: Call, options: Options) -> Page:
    """The answer to `/kings new` in a channel that has a table."""
    taken = Refusal.CHANNEL_TAKEN()
    if _thread_parent(call) is None:
        return Page(taken)
    granted = call.interaction.app_permissions
    if lacking := [flag for flag in _FOR_A_THREAD if not getattr(granted, flag)]:
        cure = _(
            "I could open a thread for you if an admin gave me {permissions}.",
            permissions=permission_names(lacking),
        )
        return Page(lines(taken, cure))
    rules = options.rules
    variants = "".join(str(int(getattr(rules, flag))) for flag in VARIANTS)
    link = OPEN_IN_THREAD.id(
        WrittenOptions(
            rules.draw, rules.scoring, variants, options.target, options.pace, options.rated
        )
    )
    return Page(taken, rows=((Button(_("Open it in a new thread"), link, ButtonStyle.primary),),))


async def open_in_thread(call: Call, written: WrittenOptions) -> None:
    if written.target not in TARGETS:
        raise Refused(Refusal.RETIRED_CONTROL)
    choices = written._asdict()
    variants = zip(VARIANTS, map("1".__eq__, choices.pop("variants")), strict=False)
    options, parent = Options().amended(**choices, **dict(variants)), _thread_parent(call)
    if parent is None:
        raise Refused(Refusal.SERVERS_ONLY)
    services, guild_id = call.services, parent.guild.id
    async with services.people.acting(call.profile) as host:
        table = _opened_since_offer(call, options)
        if table is None:
            table = lobby.new_table(ThreadToCome(parent.id), Scope(guild_id), options, [host])
            services.tables.require_room(table)
            thread = await _make_thread(call, parent, shown_names([host], guild_id)[host.key])
            table = await services.tables.open_lobby(replace(table, place=InChannel(thread.id)))
    await call.show(seated_reply(table, host))


def _opened_since_offer(call: Call, options: Options) -> Table | None:
    """The lobby that a first tap on the same button opened. Ids of Discord's rise with time."""
    offer = call.interaction.message
    for table in call.services.tables.of_user(call.user_id):
        own = table.seat_of(call.user_id) == table.host and table.options == options
        if offer and own and (table.channel_id or 0) > offer.id and not table.under_way:
            return table
    return None


async def _make_thread(call: Call, parent: discord.TextChannel, host: str) -> discord.Thread:
    with use_language(call.public_locale):
        title = clip(inline(_("Kings in the Corner"), host), 100)
    await call.services.publisher.limiter.wait(Priority.HAND)
    try:
        return await parent.create_thread(name=title, type=discord.ChannelType.public_thread)
    except FAILURES:
        raise Refused(
            _(
                "Discord would not let me make a thread. That takes {permissions}, and room for "
                "one more in the server.",
                permissions=permission_names(_FOR_A_THREAD),
            )
        ) from None


def _thread_parent(call: Call) -> discord.TextChannel | None:
    channel = call.interaction.channel
    public_thread = isinstance(channel, discord.Thread) and not channel.is_private()
    parent = getattr(channel, "parent", None) if public_thread else channel
    return parent if isinstance(parent, discord.TextChannel) and not parent.is_news() else None


def _can_see(channel: object, user: discord.User | discord.Member) -> bool:
    if not isinstance(user, discord.Member):
        return False
    place = channel.parent if isinstance(channel, discord.Thread) else channel
    return (
        not isinstance(place, discord.abc.GuildChannel) or place.permissions_for(user).view_channel
    )
