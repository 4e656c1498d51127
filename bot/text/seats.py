"""Who sits where, in words."""

from collections.abc import Iterable, Iterator, Sequence

from bot.engine.scoring import team_scores
from bot.engine.views import PublicView
from bot.players.levels import Level
from bot.results.people import Person
from bot.tables.model import TableFacts
from bot.text.cards import card_count, score
from bot.text.language import Phrase, _, cached_by_language, join_and
from bot.text.names import escaped_names, inert, shown_names
from bot.text.panel import inline, lines

LEVEL_NAMES = {
    Level.EASY: Phrase("easy"),
    Level.MEDIUM: Phrase("medium"),
    Level.HARD: Phrase("hard"),
}
TEAM_TITLES = (Phrase("🔷 Blue team"), Phrase("🟧 Orange team"), Phrase("🟢 Green team"))
_TEAM_BADGES = ("🔷", "🟧", "🟢")


def computer_name(table: TableFacts, seat: int) -> str:
    return _computer_name([other.player for other in table.seats], seat)


def _computer_name(players: Sequence[int | None], seat: int) -> str:
    computers = [number for number, player in enumerate(players) if player is None]
    if len(computers) == 1:
        return _("Computer")
    return _("Computer {number}", number=computers.index(seat) + 1)


def bare_name(table: TableFacts, seat: int) -> str:
    return bare_names(table)[seat]


def bare_names(table: TableFacts) -> tuple[str, ...]:
    """For labels, where Discord renders no markdown."""
    seats = tuple([(seat.player, seat.level) for seat in table.seats])
    return _bare_names(seats, tuple(table.people.values()), table.guild_id)


@cached_by_language
def _bare_names(
    seats: tuple[tuple[int | None, Level], ...], people: tuple[Person, ...], guild_id: int | None
) -> tuple[str, ...]:
    players = [player for player, _level in seats]
    computers = {
        number: f"{_computer_name(players, number)} ({LEVEL_NAMES[level]()})"
        for number, (player, level) in enumerate(seats)
        if player is None
    }
    shown = shown_names(people, guild_id, computers.values())
    return tuple(computers[n] if key is None else shown[key] for n, key in enumerate(players))


def short_names(table: TableFacts) -> tuple[str, ...]:
    """For a picture: a computer goes without its level."""
    return tuple(
        computer_name(table, seat) if table.seats[seat].player is None else bare
        for seat, bare in enumerate(bare_names(table))
    )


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
    badged = [badged_name(table, seat) for seat in range(len(hand_sizes))]
    totals = team_totals(table, table.totals) if table.options.target else None
    return lines(*_rows(table, badged, hand_sizes, turn), totals)


def seats_alt_text(table: TableFacts, view: PublicView) -> str:
    totals = team_totals(table, table.totals, bold=False) if table.options.target else None
    return lines(*_rows(table, names_with_teams(table), view.hand_sizes, view.turn), totals)


def names_with_teams(table: TableFacts) -> list[str]:
    """For alt text: bare, after the team's badge in Pairs."""
    badges = [f"{_TEAM_BADGES[team]} " if table.rules.pairs else "" for team in table.teams]
    return [badge + bare for badge, bare in zip(badges, bare_names(table), strict=True)]


def _rows(
    table: TableFacts, players: Sequence[str], hand_sizes: Sequence[int], turn: int | None
) -> Iterator[str]:
    for seat, (player, held, total) in enumerate(
        zip(players, hand_sizes, table.totals, strict=True)
    ):
        row = inline(
            player,
            card_count(held),
            score(table.rules, total) if table.options.target else None,
            _("away, a computer plays") if table.seats[seat].away else None,
        )
        yield _("{player} ◂ to move", player=row) if seat == turn else row


def team_totals(table: TableFacts, points: Sequence[int], *, bold: bool = True) -> str | None:
    if not table.rules.pairs:
        return None
    scores = team_scores(table.rules, points)[: len(points) // 2]
    figures = [f"**{total}**" if bold else str(total) for total in scores]
    named = (f"{title()} {total}" for title, total in zip(TEAM_TITLES, figures, strict=False))
    return inline(*named)
