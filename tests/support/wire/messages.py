"""Messages as a person would see them, and the store that creates, edits and deletes them."""

import hashlib
import time
from dataclasses import dataclass, field

from tests.support.wire.payloads import BOT, LONG_AGO, Channel, Refusal, User, snowflake

EPHEMERAL, LOADING = 1 << 6, 1 << 7


def digest(data):
    return hashlib.sha256(data).hexdigest()


@dataclass(eq=False)
class Message:
    channel: Channel
    only_for: User | None = None
    id: int = field(default_factory=snowflake)
    content: str = ""
    embeds: list = field(default_factory=list)
    components: list = field(default_factory=list)
    attachments: list = field(default_factory=list)
    """Each has the `digest` of its bytes, since thousands of pictures are too many to keep."""
    flags: int = 0
    changed_at: float = 0.0

    @property
    def text(self):
        """All the words, those of embeds included."""
        parts = [self.content]
        for embed in self.embeds:
            parts += [embed.get("title"), embed.get("description")]
            parts.append(embed.get("image", {}).get("description"))
            parts += [f"{item['name']}\n{item['value']}" for item in embed.get("fields", ())]
            parts.append(embed.get("footer", {}).get("text"))
        return "\n".join(filter(None, parts)).replace("\ufe0e", "")

    @property
    def controls(self):
        """The buttons and selects that can be pressed."""
        items = [item for row in self.components for item in row["components"]]
        return [item for item in items if "custom_id" in item and not item.get("disabled")]

    def json(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": BOT.json(),
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": self.attachments,
            "flags": self.flags,
            "timestamp": LONG_AGO,
            "edited_timestamp": None,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }


class Messages:
    def __init__(self):
        self._by_nonce = {}

    def create(self, channel, body, only_for=None):
        nonce = str(body["nonce"]) if body.get("enforce_nonce") else None
        if nonce and len(nonce) > 25:
            raise Refusal(400, 50035, "Invalid Form Body: a nonce is at most 25 characters")
        if earlier := self._by_nonce.get(nonce):
            return self.find(earlier.channel, earlier.id)
        message = Message(channel, only_for, flags=body.get("flags") or 0)
        _write(message, body)
        channel.messages[message.id] = message
        if nonce:
            self._by_nonce[nonce] = message
        return _announce(message)

    def edit(self, message, body):
        self.find(message.channel, message.id)
        _write(message, body)
        message.flags &= ~LOADING
        return _announce(message)

    def delete(self, message):
        del message.channel.messages[self.find(message.channel, message.id).id]

    def find(self, channel, message_id):
        if message_id not in channel.messages:
            raise Refusal(404, 10008, "Unknown Message")
        return channel.messages[message_id]


def _announce(message):
    message.changed_at = time.monotonic()
    for watcher in message.channel.watchers:
        watcher(message)
    return message


def _write(message, body):
    _check_components(body.get("components") or [])
    for name, empty in (("content", ""), ("embeds", []), ("components", [])):
        if name in body:
            setattr(message, name, body[name] or empty)
    if "attachments" in body:
        listed = {str(item["id"]) for item in body["attachments"] or ()}
        message.attachments = [item for item in message.attachments if item["id"] in listed]
    uploads = [_attachment(name, data) for name, data in body.get("files", ())]
    message.attachments = message.attachments + uploads


def _attachment(name, data):
    if not data:
        raise Refusal(400, 50035, "Invalid Form Body: an empty file")
    return {
        "id": str(snowflake()),
        "filename": name,
        "size": len(data),
        "url": f"attachment://{name}",
        "proxy_url": f"attachment://{name}",
        "digest": digest(data),
    }


def _check_components(rows):
    ids = [item["custom_id"] for row in rows for item in row["components"] if "custom_id" in item]
    too_many = len(rows) > 5 or any(len(row["components"]) > 5 for row in rows)
    if too_many or len(set(ids)) < len(ids) or any(len(each) > 100 for each in ids):
        raise Refusal(400, 50035, "Invalid Form Body: components")
