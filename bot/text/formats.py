"""The sentences that differ with a table's format. A feature registers its own by name."""

from collections.abc import Iterable

from bot.tables.model import TableFacts
from bot.text.language import _


class FormatWords:
    hand_names_table = True
    """Whether a hand says which table it is at."""

    def table_name(self, table: TableFacts) -> str:
        """For a table that has no channel to be named by."""
        return _("table {number}", number=table.id)

    def waiting(self) -> str:
        """A waiting hand is seldom redrawn, so it says nothing that would go stale."""
        return _("**Waiting.** I will tell you when your turn comes.")

    def introduction(self) -> str:
        """On a hand, for the game's first turn."""
        return ""

    def hint_cost(self) -> str:
        """What a hint costs even in a friendly game."""
        return ""

    def abandoned(self) -> str:
        return _("Everyone has left, so the table is closed.")

    def after_ending(self, table: TableFacts) -> Iterable[str]:
        return ()


FORMAT_WORDS: dict[str, FormatWords] = {}


def format_words(table: TableFacts) -> FormatWords:
    return FORMAT_WORDS.get(table.format.name) or FormatWords()
