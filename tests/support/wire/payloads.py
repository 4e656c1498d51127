"""The JSON in which Discord describes users, servers and channels."""

import itertools
import time
from dataclasses import dataclass, field

DISCORD_EPOCH_MS = 1_420_070_400_000
LONG_AGO = "2020-01-01T00:00:00+00:00"
PERMISSIONS = 309237697536
"""View Channel, Send Messages (in threads too), Embed Links and Attach Files."""
TEXT, DM = 0, 1

_increment = itertools.count()


def snowflake():
    """A new id. Like Discord's, it holds the time, from which a bot tells a message's age."""
    return (int(time.time() * 1000) - DISCORD_EPOCH_MS) << 22 | next(_increment) % (1 << 22)


@dataclass(frozen=True)
class User:
    name: str
    id: int = field(default_factory=snowflake)
    bot: bool = False
    permissions: int = PERMISSIONS

    def json(self):
        return {
            "id": str(self.id),
            "username": self.name.lower(),
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }

    def member_json(self):
        return {
            "user": self.json(),
            "roles": [],
            "joined_at": LONG_AGO,
            "flags": 0,
            "deaf": False,
            "mute": False,
            "permissions": str(self.permissions),
        }


BOT = User("Kings Corner", id=1_000_000_000_000_000_001, bot=True)
OWNER = User("Owner", id=1_000_000_000_000_000_002)


@dataclass(eq=False)
class Channel:
    """A server's text channel, or the bot's DM with `recipient`."""

    guild_id: int | None = None
    recipient: User | None = None
    id: int = field(default_factory=snowflake)
    messages: dict = field(default_factory=dict, repr=False)
    """By id, oldest first. Ephemeral messages are here too; deleted ones are not."""
    watchers: list = field(default_factory=list, repr=False)
    """Each is called with a message that has just been created or edited."""
    opened_at: float | None = None
    """When the bot asked for this DM."""

    def json(self):
        if self.recipient:
            return {"id": str(self.id), "type": DM, "recipients": [self.recipient.json()]}
        return {
            "id": str(self.id),
            "type": TEXT,
            "guild_id": str(self.guild_id),
            "name": "cards",
            "position": 0,
            "permission_overwrites": [],
        }


@dataclass(eq=False)
class Guild:
    id: int
    channels: list = field(default_factory=list, repr=False)
    threads: list = field(default_factory=list, repr=False)

    def json(self):
        everyone = {
            "id": str(self.id),
            "name": "@everyone",
            "permissions": str(PERMISSIONS),
            "colors": {"primary_color": 0},
        }
        return {
            "id": str(self.id),
            "name": "Card club",
            "owner_id": str(OWNER.id),
            "unavailable": False,
            "member_count": 10,
            "roles": [everyone],
            "members": [BOT.member_json()],
            "channels": [channel.json() for channel in self.channels],
            "threads": [thread.json() for thread in self.threads if not thread.archived],
        }


def application_json():
    return {
        "id": str(BOT.id),
        "name": BOT.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": OWNER.json(),
        "verify_key": "0" * 64,
        "flags": 0,
    }


class Refusal(Exception):
    """An error in Discord's format, which becomes the response to the request in hand."""

    def __init__(self, status, code, message, headers=None, **details):
        super().__init__(message)
        self.status, self.code, self.headers = status, code, headers or {}
        self.json = {"code": code, "message": message, **details}
