"""Sets what the players were shown against what the database holds. Each check lists faults."""

import shutil
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from bot.engine.moves import Entry
from bot.engine.views import public_view
from bot.storage.database import FILE_NAME, Database
from bot.tables import store
from bot.text.board import piles_in_words
from bot.text.seats import roster
from bot.ui.screens.pictures import board_picture
from tests.support.wire.messages import digest


@dataclass(frozen=True)
class Stored:
    tables: dict
    """By id: each table that the parties have seen."""
    open_tables: int
    results: int
    miscounts: list


_MISCOUNTS = {
    "a finished table without exactly one result": """
        SELECT id FROM tables
        WHERE (status = 'ended') != (SELECT count(*) FROM matches WHERE table_id = tables.id)
    """,
    "a player whose standing is not the sum of their results": """
        SELECT player FROM results WHERE player IS NOT NULL GROUP BY player
        HAVING (count(*), sum(won)) IS NOT
            (SELECT games, wins FROM standings WHERE player = results.player AND season = 0)
    """,
    "a player whose rating counts other games than they played": """
        SELECT player FROM ratings WHERE games !=
            (SELECT count(rating_after) FROM results WHERE player = ratings.player)
    """,
    "a table that was set aside": "SELECT id FROM tables WHERE status = 'set aside'",
    "damage": "SELECT * FROM pragma_quick_check WHERE quick_check != 'ok'",
}


async def read(data_dir, parties):
    database = Database(data_dir / FILE_NAME)
    await database.connect()
    try:
        async with database.snapshot() as session:
            ids = {id_ for party in parties for id_ in party.table_ids}
            [(open_tables, results)] = await session.all(
                "SELECT sum(status = 'open'), (SELECT count(*) FROM matches) FROM tables"
            )
            miscounts = [
                f"{fault}: {row[0]}"
                for fault, query in _MISCOUNTS.items()
                for row in await session.all(query)
            ]
            tables = {id_: await store.load(session, id_) for id_ in ids}
    finally:
        await database.close()
    return Stored(tables, open_tables, results, miscounts)


async def read_wreck(data_dir, parties):
    """Read a copy, so that recovering from the crash is still left to the bot."""
    with tempfile.TemporaryDirectory() as folder:
        for name in (FILE_NAME, f"{FILE_NAME}-wal"):
            if (data_dir / name).exists():
                shutil.copy(data_dir / name, folder)
        return await read(Path(folder), parties)


def was_made(stored, press):
    table, at = stored.tables[press.offer.table_id], press.offer.position
    return table.round.moves[at : at + 1] == (
        Entry(table.seat_of(press.user.id), press.offer.move),
    )


def describe(stored, offer):
    late = (1, offer.position) in stored.tables[offer.table_id].timed_out
    return f"{offer.move} as entry {offer.position}" + (
        ", where the turn timed out" if late else ""
    )


def lost_moves(stored, parties):
    """Whatever a player saw happen that the database lacks. For tables that take turns."""
    faults = []
    for party in parties:
        for press in party.presses:
            if (offer := press.offer).is_move and press.confirmed and not was_made(stored, press):
                faults.append(f"table {offer.table_id} lacks {describe(stored, offer)}")
        for table_id, position in party.furthest.items():
            if len(stored.tables[table_id].round.moves) < position:
                faults.append(f"table {table_id} is behind a hand that showed entry {position}")
        for table_id in party.endings:
            if not stored.tables[table_id].closure:
                faults.append(f"table {table_id} is open, though its end was announced")
    return faults


def wrong_screens(stored, parties):
    """Each table has one ending or a hand to play from, and in a channel one true board."""
    faults = []
    for party in parties:
        for table_id in party.table_ids:
            if not (table := stored.tables.get(table_id)):
                faults.append(f"table {table_id} was not in the database when it was read")
                continue
            boards = [m for m in party.boards.get(table_id, ()) if m.id in party.channel.messages]
            endings = len(party.endings.get(table_id, ()))
            if len(boards) != (not table.in_dms) or endings != bool(table.closure):
                faults.append(f"table {table_id} has {len(boards)} boards and {endings} endings")
            elif boards and table.current and not _shows(boards[0], table):
                faults.append(f"the board of table {table_id} is behind")
            elif table.current and not table.closure and not _can_go_on(party, table):
                faults.append(f"table {table_id} waits for someone who has nothing to press")
    return faults


def _shows(board, table):
    view = public_view(table.round)
    view = replace(view, turn=None) if table.closure else view
    if not board.embeds:  # As seeded: the bot has had no cause to touch it.
        players = roster(table, view.hand_sizes, view.turn)
        return piles_in_words(view) in board.text and players in board.text
    drawn = digest(board_picture(table, view).draw())
    return [picture["digest"] for picture in board.attachments] == [drawn]


def _can_go_on(party, table):
    if (turn := table.round.state.turn) is None:
        return True
    if table.person_at(turn) is None:
        return False  # A computer has yet to move.
    [moves] = [p.moves for p in party.players if p.user.id == table.person_at(turn).user_id]
    return bool(moves) and moves[0].position == len(table.round.moves)
