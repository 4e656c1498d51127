"""Daily puzzles, people's attempts at them, and the servers that list those."""

import json
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from bot.results.people import Person
from bot.storage.database import Session
from bot.storage.files import connect
from bot.storage.kept import THESE_PEOPLE, KeptData
from bot.storage.people import people_by_key

_PUZZLE = "SELECT puzzle FROM puzzles WHERE day = ?"
_IN_SERVER = """
    puzzle_entries JOIN puzzle_attempts USING (player, day, practice)
    WHERE guild_id = ? AND day = ? AND NOT EXISTS (
        SELECT 1 FROM exclusions
        WHERE guild_id = puzzle_entries.guild_id AND player = puzzle_entries.player
    )
"""
_AT_RISK = """
    day = date(:day, '-1 day') AND NOT practice AND streak AND NOT reminded
    AND player IN (SELECT player FROM preferences WHERE name = :preference)
    AND NOT EXISTS (
        SELECT 1 FROM puzzle_attempts AS today WHERE today.player = puzzle_attempts.player
            AND day = :day AND NOT practice AND outcome != 'open'
    )
"""
_SOME_ATTEMPTS = """
    (player, day, practice) IN (
        SELECT player, day, practice FROM puzzle_attempts WHERE {} LIMIT 500
    )
"""


class AttemptRow(NamedTuple):
    tries: list[list[str]]
    outcome: str
    version: int


class Shared(NamedTuple):
    player: int
    tries: int
    solved: bool
    streak: int
    alike: int
    """How many have shared such a result, this one included."""


async def read_puzzle(session: Session, day: date) -> str | None:
    row = await session.one(_PUZZLE, (str(day),))
    return row[0] if row else None


def read_puzzle_from_file(path: Path, day: date) -> str | None:
    """Blocks. The file may be in use, or from before there were puzzles."""
    with connect(path) as connection:
        if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'puzzles'").fetchall():
            return None
        return next((text for (text,) in connection.execute(_PUZZLE, (str(day),)).fetchall()), None)


async def store_puzzle(session: Session, day: date, puzzle: str) -> str | None:
    """Returns the day's puzzle, which is the first that was ever stored."""
    await session.run("INSERT OR IGNORE INTO puzzles VALUES (?, ?)", (str(day), puzzle))
    return await read_puzzle(session, day)


async def read_attempt(
    session: Session, key: int, day: date, *, practice: bool
) -> AttemptRow | None:
    row = await session.one(
        "SELECT * FROM puzzle_attempts WHERE player = ? AND day = ? AND practice = ?",
        (key, str(day), practice),
    )
    return AttemptRow(json.loads(row["tries"]), row["outcome"], row["version"]) if row else None


async def write_attempt(
    session: Session, key: int, day: date, row: AttemptRow, *, practice: bool
) -> None:
    await session.run(
        """
        INSERT INTO puzzle_attempts (player, day, practice, tries, outcome, version)
        VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (player, day, practice) DO UPDATE
        SET tries = excluded.tries, outcome = excluded.outcome, version = excluded.version
        """,
        (key, str(day), practice, json.dumps(row.tries), row.outcome, row.version),
    )


async def extend_streak(session: Session, key: int, day: date) -> None:
    """If this day was solved, its streak is one more than that of the day before."""
    await session.run(
        """
        UPDATE puzzle_attempts SET streak = max(streak, 1 + coalesce((
            SELECT streak FROM puzzle_attempts
            WHERE player = :key AND day = date(:day, '-1 day') AND NOT practice
        ), 0))
        WHERE player = :key AND day = :day AND NOT practice AND outcome = 'solved'
        """,
        {"key": key, "day": str(day)},
    )


async def streak_on(session: Session, key: int, day: date) -> int | None:
    """None unless the day's puzzle was solved or failed."""
    row = await session.one(
        """
        SELECT streak FROM puzzle_attempts
        WHERE player = ? AND day = ? AND NOT practice AND outcome != 'open'
        """,
        (key, str(day)),
    )
    return row[0] if row else None


async def streaks_at_risk(session: Session, preference: str, day: date) -> list[int]:
    """The keys of those who want a reminder, and have yet to get one or to decide that day."""
    rows = await session.all(
        f"SELECT player FROM puzzle_attempts WHERE {_AT_RISK}",
        {"preference": preference, "day": str(day)},
    )
    return [key for (key,) in rows]


async def claim_reminder(
    session: Session, preference: str, day: date, key: int
) -> tuple[Person, int] | None:
    """The person and their streak, if it is still at risk. It is given only once."""
    row = await session.one(
        f"""
        UPDATE puzzle_attempts SET reminded = 1 WHERE player = :key AND {_AT_RISK} RETURNING streak
        """,
        {"preference": preference, "day": str(day), "key": key},
    )
    return ((await people_by_key(session, [key]))[key], row[0]) if row else None


async def has_played(session: Session, key: int, guild_id: int | None) -> bool:
    """In that server or, given none, anywhere. Practice does not count."""
    row = await session.one(
        """
        SELECT 1 FROM puzzle_attempts LEFT JOIN puzzle_entries USING (player, day, practice)
        WHERE player = :key AND NOT practice AND (:guild IS NULL OR guild_id = :guild) LIMIT 1
        """,
        {"key": key, "guild": guild_id},
    )
    return row is not None


async def enter_in_server(session: Session, guild_id: int, day: date, key: int) -> None:
    await session.run(
        "INSERT OR IGNORE INTO puzzle_entries (guild_id, day, player) VALUES (?, ?, ?)",
        (guild_id, str(day), key),
    )


async def set_shared(session: Session, guild_id: int, day: date, key: int, *, shared: bool) -> bool:
    """False if it was so already."""
    changed = await session.all(
        """
        UPDATE puzzle_entries SET shared = :shared
        WHERE guild_id = :guild AND day = :day AND player = :key AND shared != :shared RETURNING 1
        """,
        {"guild": guild_id, "day": str(day), "key": key, "shared": shared},
    )
    return bool(changed)


async def count_results(session: Session, guild_id: int, day: date) -> tuple[int, int]:
    """How many have played, and how many of them solved it."""
    ((played, solved),) = await session.all(
        f"SELECT count(*), count(*) FILTER (WHERE outcome = 'solved') FROM {_IN_SERVER}",
        (guild_id, str(day)),
    )
    return played, solved


async def best_results(
    session: Session, guild_id: int, day: date, most: int
) -> list[tuple[int, int]]:
    """Keys and numbers of tries: fewest tries first, and then whoever began first."""
    found = await session.all(
        f"""
        SELECT player, json_array_length(tries) AS used FROM {_IN_SERVER} AND outcome = 'solved'
        ORDER BY used, id LIMIT ?
        """,
        (guild_id, str(day), most),
    )
    return [(key, used) for key, used in found]


async def shared_results(session: Session, guild_id: int, day: date, most: int) -> list[Shared]:
    """The first few of each kind of result, best kind first."""
    found = await session.all(
        f"""
        WITH results AS (
            SELECT id, player, streak, json_array_length(tries) AS used,
                outcome = 'solved' AS solved
            FROM {_IN_SERVER} AND shared
        )
        SELECT player, used, solved, streak, alike FROM (
            SELECT *, count(*) OVER kind AS alike, row_number() OVER (kind ORDER BY id) AS number
            FROM results WINDOW kind AS (PARTITION BY solved, used)
        ) WHERE number <= ? ORDER BY solved DESC, used, number
        """,
        (guild_id, str(day), most),
    )
    return [Shared(*row) for row in found]


async def _export(session: Session, key: int) -> dict[str, Any]:
    found = await session.all(
        """
        SELECT day, practice, outcome, streak, tries, (
            SELECT json_group_object(CAST(guild_id AS TEXT), shared) FROM puzzle_entries AS entry
            WHERE (entry.player, entry.day, entry.practice)
                = (attempt.player, attempt.day, attempt.practice)
        ) AS servers
        FROM puzzle_attempts AS attempt WHERE player = ? ORDER BY day, practice
        """,
        (key,),
    )
    attempts = [dict(row) for row in found]
    for attempt in attempts:
        shared = json.loads(attempt["servers"]).items()
        attempt["servers"] = [{"server_id": id_, "shared": bool(flag)} for id_, flag in shared]
        attempt |= {"practice": bool(attempt["practice"]), "tries": json.loads(attempt["tries"])}
    return {"puzzles": attempts}


KEPT = KeptData(
    export=_export,
    forget=[f"DELETE FROM puzzle_attempts WHERE player IN {THESE_PEOPLE}"],
    expire=[
        "UPDATE puzzle_attempts SET kept_since = :now WHERE"
        + _SOME_ATTEMPTS.format("kept_since IS NULL"),
        "DELETE FROM puzzle_attempts WHERE" + _SOME_ATTEMPTS.format("kept_since <= :cutoff"),
    ],
    needs_person="EXISTS (SELECT 1 FROM puzzle_attempts WHERE player = players.id)",
)
