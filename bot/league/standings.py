"""Chooses and reads a leaderboard, or one player's figures."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace

from bot.engine.rules import Scoring
from bot.results.outcomes import Opponents
from bot.results.people import Person
from bot.results.scope import OWN_RECORDS, Scope
from bot.results.standings import (
    ALL_TIME,
    HeadToHead,
    Leaderboard,
    Measure,
    NoRating,
    Ranking,
    RatingHistory,
    SeasonDays,
    Tally,
)
from bot.storage.corrections import excluded_by
from bot.storage.database import Database, Session
from bot.storage.leaderboards import leaderboards_played, read_ranking, usual_scoring
from bot.storage.people import find_person, people_by_key
from bot.storage.seasons import current_season, past_days, season_ends
from bot.storage.stats import (
    head_to_head,
    rating_history,
    read_own_tallies,
    read_tallies,
    why_unrated,
)

_MOST_ALTERNATIVES = 4


class NoSuchSeason(Exception):
    def __init__(self, current: int) -> None:
        self.current = current


@dataclass(frozen=True, slots=True)
class LeaderboardPage:
    leaderboard: Leaderboard
    """By wins, if it was asked for by rating and has no ratings."""
    ranking: Ranking
    people: Mapping[int, Person]
    past_seasons: Mapping[int, float]
    """When each of them ended."""
    alternatives: tuple[Leaderboard, ...]
    """If this board is empty, some that are not."""
    days: Mapping[int, SeasonDays]
    """Of each season that has them."""


@dataclass(frozen=True, slots=True)
class PlayerStats:
    all_time: Mapping[Opponents, Tally] = field(default_factory=dict)
    this_season: Mapping[Opponents, Tally] = field(default_factory=dict)
    against_viewer: HeadToHead | None = None
    rating: tuple[RatingHistory, Ranking] | None = None
    """With the rating board of its season."""
    no_rating: NoRating = NoRating.NO_GAME_OF_PEOPLE
    excluded_by: Person | None = None


class Standings:
    def __init__(
        self,
        database: Database,
        season_days: Callable[[Session, int], Awaitable[dict[int, SeasonDays]]] = past_days,
    ) -> None:
        self._database = database
        self._season_days = season_days

    async def leaderboard(
        self,
        guild_id: int,
        viewer_id: int | None,
        *,
        by: Measure,
        season: int | None,
        opponents: Opponents,
        scoring: Scoring | None,
        page: int = 0,
    ) -> LeaderboardPage:
        """With no season, the current one; with no scoring, the one most played on that board."""
        async with self._database.snapshot() as session:
            past = await season_ends(session, guild_id)
            season = len(past) + 1 if season is None else season
            if season not in (ALL_TIME, *past, len(past) + 1):
                raise NoSuchSeason(current=len(past) + 1)
            scoring = scoring or await usual_scoring(session, guild_id, season, opponents)
            wanted = Leaderboard(by, season, opponents, scoring)
            if by == Measure.RATING and not wanted.has_ratings:
                wanted = replace(wanted, by=Measure.WINS)
            viewer = await find_person(session, viewer_id) if viewer_id else None
            own = viewer.key if viewer else None
            ranking = await read_ranking(session, guild_id, wanted, page, own)
            shown = [row.player for row in (*ranking.rows, ranking.own) if row]
            people = await people_by_key(session, shown)
            others = () if shown else await _alternatives(session, guild_id, wanted, len(past) + 1)
            days = await self._season_days(session, guild_id)
        return LeaderboardPage(wanted, ranking, people, past, others, days)

    async def stats(self, scope: Scope, user_id: int, viewer_id: int) -> PlayerStats:
        guild_id = scope.key
        async with self._database.snapshot() as session:
            player = await find_person(session, user_id)
            if player is None:
                return PlayerStats()
            if scope == OWN_RECORDS:
                return PlayerStats(await read_own_tallies(session, player.key))
            key, season = player.key, await current_season(session, guild_id)
            stats = PlayerStats(
                all_time=await read_tallies(session, guild_id, ALL_TIME, key),
                this_season=await read_tallies(session, guild_id, season, key),
            )
            if admin := await excluded_by(session, guild_id, key):
                stats = replace(stats, excluded_by=(await people_by_key(session, [admin]))[admin])
            if viewer_id != user_id and (viewer := await find_person(session, viewer_id)):
                score = await head_to_head(session, guild_id, key, viewer.key)
                stats = replace(stats, against_viewer=score)
            if history := await rating_history(session, guild_id, season, key):
                wanted = Leaderboard(Measure.RATING, history.season, Opponents.PEOPLE, Scoring.FACE)
                ranking = await read_ranking(session, guild_id, wanted, 0, key)
                stats = replace(stats, rating=(history, ranking))
            elif reason := await why_unrated(session, guild_id, key):
                stats = replace(stats, no_rating=reason)
            return stats


async def _alternatives(
    session: Session, guild_id: int, empty: Leaderboard, current: int
) -> tuple[Leaderboard, ...]:
    """The boards with games in the same season, then its own in the latest season that has one."""
    played = await leaderboards_played(session, guild_id, (empty.season, *range(current, 0, -1)))
    same_season = [pair for pair in played if pair[0] == empty.season]
    elsewhere = [pair for pair in played if pair[0] != empty.season]
    same_opponents = [pair for pair in elsewhere if pair[1] == empty.opponents]
    nearest = dict.fromkeys((*same_season, *(same_opponents or elsewhere)[:1]))
    # By wins, since every game that counts is on such a board.
    return tuple(Leaderboard(Measure.WINS, *pair, empty.scoring) for pair in nearest)[
        :_MOST_ALTERNATIVES
    ]
