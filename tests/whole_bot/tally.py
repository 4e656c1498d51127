"""What a run has reached: commands, controls and endings."""

from collections import Counter, defaultdict
from typing import NamedTuple


class Ending(NamedTuple):
    query: str
    """Finds those that were played to their ends."""
    command: str
    """Begins one."""
    short: dict
    """The options that make it a short one."""
    form: tuple = ()
    """The name of a control, and the answers to its form, where the options are not enough."""
    company: tuple = ()
    """For what takes several people: how many, and a control to press if the answer has it."""
    again: str = ""
    """A control that begins another, and could keep a crowd from every other ending."""


_CLOSED = "SELECT id FROM tables WHERE json_extract(facts, '$.closure') = "
_PLAYED_OUT = _CLOSED + "'played out' AND "
_FOUND = "json_extract(facts, '$.format.name') = 'found'"
ENDINGS = {
    "games between people": Ending(
        _PLAYED_OUT + "id IN (SELECT table_id FROM matches WHERE opponents = 'people')",
        "kings new",
        {"target": 0},
    ),
    "matches": Ending(
        _PLAYED_OUT + "json_array_length(facts, '$.sheet') > 1",
        "kings solo",
        {"target": 25, "level": "easy", "opponents": 1},
    ),
    "rungs": Ending(
        _PLAYED_OUT + "json_extract(facts, '$.format.name') LIKE 'ladder %'", "kings ladder", {}
    ),
    "found games": Ending(
        _PLAYED_OUT + _FOUND,
        "kings find",
        {"anywhere": True},
        company=(3, "find-look"),
        again="find-again",
    ),
    "nights": Ending(
        """
        SELECT id FROM nights
        WHERE json_extract(facts, '$.stage') = 'over' AND facts LIKE '%"has_winner":true%'
        """,
        "kings-night new",
        {"rounds": 1},
        ("night-house", {"match": "face 0"}),
    ),
    "puzzles": Ending(
        "SELECT player || day || practice FROM puzzle_attempts WHERE outcome != 'open'",
        "kings daily",
        {},
    ),
}
"""A run has to reach each. Nothing else in the test names a feature's command."""
_OTHER_COUNTS = {
    "results": "SELECT table_id FROM matches",
    "rated results": "SELECT table_id FROM matches WHERE rated",
    "rungs cleared": "SELECT player || ' ' || cleared FROM ladder_progress WHERE cleared",
    "found in a server": f"SELECT id FROM tables WHERE guild_id AND {_FOUND}",
    "found anywhere": f"SELECT id FROM tables WHERE NOT guild_id AND {_FOUND}",
    "puzzles solved": "SELECT player || day FROM puzzle_attempts WHERE outcome = 'solved'",
    "closed untouched": _CLOSED + "'untouched'",
    "voids": "SELECT match_id FROM voids",
    "seasons": "SELECT guild_id || season FROM season_ends",
    "people forgotten": "SELECT id FROM players WHERE user_id IS NULL",
}
_UNFINISHED = """
    SELECT 'table ' || id || ': ' || facts FROM tables WHERE status != 'ended'
    UNION ALL SELECT 'the messages of table ' || table_id FROM displays
    UNION ALL SELECT 'night ' || id || ': ' || facts FROM nights WHERE NOT put_away
    UNION ALL SELECT 'a search: ' || facts FROM searches
    UNION ALL SELECT 'the ratings of season ' || season FROM stale_ratings
"""


class Tally:
    def __init__(self, database):
        self._database = database
        self.commands, self.controls, self.mishaps = Counter(), Counter(), Counter()
        self.saved = Counter()
        """By control: the presses that changed something in the database."""
        self.shown = set()
        self.found = defaultdict(set)

    def saves(self):
        """A number that changes whenever the bot commits."""
        return self._database.execute("PRAGMA data_version").fetchall()[0][0]

    def open_tables(self):
        return self._database.execute(
            "SELECT count(*) FROM tables WHERE status = 'open'"
        ).fetchall()[0][0]

    def share_that_saved(self, control):
        return (self.saved[control] + 1) / (self.controls[control] + 1)

    def take_stock(self):
        """Do it often, as the bot erases old rows."""
        queries = {name: ending.query for name, ending in ENDINGS.items()} | _OTHER_COUNTS
        for name, query in queries.items():
            self.found[name].update(row[0] for row in self._database.execute(query).fetchall())

    @property
    def endings_missed(self):
        return [name for name in ENDINGS if not self.found[name]]

    def is_in_the_way(self, control):
        missed = self.endings_missed
        return bool(missed) and any(
            e.again == control for n, e in ENDINGS.items() if n not in missed
        )

    def unfinished(self):
        return [row[0] for row in self._database.execute(_UNFINISHED).fetchall()]

    def report(self, commands, controls):
        lines = {
            "Reached": _counts({name: len(ids) for name, ids in self.found.items()}),
            "Mishaps": _counts(self.mishaps),
            "Commands run": _counts(self.commands),
            "Commands not run": ", ".join(sorted({*commands} - {*self.commands})),
            "Controls used": _counts(self.controls),
            "Controls shown but not used": ", ".join(sorted(self.shown - {*self.controls})),
            "Controls never shown": ", ".join(sorted({*controls} - self.shown - {*self.controls})),
        }
        return "\n".join(f"{heading}: {line or 'none'}" for heading, line in lines.items())


def _counts(counts):
    return ", ".join(f"{name} {count}" for name, count in sorted(counts.items()))
