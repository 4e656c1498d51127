"""What people did lately, for limits that must outlast being forgotten."""

from dataclasses import dataclass

from bot.storage.database import Session


@dataclass(frozen=True, slots=True)
class Tally:
    """One kind of thing that is counted. Declaring it is enough: it needs no table and no sweep.

    `who` is a digest of a user id. `what` is any number, and a digest too if it means a person.
    Times are Unix time.
    """

    kind: str

    async def add(self, session: Session, who: int, what: int = 0, *, until: float) -> None:
        await session.run("INSERT INTO tallies VALUES (?, ?, ?, ?)", (self.kind, who, what, until))

    async def of(self, session: Session, who: int, now: float) -> list[int]:
        """The `what` of each entry that has not expired, oldest first."""
        rows = await session.all(
            "SELECT what FROM tallies WHERE kind = ? AND who = ? AND expires_at > ? ORDER BY rowid",
            (self.kind, who, now),
        )
        return [row[0] for row in rows]

    async def expiries(self, session: Session, who: int, now: float) -> list[float]:
        """When each entry that has not expired will, soonest first."""
        rows = await session.all(
            "SELECT expires_at FROM tallies WHERE kind = ? AND who = ? AND expires_at > ?",
            (self.kind, who, now),
        )
        return sorted(row[0] for row in rows)

    async def remove(self, session: Session, who: int, what: int = 0) -> None:
        await session.run(
            "DELETE FROM tallies WHERE kind = ? AND who = ? AND what = ?", (self.kind, who, what)
        )


async def drop_expired(session: Session, now: float) -> None:
    await session.run("DELETE FROM tallies WHERE expires_at <= ?", (now,))
