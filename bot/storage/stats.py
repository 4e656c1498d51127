"""One player's figures in one server, or in their own view."""

import json

from bot.engine.rules import Scoring
from bot.results.outcomes import Opponents
from bot.results.standings import HeadToHead, NoRating, RatingHistory, Tally
from bot.storage.database import Row, Session, from_row
from bot.storage.leaderboards import KINDS_OF_OPPONENT
from bot.storage.own_records import IN_OWN_VIEW

CHARTED_GAMES = 200


async def read_tallies(
    session: Session, guild_id: int, season: int, player: int
) -> dict[Opponents, Tally]:
    rows = await session.all(
        """
        SELECT standings.*, (
            SELECT json_group_object(scoring, json_array(points, rounds)) FROM penalties
            WHERE guild_id = :guild AND season = :season AND opponents = kind.value
                AND player = :player
        ) AS penalties
        FROM json_each(:kinds) AS kind CROSS JOIN standings
        WHERE guild_id = :guild AND season = :season AND opponents = kind.value AND player = :player
        ORDER BY kind.key
        """,
        {"kinds": KINDS_OF_OPPONENT, "guild": guild_id, "season": season, "player": player},
    )
    return {Opponents(row["opponents"]): _tally(row) for row in rows}


async def read_own_tallies(session: Session, player: int) -> dict[Opponents, Tally]:
    """From the results themselves, as a streak runs across servers and no running sum does."""
    rows = await session.all(
        f"""
        WITH games AS (
            SELECT opponents, won, forfeit, best_turn, json_extract(rules, '$.scoring') AS scoring,
                penalty + coalesce(given_up, 0) AS points,
                matches.rounds + (given_up IS NOT NULL) AS played,
                sum(NOT won) OVER (PARTITION BY opponents ORDER BY match_id) AS losses
            FROM results
            CROSS JOIN matches ON matches.id = match_id CROSS JOIN tables ON tables.id = table_id
            WHERE player = :player AND {IN_OWN_VIEW} AND listed AND counted
                AND match_id NOT IN (SELECT match_id FROM voids)
        ), streaks AS (
            SELECT opponents, losses, sum(won) AS length FROM games GROUP BY opponents, losses
        ), sums AS (
            SELECT opponents, scoring, sum(points) AS points, sum(played) AS played
            FROM games WHERE played GROUP BY opponents, scoring
        )
        SELECT opponents, count(*) AS games, sum(won) AS wins, sum(forfeit) AS forfeits,
            max(best_turn) AS best_turn,
            (SELECT length FROM streaks WHERE opponents = kind.value ORDER BY losses DESC)
                AS streak,
            (SELECT max(length) FROM streaks WHERE opponents = kind.value) AS best_streak,
            (
                SELECT json_group_object(scoring, json_array(points, played)) FROM sums
                WHERE opponents = kind.value
            ) AS penalties
        FROM json_each(:kinds) AS kind JOIN games ON opponents = kind.value
        GROUP BY kind.key ORDER BY kind.key
        """,
        {"kinds": KINDS_OF_OPPONENT, "player": player},
    )
    return {Opponents(row["opponents"]): _tally(row) for row in rows}


async def head_to_head(session: Session, guild_id: int, player: int, other: int) -> HeadToHead:
    """Over every listed game that counted for both."""
    (row,) = await session.all(
        """
        SELECT
            count(*) FILTER (WHERE a.team != b.team AND a.place < b.place),
            count(*) FILTER (WHERE a.team != b.team AND a.place > b.place),
            count(*) FILTER (WHERE a.team != b.team AND a.place = b.place),
            count(*) FILTER (WHERE a.team = b.team),
            count(*) FILTER (WHERE a.team = b.team AND a.won AND b.won)
        FROM results AS a
        JOIN results AS b ON b.player = :other AND b.guild_id = :guild AND b.match_id = a.match_id
        JOIN matches ON id = b.match_id
        WHERE a.player = :player AND a.guild_id = :guild AND listed AND a.counted AND b.counted
            AND id NOT IN (SELECT match_id FROM voids)
        """,
        {"guild": guild_id, "player": player, "other": other},
    )
    return HeadToHead(*row)


async def rating_history(
    session: Session, guild_id: int, current_season: int, player: int
) -> RatingHistory | None:
    latest = await session.one(
        """
        SELECT season, games FROM ratings
        WHERE guild_id = ? AND season IN (SELECT value FROM json_each(?)) AND player = ?
        ORDER BY season DESC LIMIT 1
        """,
        (guild_id, json.dumps(list(range(1, current_season + 1))), player),
    )
    if latest is None:
        return None
    rows = await session.all(
        """
        SELECT ended_at, rating_before, rating_after FROM results JOIN matches ON id = match_id
        WHERE player = ? AND results.guild_id = ? AND rating_after IS NOT NULL
            AND season = ? AND id NOT IN (SELECT match_id FROM voids)
        ORDER BY match_id DESC LIMIT ?
        """,
        (player, guild_id, latest["season"], min(latest["games"], CHARTED_GAMES)),
    )
    if not rows:  # Their only rated match has just been voided.
        return None
    start = (rows[-1]["ended_at"], rows[-1]["rating_before"])
    points = ((row["ended_at"], row["rating_after"]) for row in reversed(rows))
    return RatingHistory(latest["season"], latest["games"], (start, *points))


async def why_unrated(session: Session, guild_id: int, player: int) -> NoRating | None:
    """Why the player's last game of people only moved no rating, if they have had such a game."""
    row = await session.one(
        """
        SELECT listed, counted FROM results JOIN matches ON id = match_id
        WHERE player = ? AND results.guild_id = ? AND opponents = ?
            AND id NOT IN (SELECT match_id FROM voids) ORDER BY match_id DESC LIMIT 1
        """,
        (player, guild_id, Opponents.PEOPLE),
    )
    if row is None:
        return None
    if not row["listed"]:
        return NoRating.UNLISTED
    return NoRating.TOO_SHORT if row["counted"] else NoRating.NOT_COUNTED


def _tally(row: Row) -> Tally:
    sums = json.loads(row["penalties"])
    averages = {s: sums[s][0] / sums[s][1] for s in Scoring if s in sums}
    return from_row(Tally, row, penalties=averages)
