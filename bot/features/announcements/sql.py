"""Each server's announcement channel, and what has been posted there."""

from dataclasses import asdict

from bot.features.announcements.rules import Announcements
from bot.storage.database import Session, from_row
from bot.storage.kept import KeptData

KEPT = KeptData(
    drop_server=["DELETE FROM notes WHERE key LIKE 'bulletin leaderboard ' || :guild || ' %'"]
)


async def read_announcements(session: Session) -> dict[int, Announcements]:
    rows = await session.all("SELECT * FROM announcements")
    return {row["guild_id"]: from_row(Announcements, row) for row in rows}


async def write_announcements(session: Session, announcements: Announcements) -> None:
    await session.run("INSERT OR IGNORE INTO guilds (id) VALUES (?)", (announcements.guild_id,))
    await session.run(
        """
        INSERT OR REPLACE INTO announcements
        VALUES (:guild_id, :channel_id, :role_id, :choices, :podium_season, :pinged_at, :locale,
            :event_pinged_at, :admins_event_pinged_at, :measure)
        """,
        asdict(announcements),
    )
