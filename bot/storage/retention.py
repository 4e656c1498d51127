"""Delete what has been kept for as long as docs/privacy.md allows."""

from bot.storage.database import Database

KEPT_DAYS = 30
_BATCH = 20


async def sweep(database: Database, now: float) -> None:
    """Safe to stop at any point, and each transaction is small, so moves go in between."""
    cutoff = now - KEPT_DAYS * 24 * 3600
    await _until_done(
        database,
        """
        DELETE FROM tables WHERE id IN (
            SELECT id FROM tables WHERE status != 'open' AND NOT has_result AND saved_at <= :cutoff
            LIMIT :batch
        ) RETURNING 1
        """,
        cutoff=cutoff,
    )


async def _until_done(database: Database, sql: str, **values: float) -> None:
    while True:
        async with database.transaction() as session:
            if not await session.all(sql, {"batch": _BATCH, **values}):
                return
