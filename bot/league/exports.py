"""All of a server's standings and matches, read a little at a time so that nothing else waits."""

from collections.abc import AsyncIterator, Mapping

from bot.results.outcomes import PastMatch
from bot.results.people import Person
from bot.results.standings import ALL_TIME, Leaderboard, Measure, Standing
from bot.storage.database import Database
from bot.storage.history import read_season
from bot.storage.leaderboards import leaderboards_played, read_ranking, usual_scoring
from bot.storage.people import people_by_key
from bot.storage.seasons import current_season

_AT_ONCE = 40
_WHOLE_BOARD = 10**9


class Exports:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def standings(self, guild_id: int) -> AsyncIterator[tuple[Leaderboard, Standing, Person]]:
        """Each board by wins: the newest season first, and all time last."""
        async with self._database.snapshot() as session:
            seasons = range(await current_season(session, guild_id), ALL_TIME - 1, -1)
            played = await leaderboards_played(session, guild_id, seasons)
        for season, opponents in played:
            async with self._database.snapshot() as session:
                scoring = await usual_scoring(session, guild_id, season, opponents)
                leaderboard = Leaderboard(Measure.WINS, season, opponents, scoring)
                ranking = await read_ranking(session, guild_id, leaderboard, 0, None, _WHOLE_BOARD)
            for start in range(0, len(ranking.rows), _AT_ONCE):
                rows = ranking.rows[start : start + _AT_ONCE]
                people = await self._database.read(people_by_key, (row.player for row in rows))
                for row in rows:
                    yield leaderboard, row, people[row.player]

    async def matches(self, guild_id: int) -> AsyncIterator[tuple[PastMatch, Mapping[int, Person]]]:
        """The oldest first, each with its people."""
        seasons = await self._database.read(current_season, guild_id)
        for season in range(1, seasons + 1):
            last = 0
            while True:
                async with self._database.snapshot() as session:
                    matches = await read_season(session, guild_id, season, last, _AT_ONCE)
                    keys = {s.player for m in matches.values() for s in m.outcome.seats if s.player}
                    people = await people_by_key(session, keys)
                if not matches:
                    break
                last = max(matches)
                for match in matches.values():
                    yield match, people
                    await self._database.give_way()
