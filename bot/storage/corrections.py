"""Void matches and excluded people, and the running sums worked out afresh without the former."""

from bot.results.outcomes import MatchOutcome
from bot.storage.database import Row, Session

_GAMES = """
    WITH games AS (
        SELECT won, forfeit, best_turn, json_extract(rules, '$.scoring') AS scoring,
            penalty + coalesce(given_up, 0) AS points, rounds + (given_up IS NOT NULL) AS played,
            sum(NOT won) OVER (ORDER BY match_id) AS losses
        FROM results CROSS JOIN matches ON id = match_id
        WHERE player = :player AND results.guild_id = :guild AND match_id <= :last
            AND listed AND counted AND opponents = :opponents AND :season IN (0, season)
            AND (id IN (SELECT match_id FROM voids)) = (table_id = :table)
    ), streaks AS (SELECT losses, sum(won) AS length FROM games GROUP BY losses)
    SELECT :guild, :season, :opponents, :player,
"""
_SUMS = {
    "standings": """
        count(*), sum(won), sum(forfeit), (SELECT length FROM streaks ORDER BY losses DESC LIMIT 1),
        (SELECT max(length) FROM streaks), max(best_turn) FROM games GROUP BY NULL
    """,
    "penalties": """
        scoring, count(*), sum(played), sum(points) FROM games WHERE played GROUP BY scoring
    """,
}


async def set_void(session: Session, table_id: int, admin: int | None) -> None:
    """With no admin, the match counts again."""
    values = {"table": table_id, "admin": admin}
    await session.run(
        "INSERT INTO voids SELECT id, :admin FROM matches WHERE table_id = :table"
        if admin
        else "DELETE FROM voids WHERE match_id = (SELECT id FROM matches WHERE table_id = :table)",
        values,
    )


async def channel_of(session: Session, table_id: int) -> int | None:
    row = await session.one("SELECT channel_id FROM tables WHERE id = ?", (table_id,))
    return row["channel_id"] if row else None


async def last_channel_of(session: Session, guild_id: int, player: int) -> int | None:
    """Where the player last finished a match that had a channel."""
    row = await session.one(
        """
        SELECT channel_id FROM results
        CROSS JOIN matches ON matches.id = match_id CROSS JOIN tables ON tables.id = table_id
        WHERE player = ? AND results.guild_id = ? AND channel_id IS NOT NULL
        ORDER BY match_id DESC LIMIT 1
        """,
        (player, guild_id),
    )
    return row["channel_id"] if row else None


async def last_match_id(session: Session) -> int:
    ((last,),) = await session.all("SELECT coalesce(max(id), 0) FROM matches")
    return int(last)


async def sum_results(
    session: Session, toggled: MatchOutcome, season: int, player: int, last: int
) -> dict[str, list[Row]]:
    """The player's rows in each table of sums, once `toggled` has been voided or restored.

    It covers the matches up to the id `last`, and does what `add_to_standings` does for each.
    """
    values = _row_key(toggled, season, player) | {"table": toggled.table_id, "last": last}
    return {name: await session.all(_GAMES + query, values) for name, query in _SUMS.items()}


async def replace_sums(
    session: Session, toggled: MatchOutcome, season: int, player: int, sums: dict[str, list[Row]]
) -> None:
    for name, rows in sums.items():
        await session.run(
            f"""
            DELETE FROM {name} WHERE guild_id = :guild AND season = :season
                AND opponents = :opponents AND player = :player
            """,
            _row_key(toggled, season, player),
        )
        for row in rows:
            session.queue(f"INSERT INTO {name} VALUES ({', '.join('?' * len(row))})", tuple(row))


async def tables_since(session: Session, guild_id: int, player: int, last: int) -> list[int]:
    """The player's matches after the id `last`, in order."""
    rows = await session.all(
        """
        SELECT table_id FROM results CROSS JOIN matches ON id = match_id
        WHERE player = ? AND results.guild_id = ? AND match_id > ? ORDER BY match_id
        """,
        (player, guild_id, last),
    )
    return [table_id for (table_id,) in rows]


async def has_results(session: Session, guild_id: int, player: int) -> bool:
    query = "SELECT 1 FROM results WHERE player = ? AND guild_id = ? LIMIT 1"
    return bool(await session.all(query, (player, guild_id)))


async def excluded_by(session: Session, guild_id: int, player: int) -> int | None:
    """The admin's key."""
    query = "SELECT admin FROM exclusions WHERE guild_id = ? AND player = ?"
    row = await session.one(query, (guild_id, player))
    return row["admin"] if row else None


async def set_excluded(session: Session, guild_id: int, player: int, admin: int | None) -> None:
    """With no admin, the player is back on the boards."""
    await session.run(
        "INSERT INTO exclusions VALUES (:guild, :player, :admin)"
        if admin
        else "DELETE FROM exclusions WHERE guild_id = :guild AND player = :player",
        {"guild": guild_id, "player": player, "admin": admin},
    )


def _row_key(match: MatchOutcome, season: int, player: int) -> dict[str, object]:
    leaderboard = {"guild": match.scope.key, "season": season, "opponents": match.opponents}
    return {**leaderboard, "player": player}
