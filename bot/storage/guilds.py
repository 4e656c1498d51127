"""Servers: their default house rules, their time zones, and whether the bot is still in them."""

import json
from collections.abc import Collection

from bot.storage.database import Session


async def read_defaults(session: Session, guild_id: int) -> str | None:
    row = await session.one("SELECT defaults FROM guilds WHERE id = ?", (guild_id,))
    return row["defaults"] if row else None


async def write_defaults(session: Session, guild_id: int, options_json: str) -> None:
    await session.run(
        """
        INSERT INTO guilds (id, defaults) VALUES (?, ?)
        ON CONFLICT DO UPDATE SET defaults = excluded.defaults
        """,
        (guild_id, options_json),
    )


async def read_zones(session: Session) -> dict[int, str]:
    return dict(map(tuple, await session.all("SELECT id, zone FROM guilds WHERE zone NOT NULL")))


async def write_zone(session: Session, guild_id: int, zone: str) -> None:
    await session.run(
        "INSERT INTO guilds (id, zone) VALUES (:id, :zone) ON CONFLICT DO UPDATE SET zone = :zone",
        {"id": guild_id, "zone": zone},
    )


async def mark_joined(session: Session, guild_id: int) -> None:
    await session.run(
        "INSERT INTO guilds (id) VALUES (?) ON CONFLICT DO UPDATE SET removed_at = NULL",
        (guild_id,),
    )


async def mark_removed(session: Session, guild_id: int, now: float) -> None:
    await session.run(
        """
        INSERT INTO guilds (id, removed_at) VALUES (:id, :now)
        ON CONFLICT DO UPDATE SET removed_at = coalesce(removed_at, :now)
        """,
        {"id": guild_id, "now": now},
    )


async def mark_present(session: Session, guild_ids: Collection[int], now: float) -> None:
    """The bot is in exactly these servers, so any other removed it while it was down."""
    values = {"ids": json.dumps(list(guild_ids)), "now": now}
    await session.run(
        """
        INSERT INTO guilds (id) SELECT value FROM json_each(:ids) WHERE true
        ON CONFLICT DO UPDATE SET removed_at = NULL WHERE removed_at IS NOT NULL
        """,
        values,
    )
    await session.run(
        """
        UPDATE guilds SET removed_at = :now
        WHERE removed_at IS NULL AND id NOT IN (SELECT value FROM json_each(:ids))
        """,
        values,
    )
