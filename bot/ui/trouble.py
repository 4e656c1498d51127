"""What a failed request to Discord means."""

from collections.abc import Iterator
from enum import Enum, auto

import aiohttp
import discord

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""All that a request can raise. `TimeoutError` is an `OSError`."""


class Trouble(Enum):
    PASSING = auto()
    """Worth trying again later."""
    REPOST = auto()
    """The message cannot be edited, but a new one can be sent."""
    CHANNEL_GONE = auto()
    SHUT_OUT = auto()
    DMS_CLOSED = auto()
    DMS_THROTTLED = auto()
    TOKEN_DEAD = auto()
    REJECTED = auto()
    """This message is refused. Plain text may not be."""


_BY_CODE = {
    10003: Trouble.CHANNEL_GONE,
    10008: Trouble.REPOST,  # deleted
    30046: Trouble.REPOST,  # too many edits of a message over an hour old
    50083: Trouble.REPOST,  # archived thread, which a new message reopens
    50001: Trouble.SHUT_OUT,
    160005: Trouble.SHUT_OUT,  # locked thread
    50007: Trouble.DMS_CLOSED,
    50278: Trouble.DMS_CLOSED,
    40003: Trouble.DMS_THROTTLED,
    10015: Trouble.TOKEN_DEAD,
    10062: Trouble.TOKEN_DEAD,
    50027: Trouble.TOKEN_DEAD,
    20028: Trouble.PASSING,  # the channel's write limit
    20029: Trouble.PASSING,  # the server's write limit
    40004: Trouble.PASSING,  # sending is disabled for now
}


def diagnose(error: Exception) -> Trouble:
    if not isinstance(error, discord.HTTPException):
        return Trouble.PASSING if isinstance(error, FAILURES) else Trouble.REJECTED
    passing = error.status == 429 or error.status >= 500
    return _BY_CODE.get(error.code, Trouble.PASSING if passing else Trouble.REJECTED)


def describe(error: Exception) -> str:
    """For logs. An error's own text can quote the message, or a URL that holds a token."""
    if isinstance(error, discord.HTTPException):
        fields = ", ".join(_refused_fields(getattr(error, "_errors", None), ()))
        return f"status {error.status}, code {error.code}" + (f", in {fields}" if fields else "")
    return type(error).__name__


def describe_if_discords(error: Exception) -> str | None:
    """For `Workers`, which log any other failure as a fault of ours."""
    return describe(error) if isinstance(error, FAILURES) else None


def _refused_fields(errors: object, path: tuple[str, ...]) -> Iterator[str]:
    """The paths in a 50035's tree of errors, and none of its messages."""
    for key, branch in errors.items() if isinstance(errors, dict) else ():
        if key == "_errors":
            yield ".".join(path)
        else:
            yield from _refused_fields(branch, (*path, key))
