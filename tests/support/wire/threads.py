"""Public threads on the stand-in: making them, joining them, and archiving them."""

import re
from dataclasses import dataclass, field

from tests.support.wire.payloads import BOT, LONG_AGO, Channel, Refusal
from tests.support.wire.routes import route

PUBLIC_THREAD = 11


@dataclass(eq=False)
class Thread(Channel):
    parent_id: int = 0
    name: str = ""
    archived: bool = False
    members: set = field(default_factory=set)

    def __post_init__(self):
        self.watchers.append(self._add_the_mentioned)

    def _add_the_mentioned(self, message):
        self.members.update(re.findall(r"<@(\d+)>", message.content))

    def json(self):
        return {
            "id": str(self.id),
            "type": PUBLIC_THREAD,
            "guild_id": str(self.guild_id),
            "parent_id": str(self.parent_id),
            "owner_id": str(BOT.id),
            "name": self.name,
            "message_count": len(self.messages),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "auto_archive_duration": 1440,
                "archive_timestamp": LONG_AGO,
            },
        }


@route("POST", "/channels/{channel}/threads")
def make_thread(discord, body, channel):
    assert body["type"] == PUBLIC_THREAD
    parent = discord.channels[int(channel)]
    thread = Thread(parent.guild_id, parent_id=parent.id, name=body["name"])
    discord.channels[thread.id] = thread
    next(guild for guild in discord.guilds if guild.id == parent.guild_id).threads.append(thread)
    discord.gateway.dispatch(thread.guild_id, "THREAD_CREATE", thread.json())
    return thread.json()


@route("GET", "/channels/{channel}/thread-members/{user}")
def get_thread_member(discord, body, channel, user):
    if user not in discord.channels[int(channel)].members:
        raise Refusal(404, 10007, "Unknown Member")
    return {"id": channel, "user_id": user, "join_timestamp": LONG_AGO, "flags": 0}


@route("PATCH", "/channels/{channel}")
def archive_thread(discord, body, channel):
    thread = discord.channels[int(channel)]
    thread.archived = body["archived"]
    discord.gateway.dispatch(thread.guild_id, "THREAD_UPDATE", thread.json())
    return thread.json()
