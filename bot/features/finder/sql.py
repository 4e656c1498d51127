"""Searches, and whom to call to one."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from pydantic import TypeAdapter

from bot.features.finder.rules import Search
from bot.results.people import Person
from bot.storage.database import Session
from bot.storage.kept import THESE_PEOPLE, KeptData
from bot.storage.people import people_by_key

_SEARCH = TypeAdapter(Search)


async def save(session: Session, searches: Iterable[Search]) -> None:
    """Unless their people have been forgotten meanwhile."""
    await session.run_many(
        """
        INSERT OR REPLACE INTO searches
        SELECT id, ? FROM players WHERE id = ? AND user_id IS NOT NULL
        """,
        [(_SEARCH.dump_json(search).decode(), search.person.key) for search in searches],
    )


async def load(session: Session) -> list[Search]:
    rows = await session.all("SELECT player, facts FROM searches")
    people = await people_by_key(session, (key for key, _ in rows))
    searches = (replace(_SEARCH.validate_json(facts), person=people[key]) for key, facts in rows)
    return sorted(searches, key=lambda search: search.id)


async def delete_if_ended(session: Session, key: int) -> None:
    await session.run(
        "DELETE FROM searches WHERE player = ? AND json_extract(facts, '$.ended') IS NOT NULL",
        (key,),
    )


async def ended_at(session: Session, table_id: int) -> float | None:
    row = await session.one("SELECT ended_at FROM matches WHERE table_id = ?", (table_id,))
    return row[0] if row else None


async def wanting_calls(session: Session, preference: str, guild_id: int) -> list[Person]:
    """Those who chose it in that server, or who chose it and have played there."""
    rows = await session.all(
        """
        SELECT player FROM preferences WHERE name = :name AND guild_id = :guild
        UNION SELECT player FROM standings WHERE guild_id = :guild AND season = 0
            AND EXISTS (SELECT 1 FROM preferences WHERE player = standings.player AND name = :name)
        """,
        {"name": preference, "guild": guild_id},
    )
    return list((await people_by_key(session, (key for (key,) in rows))).values())


async def _export(session: Session, key: int) -> dict[str, Any]:
    row = await session.one("SELECT facts FROM searches WHERE player = ?", (key,))
    if row is None:
        return {"search": None}
    search = _SEARCH.validate_json(row[0])
    facts = {
        "server_id": search.guild_id and str(search.guild_id),
        "anywhere": search.anywhere,
        "until": search.until and datetime.fromtimestamp(round(search.until), UTC).isoformat(),
        "ready": search.ready,
        "ended": search.ended,
    }
    return {"search": facts}


KEPT = KeptData(
    export=_export,
    forget=[f"DELETE FROM searches WHERE player IN {THESE_PEOPLE}"],
    needs_person="id IN (SELECT player FROM searches)",
)
