"""Saving a calendar, and what is kept of it."""

import logging
from typing import Any

from pydantic import TypeAdapter, ValidationError

from bot.features.calendar.rules import Calendar
from bot.storage.database import Session
from bot.storage.kept import KeptData

log = logging.getLogger(__name__)
_FACTS = TypeAdapter(Calendar)


async def load(session: Session, guild_id: int | None = None) -> dict[int, Calendar]:
    """That server's, or all."""
    where, values = ("WHERE guild_id = ?", (guild_id,)) if guild_id else ("", ())
    rows = await session.all(f"SELECT guild_id, CAST(facts AS BLOB) FROM calendars {where}", values)
    calendars = {}
    for id_, facts in rows:
        try:
            calendars[id_] = _FACTS.validate_json(facts)
        except ValidationError:
            log.error("guild=%d has a calendar that cannot be read, and is left out", id_)
    return calendars


def save(session: Session, calendar: Calendar) -> None:
    facts = _FACTS.dump_json(calendar, exclude_defaults=True).decode()
    session.queue("INSERT OR IGNORE INTO guilds (id) VALUES (?)", (calendar.guild_id,))
    session.queue("INSERT OR REPLACE INTO calendars VALUES (?, ?)", (calendar.guild_id, facts))


async def servers(session: Session) -> set[int]:
    return {id_ for (id_,) in await session.all("SELECT guild_id FROM calendars")}


async def _export(session: Session, key: int) -> dict[str, Any]:
    rows = await session.all(
        """
        SELECT CAST(guild_id AS TEXT) AS server_id,
            CAST(json_extract(value, '$.role_id') AS TEXT) AS role_id
        FROM calendars, json_each(facts, '$.holders')
        WHERE json_valid(facts) AND json_extract(value, '$.player') = ?
        """,
        (key,),
    )
    return {"champion_roles": [dict(row) for row in rows]}


KEPT = KeptData(
    export=_export,
    drop_server=["DELETE FROM notes WHERE key LIKE 'bulletin puzzle ' || :guild || ' %'"],
)
