"""Two things that Discord does with a new message, and simcord does not."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from simcord.backend import Backend
from simcord.http.router import dispatch

_NONCE_SECONDS = 120
"""Discord says "a few minutes"."""


@contextmanager
def nonces_and_mentions() -> Iterator[None]:
    """A repeated nonce gives the earlier message, and a mention in a thread adds its person."""
    sent: dict[str, tuple[float, str]] = {}

    def answer(backend: Backend, method: str, path: str, **request: Any) -> Any:
        if method != "POST" or not re.fullmatch(r"/channels/\d+/messages", path):
            return dispatch(backend, method, path, **request)
        body, now = request.get("json") or {}, time.monotonic()
        nonce = str(body["nonce"]) if body.get("enforce_nonce") else None
        if nonce in sent and now < sent[nonce][0] + _NONCE_SECONDS:
            return dispatch(backend, "GET", sent[nonce][1])
        message = dispatch(backend, method, path, **request)
        if nonce:
            sent[nonce] = now, f"{path}/{message['id']}"
        if (channel := backend.get_channel(int(message["channel_id"]))).is_thread:
            for user in message["mentions"]:
                backend.add_thread_member(channel.id, int(user["id"]))
        return message

    with patch("simcord.http.router.dispatch", answer):
        yield
