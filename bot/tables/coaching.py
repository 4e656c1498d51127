"""The service that gives hints, and reviews finished rounds."""

from collections import OrderedDict
from dataclasses import replace

from bot.engine.records import Record
from bot.engine.views import SeatView, seat_view
from bot.players.coach import Hint
from bot.players.review.turns import Review
from bot.players.thinker import Thinker
from bot.refusals import OneAtATime, Refusal, Refused
from bot.storage.rounds import read_round
from bot.tables import play
from bot.tables.computers import match_score
from bot.tables.model import Table
from bot.tables.registry import Tables

REMEMBERED = 256


class Coaching:
    def __init__(self, tables: Tables, thinker: Thinker) -> None:
        self._tables = tables
        self._thinker = thinker
        self._hinting = OneAtATime(Refusal.STILL_THINKING)
        self._reviewing = OneAtATime(Refusal.COACH_BUSY)
        self._done: OrderedDict[tuple[int, int, int], Review] = OrderedDict()
        """By table, round and seat, so that turning a page works nothing out again."""

    async def hint(self, table: Table, user_id: int) -> tuple[Hint, SeatView]:
        """The hint is saved with the table first, so that none is shown and not counted."""
        seat = play.hinted_seat(table, user_id)
        view = seat_view(table.round, seat)
        with self._hinting.of(user_id):  # Or one person could fill the coach's queue.
            seed = self._tables.rng.getrandbits(32)
            hint = await self._thinker.hint(view, seed, match_score(table))
        await self._tables.change(table.id, lambda t, moment: play.count_hint(t, moment, user_id))
        return hint, view

    async def review(self, table_id: int, number: int, user_id: int) -> tuple[Review, Record, int]:
        """The review of a finished round, the round's record, and the user's seat in it."""
        table = await self._tables.recall(table_id)
        seat = table.seat_of(user_id) if table else None
        record = await self._tables.database.read(read_round, table_id, number)
        if table is None or seat is None or record is None:
            raise Refused(Refusal.NO_REVIEW)
        key = (table_id, number, seat)
        if key not in self._done:
            with self._reviewing.of(user_id):
                self._done[key] = await self._work_out(table, number, record, seat)
        self._done.move_to_end(key)
        if len(self._done) > REMEMBERED:
            self._done.popitem(last=False)
        return self._done[key], record, seat

    async def _work_out(self, table: Table, number: int, record: Record, seat: int) -> Review:
        score_then = match_score(replace(table, sheet=table.sheet[: number - 1]))
        not_own = {
            entry
            for entry in range(len(record.moves))
            if table.was_away(seat, number, entry) or (number, entry) in table.timed_out
        }
        return await self._thinker.review(record, seat, score_then, not_own)
