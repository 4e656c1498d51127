"""Who sits where, in words."""

from collections.abc import Iterable, Sequence

from bot.engine.scoring import team_scores
from bot.tables.model import TableFacts
from bot.text.cards import count, series
from bot.text.names import FORGOTTEN, bare, safe

TEAM_NAMES = ("🔷 Blue", "🔶 Orange")


def bare_name(table: TableFacts, seat: int) -> str:
    """For labels, where Discord renders no markdown."""
    if person := table.person_at(seat):
        return FORGOTTEN if person.user_id is None else bare(person.name_in(table.guild_id))
    computers = [number for number, other in enumerate(table.seats) if other.player is None]
    number = f" {computers.index(seat) + 1}" if len(computers) > 1 else ""
    return f"Computer{number} ({table.seats[seat].level})"


def name(table: TableFacts, seat: int) -> str:
    person = table.person_at(seat)
    if person and person.user_id is not None:
        return safe(person.name_in(table.guild_id))
    return bare_name(table, seat)


def names(table: TableFacts, seats: Iterable[int]) -> str:
    return series([name(table, seat) for seat in seats])


def badged_name(table: TableFacts, seat: int) -> str:
    """In bold, after the team's badge in Pairs."""
    badge = TEAM_NAMES[seat % 2][0] + " " if table.rules.pairs else ""
    return f"{badge}**{name(table, seat)}**"


def roster(table: TableFacts, hand_sizes: Sequence[int], turn: int | None) -> str:
    rows = []
    for seat, held in enumerate(hand_sizes):
        facts = [badged_name(table, seat), count(held, "card")]
        if table.options.target:
            facts.append(count(table.totals[seat], "point"))
        if table.seats[seat].away:
            facts.append("away, a computer plays")
        rows.append(" · ".join(facts) + (" ◂ to move" if seat == turn else ""))
    if table.rules.pairs and table.options.target:
        rows.append(team_totals(table, table.totals))
    return "\n".join(rows)


def team_totals(table: TableFacts, points: Sequence[int]) -> str:
    scores = team_scores(table.rules, points)
    return "Teams: " + " · ".join(f"{team} **{scores[n]}**" for n, team in enumerate(TEAM_NAMES))
