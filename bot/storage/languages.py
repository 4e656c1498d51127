"""The languages that people and servers have chosen over Discord's own setting."""

from bot.storage.database import Session


async def read_languages(session: Session) -> tuple[dict[int, str], dict[int, str]]:
    """By user id, and by server id."""
    users = await session.all("SELECT user_id, language FROM players WHERE language IS NOT NULL")
    guilds = await session.all("SELECT id, language FROM guilds WHERE language IS NOT NULL")
    return dict(map(tuple, users)), dict(map(tuple, guilds))


async def set_server_language(session: Session, guild_id: int, code: str | None) -> None:
    await session.run(
        """
        INSERT INTO guilds (id, language) VALUES (?, ?)
        ON CONFLICT DO UPDATE SET language = excluded.language
        """,
        (guild_id, code),
    )
