"""Delete what has been kept for as long as docs/players/privacy.md allows."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from bot.storage.database import Database
from bot.storage.forgetting import ask_for_scrub, forget, scrub
from bot.storage.kept import THESE_PEOPLE, KeptData
from bot.storage.own_records import delete_own_records, stale_own_records

KEPT_DAYS = 30
OWN_RECORD_DAYS = 365
_TABLES_AT_ONCE, _ROWS_AT_ONCE = 10, 500
_LISTED = f"id IN {THESE_PEOPLE}"
_UNUSED_TABLE = "status != 'open' AND NOT has_result"
_STILL_REMOVED = "EXISTS (SELECT 1 FROM guilds WHERE id = :guild AND removed_at <= :cutoff)"
_EXPIRE_TABLES = (
    f"""
    UPDATE tables SET unused_since = :now WHERE id IN (
        SELECT id FROM tables WHERE {_UNUSED_TABLE} AND unused_since IS NULL LIMIT {_ROWS_AT_ONCE}
    )
    """,
    f"""
    DELETE FROM tables WHERE id IN (
        SELECT id FROM tables WHERE {_UNUSED_TABLE} AND unused_since <= :cutoff
        LIMIT {_TABLES_AT_ONCE}
    )
    """,
)
_DROP_SERVER = [
    f"""
    DELETE FROM {table}
    WHERE ({key}) IN (SELECT {key} FROM {table} WHERE guild_id = :guild LIMIT {batch})
    """
    for table, key, batch in (
        ("ratings", "guild_id, season, player", _ROWS_AT_ONCE),
        ("standings", "guild_id, season, opponents, player", _ROWS_AT_ONCE),
        ("penalties", "guild_id, season, opponents, player, scoring", _ROWS_AT_ONCE),
        ("tables", "id", _TABLES_AT_ONCE),
        ("season_ends", "guild_id, season", _ROWS_AT_ONCE),
    )
]


async def sweep(database: Database, now: float, kept: Sequence[KeptData] = ()) -> None:
    """Safe to stop at any point. Each transaction is small, so moves go in between."""
    cutoff = now - KEPT_DAYS * 24 * 3600
    async with database.snapshot() as session:
        removed = await session.all("SELECT id FROM guilds WHERE removed_at <= ?", (cutoff,))
    for (guild_id,) in removed:
        await _drop_guild(database, {"guild": guild_id, "cutoff": cutoff}, kept)
    for statement in (*_EXPIRE_TABLES, *(sql for part in kept for sql in part.expire)):
        await _until_done(database, statement, {"now": now, "cutoff": cutoff})
    await _drop_own_records(database, now - OWN_RECORD_DAYS * 24 * 3600)
    await _forget_unused_people(database, now, cutoff, kept)
    await scrub(database)


async def _drop_guild(database: Database, values: dict[str, Any], kept: Sequence[KeptData]) -> None:
    """Every step asks again whether the server is gone, as it may invite the bot back meanwhile."""
    async with database.snapshot() as session:
        by_dm = "guild_id = :guild AND status = 'open' AND channel_id IS NULL"
        if await session.one(f"SELECT 1 FROM tables WHERE {by_dm}", values):
            return  # A game that began there goes on by DM, and its result would be left behind.
    for statement in (*_DROP_SERVER, *(sql for part in kept for sql in part.drop_server)):
        await _until_done(database, f"{statement} AND {_STILL_REMOVED}", values)
    values = values | {"path": f'$."{values["guild"]}"'}
    async with database.snapshot() as session:
        named = await session.all(
            "SELECT id FROM players WHERE json_type(nicknames, :path) IS NOT NULL", values
        )
    for keys in _batches([key for (key,) in named]):
        async with database.transaction() as session:
            await session.run(
                f"""
                UPDATE players SET nicknames = json_remove(nicknames, :path)
                WHERE {_LISTED} AND {_STILL_REMOVED}
                """,
                values | {"keys": keys},
            )
            await ask_for_scrub(session)
    async with database.transaction() as session:
        await session.run(f"DELETE FROM guilds WHERE id = :guild AND {_STILL_REMOVED}", values)


async def _drop_own_records(database: Database, cutoff: float) -> None:
    stale = await database.read(stale_own_records, cutoff)
    for key in stale:
        await database.write(delete_own_records, [key], cutoff)


async def _forget_unused_people(
    database: Database, now: float, cutoff: float, kept: Sequence[KeptData]
) -> None:
    needed = " OR ".join(("false", *(part.needs_person for part in kept)))
    async with database.snapshot() as session:
        unused = await session.all(
            f"""
            SELECT id FROM players
            WHERE user_id IS NOT NULL AND (unused_since IS NULL OR unused_since <= ?)
                AND invitations -- A refusal of them is kept until they ask to be forgotten.
                AND NOT EXISTS (SELECT 1 FROM results WHERE player = players.id)
                AND id NOT IN (SELECT admin FROM voids UNION SELECT admin FROM exclusions)
                AND NOT ({needed})
                AND id NOT IN (
                    SELECT seat.atom FROM tables, json_tree(facts, '$.seats') AS seat
                    WHERE status = 'open' AND json_valid(facts)
                        AND seat.key = 'player' AND seat.atom IS NOT NULL
                )
            """,
            (cutoff,),
        )
    for keys in _batches([key for (key,) in unused]):
        values = {"keys": keys, "now": now, "cutoff": cutoff}
        async with database.transaction() as session:
            await session.run(
                f"UPDATE players SET unused_since = :now WHERE {_LISTED} AND unused_since IS NULL",
                values,
            )
            overdue = await session.all(
                f"SELECT id FROM players WHERE {_LISTED} AND unused_since <= :cutoff", values
            )
            if overdue:
                await forget(session, [key for (key,) in overdue], kept)


async def _until_done(database: Database, sql: str, values: dict[str, Any]) -> None:
    while True:
        async with database.transaction() as session:
            if not await session.all(f"{sql} RETURNING 1", values):
                return


def _batches(keys: Sequence[int]) -> Iterator[str]:
    for start in range(0, len(keys), _ROWS_AT_ONCE):
        yield json.dumps(keys[start : start + _ROWS_AT_ONCE])
