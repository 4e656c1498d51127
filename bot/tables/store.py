"""Saving each change to a table, and reading tables back."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import fields, replace
from functools import partial

from pydantic import TypeAdapter

from bot.engine.legality import IllegalMove
from bot.engine.rounds import replay
from bot.storage import rounds
from bot.storage import tables as rows
from bot.storage.database import Database, Session, StorageError
from bot.storage.people import people_by_key, save_person
from bot.tables.clock import TableClock
from bot.tables.consent import with_consents
from bot.tables.model import Phase, Table, TableFacts

log = logging.getLogger(__name__)
OpenHook = Callable[[Session, Table], Awaitable[None]]
CloseHook = Callable[[Session, Table], Awaitable[Table]]
"""Acts on a table that has just closed, and may add to it. If it fails, so does the move."""
_FACTS = TypeAdapter(TableFacts)


async def save(
    database: Database,
    clock: TableClock,
    old: Table | None,
    new: Table,
    on_close: Sequence[CloseHook] = (),
    on_open: OpenHook | None = None,
) -> Table:
    """Commit what differs. A new table (`old` is None) is given its id."""
    # Only these steps read or give out ids. Nearly every move has none, and shares its commit.
    steps: list[CloseHook] = []
    if newcomers := new.people.keys() - (old.people.keys() if old else set()):
        steps.append(partial(_add_people, newcomers))
    if old is None:
        steps.append(partial(_add_row, clock.now(), on_open))
    if new.phase == Phase.CLOSED:
        steps += [_end_row, *on_close]
    async with database.transaction() if steps else database.shared_transaction() as session:
        for step in steps:
            new = await step(session, new)
        if old and new.place != old.place:
            await rows.move_table(session, new.id, new.channel_id)
        if new.current and not (old and old.current is new.current):
            await _save_round(session, old, new)
        new = replace(new, version=new.version + 1)
        await rows.update_table(session, new.id, _FACTS.dump_json(new).decode(), clock.now())
    return new


async def _add_people(keys: set[int], session: Session, table: Table) -> Table:
    for key in keys:
        await save_person(session, table.people[key], only_if_new=True)
    return table


async def _add_row(now: float, hook: OpenHook | None, session: Session, table: Table) -> Table:
    waits_for = None if table.format.clocked else table.key_at(table.present[0])
    table_id = await rows.add_table(session, table.scope.key, table.channel_id, now, waits_for)
    table = replace(table, id=table_id)
    if hook:
        await hook(session, table)
    return table


async def _end_row(session: Session, table: Table) -> Table:
    await rows.end_table(session, table.id)
    return table


async def load(session: Session, table_id: int) -> Table | None:
    row = await rows.read_table(session, table_id)
    return await _rebuild(session, row) if row else None


async def load_unfinished(database: Database, since: float) -> list[Table]:
    """Every table that needs attention. Of those with no clock, the ones saved `since` then."""
    return await _load_or_set_aside(database, partial(rows.read_unfinished, since=since))


async def load_open(database: Database, table_id: int) -> Table | None:
    tables = await _load_or_set_aside(database, partial(rows.read_open, table_id=table_id))
    return next(iter(tables), None)


async def _load_or_set_aside(
    database: Database, query: Callable[[Session], Awaitable[list[rows.TableRow]]]
) -> list[Table]:
    tables, unreadable = [], []
    async with database.snapshot() as session:
        for row in await query(session):
            try:
                tables.append(await _rebuild(session, row))
            except Exception as error:
                # Other errors may quote the deck, so only their kind is logged.
                cause = repr(error) if isinstance(error, IllegalMove) else type(error).__name__
                log.error("table=%d cannot be read (%s) and is set aside", row.id, cause)
                unreadable.append(row.id)
    for table_id in unreadable:
        try:
            await database.write(rows.set_aside, table_id)
        except StorageError as error:
            log.error("table=%d could not be marked as set aside: %s", table_id, error)
    return tables


async def _save_round(session: Session, old: Table | None, new: Table) -> None:
    moves, number = new.round.moves, new.round_number
    if old and old.round_number == number:
        saved = len(old.round.moves)
    else:
        saved = 0
        await rounds.add_round(session, new.id, number, new.round.opening)
    if len(moves) < saved:
        await rounds.drop_moves(session, new.id, number, len(moves))
    elif len(moves) > saved:
        await rounds.add_moves(session, new.id, number, saved, moves[saved:])
    if new.round.state.result:
        await rounds.finish_round(session, new.id, number)


async def _rebuild(session: Session, row: rows.TableRow) -> Table:
    facts = _FACTS.validate_json(row.facts)
    keys = facts.named
    people = await people_by_key(session, keys)
    if facts.id != row.id or keys != people.keys():
        raise LookupError("the table's row and its facts disagree")
    table = replace(Table(**{f.name: getattr(facts, f.name) for f in fields(facts)}), people=people)
    if not table.round_number:
        return with_consents(table)
    record = await rounds.read_round(session, table.id, table.round_number, unfinished_too=True)
    if record is None or record.players != len(table.seats):
        raise LookupError("the round is missing")
    return replace(table, current=replay(record))
