"""The service that gives hints."""

from bot.engine.views import SeatView, seat_view
from bot.players.coach import Hint
from bot.players.thinker import Thinker
from bot.tables import play
from bot.tables.computers import match_score
from bot.tables.model import Table
from bot.tables.refusals import Refusal, Refused
from bot.tables.registry import Tables


class Coaching:
    def __init__(self, tables: Tables, thinker: Thinker) -> None:
        self._tables = tables
        self._thinker = thinker
        self._waiting: set[int] = set()

    async def hint(self, table: Table, user_id: int) -> tuple[Hint, SeatView]:
        """The hint is saved with the table first, so that none is shown and not counted."""
        seat = play.hinted_seat(table, user_id)
        view = seat_view(table.round, seat)
        if user_id in self._waiting:  # Or one person could fill the coach's queue.
            raise Refused(Refusal.STILL_THINKING)
        self._waiting.add(user_id)
        try:
            seed = self._tables.rng.getrandbits(32)
            hint = await self._thinker.hint(view, seed, match_score(table))
        finally:
            self._waiting.discard(user_id)
        await self._tables.change(table.id, lambda t, moment: play.count_hint(t, moment, user_id))
        return hint, view
