"""What each person last asked of `/kings solo`, where each game began, and what was shared."""

from typing import Any

from pydantic import TypeAdapter

from bot.features.solo.rules import SoloChoice
from bot.storage.database import Session
from bot.storage.kept import THESE_PEOPLE, KeptData

_CHOICE = TypeAdapter(SoloChoice)


async def read_choice(session: Session, player: int) -> SoloChoice | None:
    row = await session.one("SELECT solo_choice FROM players WHERE id = ?", (player,))
    return _CHOICE.validate_json(row[0]) if row and row[0] else None


async def write_choice(session: Session, player: int, choice: SoloChoice) -> None:
    stored = _CHOICE.dump_json(choice).decode()
    await session.run("UPDATE players SET solo_choice = ? WHERE id = ?", (stored, player))


async def read_channel(session: Session, table_id: int) -> int | None:
    row = await session.one("SELECT channel_id FROM solo_games WHERE table_id = ?", (table_id,))
    return row[0] if row else None


async def write_channel(session: Session, table_id: int, channel_id: int | None) -> None:
    await session.run(
        "INSERT INTO solo_games (table_id, channel_id) VALUES (?, ?)", (table_id, channel_id)
    )


async def set_shared(session: Session, table_id: int, *, shared: bool) -> bool:
    """Whether that changed anything."""
    changed = await session.all(
        """
        INSERT INTO solo_games (table_id, shared) VALUES (:id, :shared)
        ON CONFLICT DO UPDATE SET shared = :shared WHERE shared != :shared
        RETURNING 1
        """,
        {"id": table_id, "shared": shared},
    )
    return bool(changed)


async def _export(session: Session, key: int) -> dict[str, Any]:
    choice = await read_choice(session, key)
    row = await session.one("SELECT id FROM tables WHERE dm_player = ? AND status = 'open'", (key,))
    last = choice and _CHOICE.dump_python(choice, mode="json")
    return {"solo": {"last_choice": last, "table_in_hand": row and row[0]}}


KEPT = KeptData(
    export=_export, forget=[f"UPDATE players SET solo_choice = NULL WHERE id IN {THESE_PEOPLE}"]
)
