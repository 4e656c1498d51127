"""The preferences that features add: who has turned each on, and where."""

from typing import Any

from bot.results.people import Person
from bot.storage.database import Session
from bot.storage.kept import THESE_PEOPLE, KeptData
from bot.storage.people import people_by_key


async def turn_on(session: Session, key: int, name: str, guild_id: int | None) -> None:
    await session.run(
        "INSERT OR IGNORE INTO preferences VALUES (?, ?, ?)", (name, key, guild_id or 0)
    )
    if guild_id:  # So that the sweep hears of its going.
        await session.run("INSERT OR IGNORE INTO guilds (id) VALUES (?)", (guild_id,))


async def turn_off(session: Session, key: int, name: str) -> None:
    await session.run("DELETE FROM preferences WHERE player = ? AND name = ?", (key, name))


async def chosen_by(session: Session, key: int) -> set[str]:
    rows = await session.all("SELECT name FROM preferences WHERE player = ?", (key,))
    return {name for (name,) in rows}


async def who_chose(session: Session, name: str) -> list[Person]:
    rows = await session.all("SELECT DISTINCT player FROM preferences WHERE name = ?", (name,))
    return list((await people_by_key(session, (key for (key,) in rows))).values())


async def _export(session: Session, key: int) -> dict[str, Any]:
    rows = await session.all(
        """
        SELECT name, CAST(nullif(guild_id, 0) AS TEXT) AS server_id
        FROM preferences WHERE player = ?
        """,
        (key,),
    )
    return {"turned_on": [dict(row) for row in rows]}


KEPT = KeptData(
    export=_export,
    forget=[f"DELETE FROM preferences WHERE player IN {THESE_PEOPLE}"],
    drop_server=["UPDATE OR REPLACE preferences SET guild_id = 0 WHERE guild_id = :guild"],
    needs_person="EXISTS (SELECT 1 FROM preferences WHERE player = players.id)",
)
