"""How far each person has climbed, and in which servers."""

from typing import Any

from bot.storage.database import Session
from bot.storage.kept import THESE_PEOPLE, KeptData


async def read_cleared(session: Session, user_id: int, guild_id: int | None = None) -> int | None:
    """None for someone who has played no rung in that server or, given none, anywhere."""
    row = await session.one(
        """
        SELECT cleared FROM players JOIN ladder_progress ON player = id
        WHERE user_id = :user AND (:guild IS NULL OR EXISTS (
            SELECT 1 FROM ladder_servers WHERE player = players.id AND guild_id = :guild
        ))
        """,
        {"user": user_id, "guild": guild_id},
    )
    return row[0] if row else None


async def note_climber(session: Session, player: int, guild_id: int | None) -> int:
    """Gives how many rungs they have cleared."""
    await session.run("INSERT OR IGNORE INTO ladder_progress (player) VALUES (?)", (player,))
    if guild_id:
        await session.run("INSERT OR IGNORE INTO ladder_servers VALUES (?, ?)", (player, guild_id))
    (row,) = await session.all("SELECT cleared FROM ladder_progress WHERE player = ?", (player,))
    return int(row[0])


async def clear(session: Session, player: int, rung: int) -> None:
    await session.run(
        "UPDATE ladder_progress SET cleared = max(cleared, ?) WHERE player = ?", (rung, player)
    )


async def _export(session: Session, key: int) -> dict[str, Any]:
    row = await session.one("SELECT cleared FROM ladder_progress WHERE player = ?", (key,))
    servers = await session.all("SELECT guild_id FROM ladder_servers WHERE player = ?", (key,))
    server_ids = [str(guild_id) for (guild_id,) in servers]
    return {"ladder": {"rungs_cleared": row[0] if row else 0, "server_ids": server_ids}}


KEPT = KeptData(
    export=_export,
    forget=[f"DELETE FROM ladder_progress WHERE player IN {THESE_PEOPLE}"],
    drop_server=["DELETE FROM ladder_servers WHERE guild_id = :guild"],
    needs_person="EXISTS (SELECT 1 FROM ladder_progress WHERE player = players.id AND cleared)",
)
