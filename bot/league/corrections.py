"""An admin's corrections: voiding a match, excluding a player, and undoing both."""

import asyncio
import logging
from collections.abc import Mapping
from dataclasses import replace

from bot.league.rerating import Rerater
from bot.results.outcomes import MatchOutcome, PastMatch
from bot.results.people import Person
from bot.results.standings import ALL_TIME
from bot.storage import corrections as rows
from bot.storage.database import Database, Session
from bot.storage.history import read_match
from bot.storage.people import find_person, people_by_key, save_person
from bot.storage.ratings import mark_stale
from bot.storage.results import add_to_standings
from bot.watchers import Watchers

log = logging.getLogger(__name__)


class Corrections:
    def __init__(self, database: Database, rerater: Rerater) -> None:
        self._database = database
        self._rerater = rerater
        self._voiding = asyncio.Lock()
        self.changed = Watchers[int]()
        """Told a server's id when a correction has changed its standings or its ratings."""
        rerater.done.add(self.changed.tell)

    async def find_match(
        self, guild_id: int, table_id: int
    ) -> tuple[PastMatch, Mapping[int, Person]] | None:
        """With its people. Never a match of another server."""
        async with self._database.snapshot() as session:
            match = await read_match(session, table_id)
            if match is None or match.outcome.scope.guild_id != guild_id:
                return None
            keys = (seat.player for seat in match.outcome.seats if seat.player)
            return match, await people_by_key(session, keys)

    async def channel_of(self, table_id: int) -> int | None:
        return await self._database.read(rows.channel_of, table_id)

    async def last_channel_of(self, guild_id: int, player: int) -> int | None:
        return await self._database.read(rows.last_channel_of, guild_id, player)

    async def set_void(self, guild_id: int, table_id: int, admin: Person, *, void: bool) -> bool:
        """False if that changes nothing. The sums change at once, and the ratings follow.

        A keen player's sums take too long to work out while moves wait. So they are read first,
        and the transaction adds only the matches that have ended since.
        """
        async with self._voiding:
            async with self._database.snapshot() as session:
                match, last = await read_match(session, table_id), await rows.last_match_id(session)
            if (
                not match
                or match.outcome.scope.guild_id != guild_id
                or bool(match.voided_by) == void
            ):
                return False
            outcome, sums = match.outcome, {}
            for player in filter(None, (seat.player for seat in outcome.seats)):
                for season in (match.season, ALL_TIME):
                    row = await self._database.read(rows.sum_results, outcome, season, player, last)
                    sums[season, player] = row
            async with self._database.transaction() as session:
                await save_person(session, admin, only_if_new=True)
                await rows.set_void(session, table_id, admin.key if void else None)
                for (season, player), row in sums.items():
                    await rows.replace_sums(session, outcome, season, player, row)
                    await _add_later_matches(session, outcome, season, player, last)
                if outcome.rated:
                    await mark_stale(session, guild_id, match.season)
        log.info("table=%d guild=%d %s", table_id, guild_id, "voided" if void else "restored")
        if outcome.rated:
            self._rerater.workers.run((guild_id, match.season))
        self.changed.tell(guild_id)
        return True

    async def find_player(self, guild_id: int, user_id: int) -> tuple[Person, bool] | None:
        """Someone with a result in this server, and whether they are excluded."""
        async with self._database.snapshot() as session:
            person = await find_person(session, user_id)
            if person is None or not await rows.has_results(session, guild_id, person.key):
                return None
            return person, bool(await rows.excluded_by(session, guild_id, person.key))

    async def set_excluded(
        self, guild_id: int, player: int, admin: Person, *, excluded: bool
    ) -> tuple[Person, bool] | None:
        """The player and whether that changed anything; None if they have no result here."""
        async with self._database.transaction() as session:
            person = (await people_by_key(session, [player])).get(player)
            if not (
                person and person.user_id and await rows.has_results(session, guild_id, player)
            ):
                return None
            if bool(await rows.excluded_by(session, guild_id, player)) == excluded:
                return person, False
            await save_person(session, admin, only_if_new=True)
            await rows.set_excluded(session, guild_id, player, admin.key if excluded else None)
        self.changed.tell(guild_id)
        return person, True


async def _add_later_matches(
    session: Session, toggled: MatchOutcome, season: int, player: int, last: int
) -> None:
    for table_id in await rows.tables_since(session, toggled.scope.key, player, last):
        later = await read_match(session, table_id)
        if later and later.outcome.listed and season in (later.season, ALL_TIME):
            outcome = later.outcome
            if outcome.opponents == toggled.opponents:
                # The other seats stay, as they decide the board, but add to nobody's sums.
                seats = (
                    s if s.player == player else replace(s, counted=False) for s in outcome.seats
                )
                await add_to_standings(session, replace(outcome, seats=tuple(seats)), [season])
