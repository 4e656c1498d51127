"""A player's past matches, a page at a time, and their finished rounds."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.engine.records import Record
from bot.results.outcomes import MatchStatus, PastMatch
from bot.results.people import Person
from bot.results.scope import OWN_RECORDS, Scope
from bot.results.standings import page_count
from bot.storage.database import Database
from bot.storage.history import count_matches, list_matches, read_match
from bot.storage.people import people_by_key
from bot.storage.rounds import read_round
from bot.tables import store, verdict
from bot.tables.model import Table
from bot.tables.registry import Tables

_PER_PAGE = 5


@dataclass(frozen=True, slots=True)
class HistoryPage:
    scope: Scope
    player: int
    number: int
    """From 0."""
    pages: int
    matches: tuple[PastMatch, ...]
    people: Mapping[int, Person]


class History:
    def __init__(self, database: Database, tables: Tables) -> None:
        self._database = database
        self._tables = tables

    async def page(self, scope: Scope, player: int, number: int) -> HistoryPage | None:
        """Listed matches and others; past the end, the last page. None if there are none."""
        async with self._database.snapshot() as session:
            pages = page_count(await count_matches(session, scope.key, player), _PER_PAGE)
            number, matches = min(number, pages - 1), []
            listed = await list_matches(session, scope.key, player, number * _PER_PAGE, _PER_PAGE)
            for table_id, ended_at in listed:
                if scored := await read_match(session, table_id):
                    matches.append(scored)
                elif table := await store.load(session, table_id):
                    matches.append(_unscored(table, ended_at))
            keys = {seat.player for match in matches for seat in match.outcome.seats if seat.player}
            keys |= {match.voided_by for match in matches if match.voided_by}
            people = await people_by_key(session, keys)
        if not matches or people[player].user_id is None:
            return None
        return HistoryPage(scope, player, number, pages, tuple(matches), people)

    async def finished_round(
        self, scope: Scope, table_id: int, number: int
    ) -> tuple[Table, Record] | None:
        """Never a round in play, nor one of another server."""
        record = await self._database.read(read_round, table_id, number)
        table = await self._tables.recall(table_id)
        if not (record and table):
            return None
        in_view = table.scope == scope or (scope == OWN_RECORDS and table.in_dms)
        return (table, record) if in_view else None


def _unscored(table: Table, ended_at: float | None) -> PastMatch:
    outcome = verdict.outcome(table, ended_at or 0)
    seats = tuple(
        replace(seat, place=1, won=False, forfeit=False, counted=False) for seat in outcome.seats
    )
    outcome = replace(outcome, listed=False, rated=False, seats=seats)
    return PastMatch(outcome, {}, MatchStatus.CUT_SHORT if table.closure else MatchStatus.GOING_ON)
