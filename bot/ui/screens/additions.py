"""The buttons that features add to the core's screens, and their parts of the menu."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.tables.model import TableFacts
from bot.text.formats import FORMAT_WORDS, FormatWords
from bot.ui.components import Button
from bot.ui.pages import Page


class FormatButtons:
    """What differs with a table's format."""

    archives_thread = False
    """The table's thread is archived, where no control can be pressed, so its ending has none."""

    leads_onward = False
    """The buttons `after_ending` come first on a hand too, where a stray tap may land on them."""

    def on_hand(self, table: TableFacts) -> list[Button]:
        return []

    def after_ending(self, table: TableFacts) -> list[Button]:
        return []

    def before_leaving(self, table: TableFacts) -> Page | None:
        """A question to ask in place of letting the person go."""
        return None


class Spot(Enum):
    LOBBY = auto()
    HELP = auto()
    FIRST_GAME = auto()
    """For someone who has just learned the rules. Only the last button to be added is shown."""
    MEANWHILE = auto()
    """For someone who is waiting for other people."""


class Visitor(NamedTuple):
    """Who has opened the menu, and where."""

    user_id: int
    guild_id: int | None
    channel_id: int | None


class MenuEntry(NamedTuple):
    line: str = ""
    """Where the visitor stands."""
    to_play: Sequence[Button] = ()
    """Ways into a game, which come first."""
    others: Sequence[Button] = ()


MenuPart = Callable[[Visitor], Awaitable[MenuEntry]]


class BoardRows(NamedTuple):
    """One page of an added leaderboard."""

    text: str
    footer: str
    number: int
    pages: int


class AddedBoard(NamedTuple):
    name: Callable[[], str]
    read: Callable[[int, int, int, int], Awaitable[BoardRows]]
    """Given a server, a season or `ALL_TIME`, a page, and the viewer's user id."""


_BY_FORMAT: dict[str, FormatButtons] = {}
_BY_SPOT: defaultdict[Spot, dict[Callable[[], Button], None]] = defaultdict(dict)
_ABOUT_THE_ROUND: dict[Callable[[TableFacts], Button], None] = {}


def add_format(name: str, words: FormatWords, buttons: FormatButtons | None = None) -> None:
    FORMAT_WORDS[name], _BY_FORMAT[name] = words, buttons or FormatButtons()


def format_buttons(table: TableFacts) -> FormatButtons:
    return _BY_FORMAT.get(table.format.name) or FormatButtons()


def add_button(spot: Spot, button: Callable[[], Button]) -> None:
    _BY_SPOT[spot][button] = None


def add_round_button(button: Callable[[TableFacts], Button]) -> None:
    """On the hand, the board and the ending, where a stray tap may land: it must change nothing."""
    _ABOUT_THE_ROUND[button] = None


def round_buttons(table: TableFacts) -> list[Button]:
    return [button(table) for button in _ABOUT_THE_ROUND]


def buttons_at(spot: Spot) -> list[Button]:
    return [button() for button in _BY_SPOT[spot]]
