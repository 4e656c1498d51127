"""Who sits where, in words."""

from collections.abc import Iterable, Sequence

from bot.engine.scoring import team_scores
from bot.players.levels import Level
from bot.tables.model import TableFacts
from bot.text.cards import card_count, score
from bot.text.language import Phrase, _, join_and
from bot.text.names import escaped_names, inert, shown_names
from bot.text.panel import inline, lines

LEVEL_NAMES = {
    Level.EASY: Phrase("easy"),
    Level.MEDIUM: Phrase("medium"),
    Level.HARD: Phrase("hard"),
}
TEAM_TITLES = (Phrase("🔷 Blue team"), Phrase("🔶 Orange team"), Phrase("🟢 Green team"))
_TEAM_BADGES = ("🔷", "🔶", "🟢")


def computer_name(table: TableFacts, seat: int) -> str:
    computers = [number for number, other in enumerate(table.seats) if other.player is None]
    if len(computers) == 1:
        return _("Computer")
    return _("Computer {number}", number=computers.index(seat) + 1)


def bare_name(table: TableFacts, seat: int) -> str:
    """For labels, where Discord renders no markdown."""
    computers = {
        number: f"{computer_name(table, number)} ({LEVEL_NAMES[other.level]()})"
        for number, other in enumerate(table.seats)
        if other.player is None
    }
    if (key := table.seats[seat].player) is None:
        return computers[seat]
    return shown_names(table.people.values(), table.guild_id, computers.values())[key]


def name(table: TableFacts, seat: int) -> str:
    shown = bare_name(table, seat)
    return shown if table.seats[seat].player is None else inert(shown)


def person_name(table: TableFacts, key: int) -> str:
    """For someone whom the table names, but who need not have a seat."""
    return escaped_names(table.people.values(), table.guild_id)[key]


def player_name(table: TableFacts, seat: int, *, substitute: bool) -> str:
    if substitute:
        return _("{name}'s substitute", name=name(table, seat))
    return name(table, seat)


def names(table: TableFacts, seats: Iterable[int]) -> str:
    return join_and(name(table, seat) for seat in seats)


def badged_name(table: TableFacts, seat: int) -> str:
    """In bold, after the team's badge in Pairs."""
    badge = f"{_TEAM_BADGES[table.teams[seat]]} " if table.rules.pairs else ""
    return f"{badge}**{name(table, seat)}**"


def roster(table: TableFacts, hand_sizes: Sequence[int], turn: int | None) -> str:
    rows = []
    for seat, held in enumerate(hand_sizes):
        row = inline(
            badged_name(table, seat),
            card_count(held),
            score(table.rules, table.totals[seat]) if table.options.target else None,
            _("away, a computer plays") if table.seats[seat].away else None,
        )
        rows.append(_("{player} ◂ to move", player=row) if seat == turn else row)
    return lines(*rows, team_totals(table, table.totals) if table.options.target else None)


def team_totals(table: TableFacts, points: Sequence[int]) -> str | None:
    if not table.rules.pairs:
        return None
    scores = team_scores(table.rules, points)[: len(points) // 2]
    named = (f"{title()} **{total}**" for title, total in zip(TEAM_TITLES, scores, strict=False))
    return inline(*named)
