"""Rank a server's players, a page at a time, from the running sums."""

import json
from collections.abc import Iterable
from dataclasses import asdict

from bot.engine.rules import Scoring
from bot.results.outcomes import Opponents
from bot.results.standings import (
    ESTABLISHED,
    ROWS_PER_PAGE,
    Leaderboard,
    Measure,
    Ranking,
    Standing,
)
from bot.storage.database import Session, from_row

KINDS_OF_OPPONENT = json.dumps(list(Opponents))
# For each measure: the games that it rests on, and the order. `experience` puts the established
# first and a single game last, so that one lucky game tops nothing.
_RANKING = {
    Measure.WINS: ("standings.games", "wins DESC, ranked_games < :established, games"),
    Measure.RATING: ("ratings.games", "experience DESC, rating DESC"),
    Measure.PENALTY: ("penalties.games", "experience DESC, penalty"),
}


async def read_ranking(
    session: Session,
    guild_id: int,
    wanted: Leaderboard,
    number: int,
    viewer: int | None,
    size: int = ROWS_PER_PAGE,
) -> Ranking:
    """A page of a board; past the end, the last. Forgotten and excluded people are left out."""
    basis, order = _RANKING[wanted.by]
    rows = await session.all(
        f"""
        WITH entries AS (
            SELECT standings.player, standings.games, wins, shown AS rating,
                1.0 * points / rounds AS penalty, {basis} AS ranked_games,
                ({basis} > 1) + ({basis} >= :established) AS experience
            FROM standings
            JOIN players ON players.id = standings.player AND user_id IS NOT NULL
            LEFT JOIN ratings ON :has_ratings AND ratings.guild_id = :guild
                AND ratings.season = :season AND ratings.player = standings.player
            LEFT JOIN penalties ON penalties.guild_id = :guild AND penalties.season = :season
                AND penalties.opponents = :opponents AND penalties.player = standings.player
                AND scoring = :scoring
            WHERE standings.guild_id = :guild AND standings.season = :season
                AND standings.opponents = :opponents AND {basis} > 0
                AND standings.player NOT IN (SELECT player FROM exclusions WHERE guild_id = :guild)
        ), ranked AS (
            SELECT *, count(*) OVER () AS players, rank() OVER (ORDER BY {order}) AS rank,
                (row_number() OVER (ORDER BY {order}, player) - 1) / :size AS page
            FROM entries
        )
        SELECT *, page = min(:page, (players - 1) / :size) AS shown FROM ranked
        WHERE shown OR player = :viewer ORDER BY rank, player
        """,
        asdict(wanted)
        | {"guild": guild_id, "has_ratings": wanted.has_ratings, "established": ESTABLISHED}
        | {"size": size, "page": number, "viewer": viewer},
    )
    shown = [row for row in rows if row["shown"]]
    if not shown:
        return Ranking(0, 0, (), None)
    own = next((from_row(Standing, row) for row in rows if row["player"] == viewer), None)
    standings = tuple(from_row(Standing, row) for row in shown)
    return Ranking(shown[0]["page"], shown[0]["players"], standings, own)


async def usual_scoring(
    session: Session, guild_id: int, season: int, opponents: Opponents
) -> Scoring:
    """The scoring under which most of a board's games were played."""
    rows = await session.all(
        """
        SELECT scoring, sum(games) FROM penalties
        WHERE guild_id = ? AND season = ? AND opponents = ? GROUP BY scoring
        """,
        (guild_id, season, opponents),
    )
    games = dict(map(tuple, rows))
    return max(Scoring, key=lambda scoring: games.get(scoring, 0))


async def leaderboards_played(
    session: Session, guild_id: int, seasons: Iterable[int]
) -> list[tuple[int, Opponents]]:
    """The seasons and kinds of opponent whose boards have anyone on them, in the order given."""
    rows = await session.all(
        """
        SELECT s.value, kind.value FROM json_each(:seasons) AS s, json_each(:kinds) AS kind
        WHERE EXISTS (
            SELECT 1 FROM standings JOIN players ON players.id = player AND user_id IS NOT NULL
            WHERE guild_id = :guild AND season = s.value AND opponents = kind.value
                AND player NOT IN (SELECT player FROM exclusions WHERE guild_id = :guild)
        ) ORDER BY s.key, kind.key
        """,
        {"seasons": json.dumps(list(seasons)), "kinds": KINDS_OF_OPPONENT, "guild": guild_id},
    )
    return [(season, Opponents(kind)) for season, kind in rows]
