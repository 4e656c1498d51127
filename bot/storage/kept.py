"""A feature's part in exporting, forgetting and the sweep."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

from bot.storage.database import Session

THESE_PEOPLE = "(SELECT value FROM json_each(:keys))"


@dataclass(frozen=True, slots=True, kw_only=True)
class KeptData:
    export: Callable[[Session, int], Awaitable[dict[str, Any]]] | None = None
    """Given a person's key, the entries that it adds to their export."""
    forget: Sequence[str] = ()
    """SQL that erases `THESE_PEOPLE`, in the transaction that forgets them."""
    expire: Sequence[str] = ()
    """SQL with `:now` and `:cutoff`. The sweep runs each until it changes no row."""
    drop_server: Sequence[str] = ()
    """The same for `:guild`, once it has been gone for long enough. Each ends in a WHERE clause."""
    needs_person: str = "false"
    """A condition on `players.id`. While it holds, the sweep does not forget them as unused."""
