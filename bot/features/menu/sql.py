"""Which servers have had their welcome."""

from bot.storage.database import Session


async def claim_welcome(session: Session, guild_id: int, joined_at: float) -> bool:
    """True only the first time that it is asked about this joining."""
    claimed = await session.all(
        """
        INSERT INTO guilds (id, welcomed_for) VALUES (:id, :joined_at)
        ON CONFLICT DO UPDATE SET welcomed_for = :joined_at WHERE welcomed_for IS NOT :joined_at
        RETURNING 1
        """,
        {"id": guild_id, "joined_at": joined_at},
    )
    return bool(claimed)
