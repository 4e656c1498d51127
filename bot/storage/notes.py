"""Single values that outlive the process."""

from bot.storage.database import Session


async def read_note(session: Session, key: str) -> str | None:
    row = await session.one("SELECT value FROM notes WHERE key = ?", (key,))
    return row["value"] if row else None


async def write_note(session: Session, key: str, value: str) -> None:
    await session.run("INSERT OR REPLACE INTO notes (key, value) VALUES (?, ?)", (key, value))
