"""People: the one place where a Discord id or a name is kept."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from bot.storage.database import Row, Session


@dataclass(frozen=True, slots=True)
class Person:
    key: int
    user_id: int | None
    """None once the person has been forgotten."""
    name: str
    nicknames: Mapping[int, str] = field(default_factory=dict)
    dm_channel_id: int | None = field(default=None, compare=False)
    hands_by_dm: bool = True
    pictures: bool = True

    def name_in(self, guild_id: int) -> str:
        return self.nicknames.get(guild_id, self.name)


async def find_person(session: Session, user_id: int) -> Person | None:
    row = await session.one("SELECT * FROM players WHERE user_id = ?", (user_id,))
    return _person(row) if row else None


async def people_by_key(session: Session, keys: Iterable[int]) -> dict[int, Person]:
    rows = await session.all(
        "SELECT * FROM players WHERE id IN (SELECT value FROM json_each(?))",
        (json.dumps(list(keys)),),
    )
    return {row["id"]: _person(row) for row in rows}


async def meet(
    session: Session, user_id: int, name: str, guild_id: int | None, nickname: str | None
) -> Person:
    """Add a person, or bring their names up to date."""
    patch = json.dumps({} if guild_id is None else {guild_id: nickname})
    (row,) = await session.all(
        """
        INSERT INTO players (user_id, name, nicknames)
        VALUES (:user_id, :name, json_patch('{}', :patch))
        ON CONFLICT (user_id) DO UPDATE SET name = :name, nicknames = json_patch(nicknames, :patch)
        RETURNING *
        """,
        {"user_id": user_id, "name": name, "patch": patch},
    )
    return _person(row)


async def set_dm_channel(session: Session, key: int, channel_id: int | None) -> None:
    await session.run(
        "UPDATE players SET dm_channel_id = ? WHERE id = ? AND user_id IS NOT NULL",
        (channel_id, key),
    )


async def set_preferences(session: Session, key: int, *, hands_by_dm: bool, pictures: bool) -> None:
    await session.run(
        "UPDATE players SET hands_by_dm = ?, pictures = ? WHERE id = ?",
        (hands_by_dm, pictures, key),
    )


def _person(row: Row) -> Person:
    return Person(
        key=row["id"],
        user_id=row["user_id"],
        name=row["name"],
        nicknames={int(guild): name for guild, name in json.loads(row["nicknames"]).items()},
        dm_channel_id=row["dm_channel_id"],
        hands_by_dm=bool(row["hands_by_dm"]),
        pictures=bool(row["pictures"]),
    )
