"""People: the one place where a Discord id or a name is kept."""

import json
from collections.abc import Iterable
from dataclasses import asdict

from bot.results.people import Person
from bot.storage.database import Row, Session, from_row


async def find_person(session: Session, user_id: int) -> Person | None:
    row = await session.one("SELECT * FROM players WHERE user_id = ?", (user_id,))
    return _person(row) if row else None


async def people_by_key(session: Session, keys: Iterable[int]) -> dict[int, Person]:
    rows = await session.all(
        "SELECT * FROM players WHERE id IN (SELECT value FROM json_each(?))",
        (json.dumps(list(keys)),),
    )
    return {row["id"]: _person(row) for row in rows}


async def keep_person(session: Session, user_id: int) -> Person | None:
    """Find a person, and stop the sweep from forgetting them as unused."""
    await session.run("UPDATE players SET unused_since = NULL WHERE user_id = ?", (user_id,))
    return await find_person(session, user_id)


async def reserve_key(session: Session) -> int:
    """A key that nobody else will be given. No row has it until `save_person`."""
    ((key,),) = await session.all("INSERT INTO players DEFAULT VALUES RETURNING id")
    await session.run("DELETE FROM players WHERE id = ?", (key,))
    return int(key)


async def save_person(session: Session, person: Person, *, only_if_new: bool = False) -> None:
    """Write a person's names and settings, unless they have been forgotten since."""
    nicknames = json.dumps(person.nicknames, ensure_ascii=False)
    await session.run(
        """
        INSERT INTO players (
            id, user_id, username, name, nicknames, locale, hands_by_dm, pictures, invitations,
            language, auto_draw, auto_draw_offered
        ) VALUES (
            :key, :user_id, :username, :name, :nicknames, :locale, :hands_by_dm, :pictures,
            :invitations, :language, :auto_draw, :auto_draw_offered
        ) ON CONFLICT (id) DO UPDATE SET username = :username, name = :name, nicknames = :nicknames,
            locale = :locale, hands_by_dm = :hands_by_dm, pictures = :pictures,
            invitations = :invitations, language = :language, auto_draw = :auto_draw,
            auto_draw_offered = :auto_draw_offered
        WHERE user_id IS NOT NULL AND NOT :only_if_new
        """,
        asdict(person) | {"nicknames": nicknames, "only_if_new": only_if_new},
    )
    # So that a nickname expires even in a server that added only the commands.
    await session.run_many(
        "INSERT OR IGNORE INTO guilds (id) VALUES (?)", [(guild,) for guild in person.nicknames]
    )


async def set_dm_channel(session: Session, key: int, channel_id: int | None) -> None:
    await session.run(
        "UPDATE players SET dm_channel_id = ? WHERE id = ? AND user_id IS NOT NULL",
        (channel_id, key),
    )


def _person(row: Row) -> Person:
    return from_row(Person, row, key=row["id"], nicknames=json.loads(row["nicknames"]))
