"""Inviting someone to a lobby."""

import discord

from bot.refusals import Refusal, Refused
from bot.tables.guards import seated
from bot.tables.model import Table
from bot.text.house_rules import rules_line
from bot.text.language import _, use_language
from bot.text.panel import lines, mentions
from bot.text.seats import name
from bot.ui.access import can_see
from bot.ui.calls import Call
from bot.ui.pages import Page
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.screens.lobby import join_button
from bot.ui.trouble import FAILURES


async def invite(call: Call, table: Table, invitee: discord.User | discord.Member) -> None:
    interaction, channel_id = call.interaction, table.channel_id
    if channel_id is None or interaction.channel_id != channel_id:
        raise Refused(_("Invite people from the channel of a table that has yet to start."))
    async with call.services.invitations.sending(table, call.user_id, invitee.id):
        await _require_able_to_play(call, invitee)
        with use_language(call.services.publisher.server_locale(table.guild_id) or table.locale):
            inviter = name(table, seated(table, call.user_id))
            text = _(
                "{who}, you are invited by **{name}** to play Kings in the Corner.",
                who=mentions([invitee.id]),
                name=inviter,
            )
            row = (join_button(table),)
            page = Page(lines(text, rules_line(table.in_force)), rows=(row,), ping=(invitee.id,))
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


async def _require_able_to_play(call: Call, invitee: discord.User | discord.Member) -> None:
    """A mention would add an outsider to a private thread."""
    member = invitee if isinstance(invitee, discord.Member) and not invitee.bot else None
    if not (member and await can_see(call.services, call.interaction.channel, member)):
        raise Refused(_("They cannot play here: that is a bot, or cannot see this channel."))
    if member.is_timed_out():
        raise Refused(_("They cannot play in this server just now."))
