"""A server's seasons, numbered from 1."""

from datetime import date

from bot.results.standings import SeasonDays
from bot.storage.database import Session


async def current_season(session: Session, guild_id: int) -> int:
    (row,) = await session.all(
        "SELECT coalesce(max(season), 0) + 1 FROM season_ends WHERE guild_id = ?", (guild_id,)
    )
    return int(row[0])


async def season_ends(session: Session, guild_id: int) -> dict[int, float]:
    """When each past season ended."""
    rows = await session.all(
        "SELECT season, ended_at FROM season_ends WHERE guild_id = ?", (guild_id,)
    )
    return {row["season"]: row["ended_at"] for row in rows}


async def past_days(session: Session, guild_id: int) -> dict[int, SeasonDays]:
    rows = await session.all(
        "SELECT season, first_day, last_day FROM season_ends WHERE guild_id = ? AND last_day",
        (guild_id,),
    )
    day = date.fromisoformat
    return {season: SeasonDays(day(first), day(last)) for season, first, last in rows}


async def first_game_at(session: Session, guild_id: int) -> float | None:
    row = await session.one(
        "SELECT ended_at FROM matches WHERE guild_id = ? AND season = 1 ORDER BY id LIMIT 1",
        (guild_id,),
    )
    return row[0] if row else None


async def end_season(
    session: Session, guild_id: int, season: int, now: float, days: SeasonDays | None = None
) -> bool:
    """Start the next season, unless `season` is not the current one: a double press ends one."""
    if season != await current_season(session, guild_id):
        return False
    first, last = (str(days.first), str(days.last)) if days else (None, None)
    await session.run(
        "INSERT INTO season_ends VALUES (?, ?, ?, ?, ?)", (guild_id, season, now, first, last)
    )
    return True
