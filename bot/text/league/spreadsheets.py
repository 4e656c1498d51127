"""The standings and the results as CSV for Excel and Google Sheets. Column names stay English."""

import csv
import re
import unicodedata
from collections.abc import AsyncIterable, AsyncIterator, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from io import StringIO

from babel import Locale, numbers

from bot.results.outcomes import PastMatch
from bot.results.people import Person
from bot.results.standings import ALL_TIME, Leaderboard, Standing
from bot.text.names import FORGOTTEN, bare, without_isolates

Cells = Sequence[object]
_WHO = ("player", "username", "user_id")
STANDINGS = (
    *("season", "against", "rank", *_WHO),
    *("games", "wins", "rating", "average_penalty", "scoring"),
)
RESULTS = (
    *("table", "season", "ended_utc", "against", "scoring", "target", "rounds", "void", "seat"),
    *(*_WHO, "computer", "team", "place", "won", "penalty", "forfeit", "counted"),
    *("rating_before", "rating_after", "chips"),
)
_AFTER_SEPARATOR = re.compile(r"""[,;](?=[\s"]*[=+\-@＝＋－＠])""")
_WORD_AND_NUMBER = re.compile(r"([^\W\d]{3,})[\W_]*\d[\W\d]*")

# What spreadsheets read as TRUE and FALSE. A file may be opened in any of their languages.
_TRUTH_VALUES = re.compile(
    "true|false|wahr|falsch|vrai|faux|verdadero|verdadeiro|vero|falso|waar|onwaar|sant|falskt|sand"
    "|falsk|sann|usann|tosi|epätosi|prawda|fałsz|pravda|nepravda|igaz|hamis|adevărat|fals|doğru"
    "|yanlış|tiesa|netiesa|истина|ложь|істина|хибність",
    re.IGNORECASE,
)


class Spreadsheet:
    """For a reader's Discord locale. Where 1,5 is a number, Excel splits cells at semicolons."""

    def __init__(self, guild_id: int, locale: str) -> None:
        own = Locale.parse(locale, sep="-")
        self._guild_id = guild_id
        self._point = numbers.get_decimal_symbol(own)
        self._months = [
            name.casefold()
            for language in (own, Locale("en"))
            for name in language.months["stand-alone"]["wide"].values()
        ]
        self._who: dict[int, Cells] = {}

    def standing(self, shown: Leaderboard, row: Standing, person: Person) -> Cells:
        penalty = None if row.penalty is None else f"{row.penalty:.2f}".replace(".", self._point)
        return (
            *(
                "all" if shown.season == ALL_TIME else shown.season,
                shown.opponents,
                row.rank,
            ),
            *self._person(person),
            *(row.games, row.wins, row.rating, penalty, shown.scoring),
        )

    def seats(self, match: PastMatch, people: Mapping[int, Person]) -> Iterator[Cells]:
        outcome, void = match.outcome, match.voided_by is not None
        ended = f"{datetime.fromtimestamp(outcome.ended_at, UTC):%Y-%m-%d %H:%M:%S}"
        for number, seat in enumerate(outcome.seats, 1):
            change = match.changes.get(seat.player) if seat.player and not void else None
            yield (
                *(outcome.table_id, match.season, ended, outcome.opponents, outcome.rules.scoring),
                *(outcome.target, outcome.rounds, int(void), number),
                *(self._person(people[seat.player]) if seat.player else ("", "", "")),
                *(seat.level, seat.team + 1, seat.place, int(seat.won), seat.penalty),
                *(int(seat.forfeit), int(outcome.listed and seat.counted and not void)),
                *((change.before, change.after) if change else ("", "")),
                seat.chips,
            )

    async def files(
        self, columns: Cells, rows: AsyncIterable[Cells], most_bytes: int
    ) -> AsyncIterator[bytes]:
        """As many as it takes, each whole. Excel reads UTF-8 only after a byte order mark."""
        line = StringIO()
        writer = csv.writer(line, delimiter=";" if self._point == "," else ",")

        def encoded(cells: Cells) -> bytes:
            line.seek(0)
            line.truncate()
            writer.writerow(cells)
            return line.getvalue().encode()

        header = "\ufeff".encode() + encoded(columns)
        file = bytearray(header)
        async for row in rows:
            if len(file) + len(data := encoded(row)) > most_bytes:
                yield bytes(file)
                file = bytearray(header)
            file += data
        yield bytes(file)

    def _person(self, person: Person) -> Cells:
        if person.user_id is None:
            return FORGOTTEN(), "", ""
        if person.key not in self._who:
            name = without_isolates(bare(person.name_in(self._guild_id))).replace("\u200b", "")
            cells = name, person.username, str(person.user_id)
            self._who[person.key] = tuple(map(self._text, cells))
        return self._who[person.key]

    def _text(self, text: str) -> str:
        """An apostrophe goes before whatever could be read as a formula, or a value of any kind.

        That includes a part of the text, for a program that splits cells at the other separator.
        """
        plain = unicodedata.normalize("NFKC", text).casefold()
        dated = _WORD_AND_NUMBER.fullmatch(plain)
        is_date = dated and any(month.startswith(dated[1]) for month in self._months)
        is_word = plain[:1].isalpha() and not (is_date or _TRUTH_VALUES.fullmatch(plain))
        return ("" if is_word or not text else "'") + _AFTER_SEPARATOR.sub(r"\g<0>'", text)
