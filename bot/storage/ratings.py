"""Each player's rating in a server's season."""

import json
from collections.abc import Iterable, Mapping

from bot.results.outcomes import RatingChange
from bot.results.ratings import Skill
from bot.storage.database import Row, Session


async def read_skills(
    session: Session, guild_id: int, season: int, players: Iterable[int]
) -> dict[int, Skill]:
    """The skills of those among `players` who have played a rated game in the season."""
    rows = await session.all(
        """
        SELECT player, mu, sigma, games FROM ratings
        WHERE guild_id = ? AND season = ? AND player IN (SELECT value FROM json_each(?))
        """,
        (guild_id, season, json.dumps(list(players))),
    )
    return {row["player"]: Skill(row["mu"], row["sigma"], row["games"]) for row in rows}


async def write_skills(
    session: Session, guild_id: int, season: int, skills: Mapping[int, Skill]
) -> None:
    await session.run_many(
        """
        INSERT OR REPLACE INTO ratings (guild_id, season, player, mu, sigma, shown, games)
        VALUES (?, ?, ?, ?, ?, ?, ?)
        """,
        [(guild_id, season, key, s.mu, s.sigma, s.shown, s.games) for key, s in skills.items()],
    )


async def write_rating_changes(
    session: Session, by_match: Mapping[int, Iterable[RatingChange]]
) -> None:
    """Replace all that these matches did to ratings."""
    await session.run(
        """
        UPDATE results SET rating_before = NULL, rating_after = NULL
        WHERE match_id IN (SELECT value FROM json_each(?))
        """,
        (json.dumps(list(by_match)),),
    )
    # One statement, as each of many would have to wait its turn for Python's lock.
    rows = [(id_, c.player, c.before, c.after) for id_, cs in by_match.items() for c in cs]
    await session.run(
        """
        UPDATE results
        SET rating_before = json_extract(value, '$[2]'), rating_after = json_extract(value, '$[3]')
        FROM json_each(?)
        WHERE match_id = json_extract(value, '$[0]') AND +player = json_extract(value, '$[1]')
        """,
        (json.dumps(rows),),
    )


async def mark_stale(session: Session, guild_id: int, season: int) -> None:
    await session.run(
        """
        INSERT INTO stale_ratings (guild_id, season) VALUES (?, ?)
        ON CONFLICT DO UPDATE SET version = version + 1
        """,
        (guild_id, season),
    )


async def stale_seasons(session: Session) -> list[Row]:
    return await session.all("SELECT guild_id, season FROM stale_ratings")


async def stale_version(session: Session, guild_id: int, season: int) -> int | None:
    query = "SELECT version FROM stale_ratings WHERE guild_id = ? AND season = ?"
    row = await session.one(query, (guild_id, season))
    return row["version"] if row else None


async def mark_fresh(session: Session, guild_id: int, season: int, rated: Iterable[int]) -> None:
    """Whoever is not among `rated` has no rating in the season."""
    await session.run(
        """
        DELETE FROM ratings
        WHERE guild_id = ? AND season = ? AND player NOT IN (SELECT value FROM json_each(?))
        """,
        (guild_id, season, json.dumps(list(rated))),
    )
    query = "DELETE FROM stale_ratings WHERE guild_id = ? AND season = ?"
    await session.run(query, (guild_id, season))
