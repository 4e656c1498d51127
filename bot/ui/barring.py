"""Keeps those who are banned, gone or timed out from playing in that server through their DMs."""

from contextlib import suppress

from bot.refusals import Refusal, Refused
from bot.tables import absence
from bot.tables.model import Table
from bot.text.hand import table_link
from bot.text.language import _, use_language
from bot.ui.calls import Call
from bot.ui.membership import barred
from bot.ui.pages import Page
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.services import Services
from bot.ui.trouble import FAILURES


async def require_unbarred(call: Call, table: Table, *, often: bool = False) -> None:
    """A barred caller loses their seat. A table with no clock holds nobody up, so it waits.

    `often` is for what comes as often as a move, and so must seldom cost a request.
    """
    membership = call.services.membership
    ask = membership.barred_lately if often else membership.barred
    if not await ask(table.guild_id, [call.user_id]):
        return
    if not table.format.clocked:
        raise Refused(Refusal.GAME_WAITS_WHILE_BARRED)
    await _unseat(call.services, table, {call.user_id})
    raise Refused(Refusal.BARRED)


async def barred_at(services: Services, table: Table) -> set[int]:
    people = (table.people[table.key_at(seat)] for seat in table.present)
    return await barred(services, table.guild_id, (person.user_id for person in people))


async def unseat_barred(services: Services, table: Table) -> list[int]:
    """For just before a deal. Gives the seats that they had."""
    if not (user_ids := await barred_at(services, table)):
        return []
    await _unseat(services, table, user_ids)
    return [seat for seat in table.present if seat in map(table.seat_of, user_ids)]


async def tell_unseated(services: Services, lobby: Table, seats: list[int]) -> None:
    """Where their hand would have come. Only someone who is timed out can still be reached."""
    publisher = services.publisher
    server = publisher.surroundings(lobby).server_name
    for user_id in (user for user in lobby.user_ids if lobby.seat_of(user) in seats):
        person = await services.people.find(user_id)  # The DM may be newer than the table's copy.
        if not (person and person.hands_by_dm and person.dm_channel_id):
            continue
        with use_language(services.languages.of_user(user_id, person.locale)):
            where = table_link(lobby, server)
            text = _(
                "You cannot play at {where} just now, so you no longer have a seat there.",
                where=where,
            )
        with suppress(*FAILURES):
            await publisher.sender.post(
                person.dm_channel_id, Page(text), Priority.LOBBY_DM, silent=True
            )


async def _unseat(services: Services, table: Table, user_ids: set[int]) -> None:
    await services.tables.change(
        table.id, lambda latest, moment: absence.unseat_barred(latest, moment, user_ids)
    )
