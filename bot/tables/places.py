"""Where a table is played, which decides the messages that show it. It is stored as JSON."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field


@dataclass(frozen=True, slots=True)
class InChannel:
    channel_id: int
    parent_id: int | None = None
    """The channel above, if this is a thread that was made for the table."""
    kind: Literal["channel"] = "channel"


@dataclass(frozen=True, slots=True)
class ThreadToCome:
    """It is playing already, while Discord makes its thread."""

    parent_id: int
    kind: Literal["thread to come"] = "thread to come"


@dataclass(frozen=True, slots=True)
class LostChannel:
    """Its channel was deleted, or its thread could not be made, so it goes on by DM."""

    parent_id: int | None = None
    kind: Literal["lost channel"] = "lost channel"


@dataclass(frozen=True, slots=True)
class InDms:
    """The hands are its only messages."""

    parent_id: None = None
    kind: Literal["dms"] = "dms"


TablePlace = Annotated[InChannel | ThreadToCome | LostChannel | InDms, Field(discriminator="kind")]
