"""What is remembered of what a message shows."""

from dataclasses import dataclass, field

from bot.ui.components import Row


@dataclass(slots=True)
class Posted:
    """The part of a message's state that is stored."""

    message_id: int | None = None
    message_key: str = ""
    urgent_key: str = ""
    digest: str = ""
    """Of the page that it shows; empty if that is not known."""
    has_controls: bool = False
    """Any that must be taken away once a newer message replaces it."""
    reposts: int = 0
    """Part of the nonce, as Discord refuses the nonce of a deleted message."""
    retiring: list[int] = field(default_factory=list)
    """Older messages, yet to be deleted or to lose their controls and clocks."""
    called: dict[int, int] = field(default_factory=dict)
    """By player key: the last notification delivered, so that none is delivered twice."""


@dataclass(frozen=True, slots=True, repr=False)
class Layout:
    """The controls that a hand showed at its latest revision, and at the one before."""

    revision: int = -1
    rows: tuple[Row, ...] = ()
    earlier: tuple[Row, ...] = ()

    def before(self, revision: int) -> tuple[Row, ...]:
        """The same for a revision however often it is drawn, or each redraw would cause another."""
        return self.earlier if revision == self.revision else self.rows
