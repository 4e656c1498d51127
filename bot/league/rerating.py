"""Works a season's ratings out again from its results, in the background, while play goes on."""

import time
from dataclasses import dataclass, field
from itertools import islice

from bot.results.outcomes import PastMatch, RatingChange
from bot.results.ratings import Skill, rate, rating_changes
from bot.storage import ratings as rows
from bot.storage.database import Database, Session
from bot.storage.history import read_season
from bot.watchers import Watchers
from bot.workers import Workers

_MATCHES_AT_ONCE, _MATCHES_WHILE_MOVES_WAIT, _SKILLS_AT_ONCE = 40, 10, 250


class Rerater:
    """A season stays marked as stale until the last transaction, so a kill only repeats work."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.done = Watchers[int]()
        """Told a server's id when its ratings are right again."""
        self.workers = Workers[tuple[int, int]](
            "rating server and season {}", time.monotonic, self._run, retry_seconds=(60, 60)
        )

    async def resume(self) -> None:
        async with self._database.snapshot() as session:
            for guild_id, season in await rows.stale_seasons(session):
                self.workers.run((guild_id, season))

    async def _run(self, key: tuple[int, int]) -> None:
        if await self._rerate(*key):
            self.done.tell(key[0])

    async def _rerate(self, guild_id: int, season: int) -> bool:
        """False if another match is voided or restored meanwhile, which asks for another run."""
        # Not a snapshot, which could miss the mark of a void that is just being committed.
        version = await self._database.write(rows.stale_version, guild_id, season)
        if version is None:
            return False
        replay = _Replay(guild_id, season)
        while True:
            async with self._database.snapshot() as session:
                matches = await read_season(
                    session, guild_id, season, replay.last, _MATCHES_AT_ONCE
                )
            for match_id, match in matches.items():
                replay.advance(match_id, match)
                await self._database.give_way()
            async with self._database.transaction() as session:
                if await rows.stale_version(session, guild_id, season) != version:
                    return False
                await replay.save_changes(session)
                if len(matches) < _MATCHES_AT_ONCE and await replay.finish(session):
                    return True


@dataclass(slots=True)
class _Replay:
    guild_id: int
    season: int
    last: int = 0
    """The id of the latest match that has been rated."""
    skills: dict[int, Skill] = field(default_factory=dict)
    unsaved: set[int] = field(default_factory=set)
    corrected: dict[int, tuple[RatingChange, ...]] = field(default_factory=dict)
    """By match, the changes that are yet to replace wrong ones in storage."""

    def advance(self, match_id: int, match: PastMatch) -> None:
        counts = match.outcome.rated and not match.voided_by
        after = rate(match.outcome.seats, self.skills) if counts else {}
        changes = rating_changes(self.skills, after)
        if changes != tuple(match.changes.values()):
            self.corrected[match_id] = changes
        self.last = match_id
        self.skills |= after
        self.unsaved |= after.keys()

    async def save_changes(self, session: Session) -> None:
        if self.corrected:
            await rows.write_rating_changes(session, self.corrected)
            self.corrected = {}

    async def finish(self, session: Session) -> bool:
        """Take in what has just ended, and save some skills. False if there is more to do."""
        guild_id, season = self.guild_id, self.season
        latest = await read_season(session, guild_id, season, self.last, _MATCHES_WHILE_MOVES_WAIT)
        for match_id, match in latest.items():
            self.advance(match_id, match)
        await self.save_changes(session)
        if len(latest) == _MATCHES_WHILE_MOVES_WAIT:
            return False
        batch = {key: self.skills[key] for key in islice(self.unsaved, _SKILLS_AT_ONCE)}
        await rows.write_skills(session, guild_id, season, batch)
        self.unsaved -= batch.keys()
        if not self.unsaved:
            await rows.mark_fresh(session, guild_id, season, self.skills)
        return not self.unsaved
