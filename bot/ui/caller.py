"""Who is asking, and in which server."""

import discord

from bot.refusals import Refused
from bot.results.people import Person
from bot.results.scope import OWN_RECORDS, Scope
from bot.text.language import _
from bot.text.names import escaped_names
from bot.ui.calls import Call

User = discord.User | discord.Member


def server_of(call: Call) -> int:
    """Always taken from the interaction, never from a control, so no press reaches another."""
    if call.interaction.guild_id is None:
        raise Refused(_("That belongs to a server, so use it in one of the server's channels."))
    return call.interaction.guild_id


def scope_of(call: Call, *, own: bool) -> Scope:
    """The server or, in a DM, the caller's own record, which nobody else may look at."""
    return OWN_RECORDS if own and call.in_dm else Scope(server_of(call))


def is_admin(call: Call) -> bool:
    granted = call.interaction.permissions
    return granted.manage_guild or granted.administrator


def names_of(call: Call, user: User) -> dict[int, str]:
    """Escaped names for a user and the caller, by user id. Neither need be stored."""
    people = [
        Person(u.id, u.id, u.display_name, username=u.name) for u in (user, call.interaction.user)
    ]
    return escaped_names(people, call.interaction.guild_id)
