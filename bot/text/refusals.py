"""What a player is told when a permission is missing, or something goes wrong."""

from collections.abc import Sequence

from bot.tables.guards import LostRace
from bot.text.language import Phrase, _, join_and
from bot.text.seats import bare_name

_PERMISSIONS = {
    "view_channel": Phrase("View Channel"),
    "send_messages": Phrase("Send Messages"),
    "send_messages_in_threads": Phrase("Send Messages in Threads"),
    "embed_links": Phrase("Embed Links"),
    "attach_files": Phrase("Attach Files"),
    "create_public_threads": Phrase("Create Public Threads"),
    "manage_roles": Phrase("Manage Roles"),
    "connect": Phrase("Connect"),
}


def permission_names(flags: Sequence[str]) -> str:
    return join_and(f"**{_PERMISSIONS[flag]()}**" for flag in flags)


def missing_permissions(flags: Sequence[str]) -> str:
    return _(
        "I cannot host a table here without {permissions}. An admin can allow that.",
        permissions=permission_names(flags),
    )


def not_saved(cause: str, incident: str) -> str:
    return _(
        "I could not save that ({cause}), so nothing has changed. "
        "Try again; if it goes on, give the bot's owner this code: `{code}`.",
        cause=cause,
        code=incident,
    )


def not_delivered() -> str:
    return _(
        "I could not get my answer through to Discord. If you asked for a change, it may have "
        "been made, so look before you try again."
    )


def went_wrong(incident: str) -> str:
    return _(
        "Something went wrong on my side. The bot's owner can trace it with `{code}`.",
        code=incident,
    )


def lost_race(race: LostRace) -> str:
    """For a footer, where Discord renders no markdown."""
    winner = bare_name(race.table, race.seat)
    return _("⚡ {name} got to {place} first.", name=winner, place=race.place)
