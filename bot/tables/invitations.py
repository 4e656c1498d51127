"""The service that decides whether one person may invite another to a lobby just now."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.refusals import Refusal, Refused
from bot.storage.people import find_person
from bot.storage.tallies import Tally
from bot.tables import lobby
from bot.tables.model import Table
from bot.tables.registry import Tables

INVITATIONS_AN_HOUR = 10
_HOUR = 3600
_SENT = Tally("invitation")


class Invitations:
    def __init__(self, tables: Tables) -> None:
        self._database = tables.database
        self._now = tables.clock.wall

    @asynccontextmanager
    async def sending(self, table: Table, user_id: int, invitee_id: int) -> AsyncIterator[None]:
        """Post the invitation inside the block. One that fails does not count."""
        lobby.require_room_to_invite(table, user_id, invitee_id)
        digest, now = self._database.digest, self._now()
        sender, pair = digest(user_id), digest(user_id, invitee_id)
        async with self._database.transaction() as session:
            invitee = await find_person(session, invitee_id)
            if invitee and not invitee.invitations:
                raise Refused(Refusal.INVITATIONS_OFF)
            if pair in (sent := await _SENT.of(session, sender, now)):
                raise Refused(Refusal.INVITED_LATELY)
            if len(sent) >= INVITATIONS_AN_HOUR:
                raise Refused(Refusal.TOO_MANY_INVITATIONS, limit=INVITATIONS_AN_HOUR)
            await _SENT.add(session, sender, pair, until=now + _HOUR)
        try:
            yield
        except Exception:
            await self._database.write(_SENT.remove, sender, pair)
            raise
