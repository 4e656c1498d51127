"""Recent invitations and wins over leavers, kept only to limit them."""

from collections.abc import Iterable

from bot.storage.database import Session


async def drop_invitations(session: Session, before: float) -> None:
    await session.run("DELETE FROM invitations WHERE sent_at <= ?", (before,))


async def pairs_invited(session: Session, sender: int) -> list[int]:
    rows = await session.all("SELECT pair FROM invitations WHERE sender = ?", (sender,))
    return [row[0] for row in rows]


async def add_invitation(session: Session, sender: int, pair: int, now: float) -> None:
    await session.run("INSERT INTO invitations VALUES (?, ?, ?)", (sender, pair, now))


async def remove_invitation(session: Session, sender: int, pair: int) -> None:
    await session.run("DELETE FROM invitations WHERE sender = ? AND pair = ?", (sender, pair))


async def leavers_beaten_since(
    session: Session, guild_id: int, winner: int, since: float
) -> list[int]:
    """One for each win."""
    rows = await session.all(
        "SELECT leaver FROM forfeit_wins WHERE winner = ? AND guild_id = ? AND won_at > ?",
        (winner, guild_id, since),
    )
    return [row[0] for row in rows]


async def add_forfeit_win(
    session: Session, guild_id: int, winner: int, leavers: Iterable[int], now: float
) -> None:
    rows = [(winner, guild_id, leaver, now) for leaver in leavers]
    await session.run_many("INSERT INTO forfeit_wins VALUES (?, ?, ?, ?)", rows)


async def drop_forfeit_wins(session: Session, before: float) -> None:
    await session.run("DELETE FROM forfeit_wins WHERE won_at <= ?", (before,))
