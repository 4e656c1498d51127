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

log = logging.getLogger(__name__)


class Corrections:
    def __init__(self, database: Database, rerater: Rerater) -> None:
        self._database = database
        self._rerater = rerater
        self._voiding = asyncio.Lock()

    async def find_match(
        self, guild_id: int, table_id: int
    ) -> tuple[PastMatch, Mapping[int, Person]] | None:
        """With its people. Never a match of another server."""
        async with self._database.snapshot() as session:
            match = await read_match(session, table_id)
            if match is None or match.outcome.guild_id != guild_id:
                return None
            keys = (seat.player for seat in match.outcome.seats if seat.player)
            return match, await people_by_key(session, keys)

    async def channel_of(self, table_id: int) -> int | None:
        async with self._database.snapshot() as session:
            return await rows.channel_of(session, table_id)

    async def last_channel_of(self, guild_id: int, player: int) -> int | None:
        async with self._database.snapshot() as session:
            return await rows.last_channel_of(session, guild_id, player)

    async def set_void(self, guild_id: int, table_id: int, admin: Person, *, void: bool) -> bool:
        """False if that changes nothing. The sums change at once, and the ratings follow.

        A keen player's sums take too long to work out while moves wait. So they are read first,
        and the transaction adds only the matches that have ended since.
        """
        async with self._voiding:
            async with self._database.snapshot() as session:
                match, last = await read_match(session, table_id), await rows.last_match_id(session)
            if not match or match.outcome.guild_id != guild_id or bool(match.voided_by) == void:
                return False
            outcome, sums = match.outcome, {}
            for player in filter(None, (seat.player for seat in outcome.seats)):
                for season in (match.season, ALL_TIME):
                    async with self._database.snapshot() as session:
                        row = await rows.sum_results(session, outcome, season, player, last)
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
            self._rerater.start(guild_id, match.season)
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
    ) -> Person | None:
        """The player, or None if that changes nothing."""
        async with self._database.transaction() as session:
            person = (await people_by_key(session, [player])).get(player)
            if not (
                person and person.user_id and await rows.has_results(session, guild_id, player)
            ):
                return None
            if bool(await rows.excluded_by(session, guild_id, player)) == excluded:
                return None
            await save_person(session, admin, only_if_new=True)
            await rows.set_excluded(session, guild_id, player, admin.key if excluded else None)
        return person


async def _add_later_matches(
    session: Session, toggled: MatchOutcome, season: int, player: int, last: int
) -> None:
    for table_id in await rows.tables_since(session, toggled.guild_id, player, last):
        later = await read_match(session, table_id)
        if later and later.outcome.listed and season in (later.season, ALL_TIME):
            outcome = later.outcome
            if outcome.opponents == toggled.opponents:
                # The other seats stay, as they decide the board, but add to nobody's sums.
                seats = (
                    s if s.player == player else replace(s, counted=False) for s in outcome.seats
                )
                await add_to_standings(session, replace(outcome, seats=tuple(seats)), [season])
