"""Rows for tables, and for the messages that show them."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from bot.storage.database import Session


class TableRow(NamedTuple):
    id: int
    facts: str


async def add_table(
    session: Session,
    guild_id: int,
    channel_id: int | None,
    now: float,
    dm_player: int | None = None,
) -> int:
    """`dm_player` is the key of the one person at a table with no clock."""
    (row,) = await session.all(
        """
        INSERT INTO tables (guild_id, channel_id, dm_player, status, facts, saved_at)
        VALUES (?, ?, ?, 'open', '{}', ?) RETURNING id
        """,
        (guild_id, channel_id, dm_player, now),
    )
    await session.run("INSERT INTO displays (table_id) VALUES (?)", (row["id"],))
    return int(row["id"])


async def update_table(session: Session, table_id: int, facts: str, now: float) -> None:
    session.queue("UPDATE tables SET facts = ?, saved_at = ? WHERE id = ?", (facts, now, table_id))


async def move_table(session: Session, table_id: int, channel_id: int | None) -> None:
    await session.run("UPDATE tables SET channel_id = ? WHERE id = ?", (channel_id, table_id))


async def end_table(session: Session, table_id: int) -> None:
    await session.run("UPDATE tables SET status = 'ended' WHERE id = ?", (table_id,))


async def was_rematched(session: Session, table_id: int) -> bool:
    return bool(await session.one("SELECT 1 FROM tables WHERE id = ? AND rematched", (table_id,)))


async def mark_rematched(session: Session, table_id: int) -> None:
    await session.run("UPDATE tables SET rematched = 1 WHERE id = ?", (table_id,))


async def set_aside(session: Session, table_id: int) -> None:
    """Free the table's channel, keeping its rows for whoever looks into it."""
    await session.run("UPDATE tables SET status = 'set aside' WHERE id = ?", (table_id,))
    await drop_displays(session, [table_id])


async def read_table(session: Session, table_id: int) -> TableRow | None:
    rows = await _read_where(session, "id = ? AND status != 'set aside'", table_id)
    return rows[0] if rows else None


async def read_unfinished(session: Session, since: float) -> list[TableRow]:
    """Open tables but for old ones with no clock, and those whose ending has yet to be posted."""
    return await _read_where(
        session,
        """
        id IN (
            SELECT id FROM tables WHERE status = 'open' AND dm_player IS NULL
            UNION SELECT id FROM tables WHERE status = 'open' AND saved_at > ?
            UNION SELECT table_id FROM displays
            WHERE table_id NOT IN (SELECT id FROM tables WHERE status = 'open')
        )
        """,
        since,
    )


async def open_unclocked(session: Session, saved_before: float) -> dict[int, int]:
    """The open tables with no clock, by their players' user ids."""
    rows = await session.all(
        """
        SELECT user_id, tables.id FROM tables JOIN players ON players.id = dm_player
        WHERE status = 'open' AND saved_at <= ? AND user_id IS NOT NULL
        """,
        (saved_before,),
    )
    return dict(map(tuple, rows))


async def read_open(session: Session, table_id: int) -> list[TableRow]:
    return await _read_where(session, "id = ? AND status = 'open'", table_id)


async def _read_where(session: Session, condition: str, value: float) -> list[TableRow]:
    query = f"SELECT id, CAST(facts AS BLOB) FROM tables WHERE {condition}"
    rows = await session.all(query, (value,))
    return [TableRow(row[0], row[1].decode(errors="replace")) for row in rows]


async def last_saved_at(session: Session) -> float | None:
    (row,) = await session.all("SELECT max(saved_at) FROM tables WHERE status = 'open'")
    return row[0] if isinstance(row[0], float) else None


async def read_displays(session: Session, table_ids: Iterable[int]) -> dict[int, str]:
    rows = await session.all(
        """
        SELECT table_id, CAST(state AS BLOB) FROM displays
        WHERE table_id IN (SELECT value FROM json_each(?))
        """,
        (json.dumps(list(table_ids)),),
    )
    return {row[0]: row[1].decode(errors="replace") for row in rows}


async def write_displays(session: Session, states: Iterable[tuple[int, str]]) -> None:
    for table_id, state in states:
        session.queue("UPDATE displays SET state = ? WHERE table_id = ?", (state, table_id))


async def drop_displays(session: Session, table_ids: Iterable[int]) -> None:
    await session.run_many("DELETE FROM displays WHERE table_id = ?", [(t,) for t in table_ids])
