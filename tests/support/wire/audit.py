"""Sets what the players were shown against what the database holds. Each check lists faults."""

import shutil
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from bot.engine.moves import Entry
from bot.engine.views import public_view
from bot.storage.database import FILE_NAME, Database
from bot.storage.rounds import read_round
from bot.tables import store
from bot.text.board import piles_in_words
from bot.text.seats import roster
from bot.ui.screens.pictures import board_picture
from tests.support.wire.messages import digest


@dataclass(frozen=True)
class Stored:
    tables: dict
    """By id: each table that the parties have seen."""
    records: dict
    """By table id: the record of each of its rounds."""
    open_tables: int
    results: int
    miscounts: list

    def entries(self, table_id):
        """By position: every move of the table, with None for each deal after the first."""
        return [entry for record in self.records[table_id] for entry in (None, *record.moves)][1:]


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
    "a night that lacks a table's result, or has it too soon": """
        SELECT nights.id FROM nights, json_each(nights.facts, '$.games') AS game,
            json_each(game.value) AS seated
            JOIN tables ON tables.id = json_extract(seated.value, '$.table_id')
        WHERE (status = 'ended') != (json_extract(seated.value, '$.scores') IS NOT NULL)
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
            records = {id_: await _records(session, table) for id_, table in tables.items()}
    finally:
        await database.close()
    return Stored(tables, records, open_tables, results, miscounts)


async def _records(session, table):
    if not (table and table.current):
        return []
    earlier = [await read_round(session, table.id, n) for n in range(1, table.round_number)]
    return [*earlier, table.round.record]


async def read_wreck(data_dir, parties):
    """Read a copy, so that recovering from the crash is still left to the bot."""
    with tempfile.TemporaryDirectory() as folder:
        for name in (FILE_NAME, f"{FILE_NAME}-wal"):
            if (data_dir / name).exists():
                shutil.copy(data_dir / name, folder)
        return await read(Path(folder), parties)


def was_made(stored, press):
    table, at = stored.tables[press.offer.table_id], press.offer.position
    entry = Entry(table.seat_of(press.user.id), press.offer.move)
    return stored.entries(table.id)[at : at + 1] == [entry]


def describe(stored, press):
    """All that is known about a move that is missing, so that its cause can be found."""
    offer, interaction = press.offer, press.interaction
    table, at = stored.tables[offer.table_id], offer.position

    def after(when):
        return "never" if when is None else f"after {when - interaction.sent_at:.2f} s"

    nearby = list(enumerate(stored.entries(table.id)))[max(at - 3, 0) : at + 4]
    away = [number for number, seat in enumerate(table.seats) if seat.away]
    return "; ".join(
        (
            f"{offer.move} by seat {table.seat_of(press.user.id)} at position {at}",
            f"control {offer.control['custom_id']}, interaction {interaction.id}",
            f"acknowledged {after(interaction.acknowledged_at)}",
            f"redrawn {after(interaction.redrawn_at)}",
            f"replies {[reply.text for reply in interaction.replies]}",
            "stored " + ", ".join(f"{number}: {entry or 'a deal'}" for number, entry in nearby),
            f"timeouts, by round and entry, {list(table.timed_out)}",
            f"seats away {away}, closure {table.closure}",
        )
    )


def lost_moves(stored, parties):
    """Whatever a player saw happen that the database lacks. For tables that take turns."""
    faults = []
    for party in parties:
        for press in party.presses:
            if (offer := press.offer).is_move and press.confirmed and not was_made(stored, press):
                faults.append(f"table {offer.table_id} lacks {describe(stored, press)}")
        for table_id, position in party.furthest.items():
            if len(stored.entries(table_id)) < position:
                faults.append(f"table {table_id} is behind a hand that showed entry {position}")
        for player in party.players:
            tables = (stored.tables[table_id] for table_id in party.table_ids)
            seats = [t.id for t in tables if t.under_way and t.seat_of(player.user.id) is not None]
            if len(seats) > 1:
                faults.append(f"one person was dealt into the tables {seats} at once")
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
            boards = party.boards_shown(table_id)
            endings = len(party.endings.get(table_id, ()))
            if len(boards) != (party.watches_boards and not table.in_dms) or endings != bool(
                table.closure
            ):
                faults.append(f"table {table_id} has {len(boards)} boards and {endings} endings")
            elif boards and table.current and not _shows(boards[0], table):
                faults.append(f"the board of table {table_id} is behind")
            elif table.current and not table.closure and not _can_go_on(party, stored, table):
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


def _can_go_on(party, stored, table):
    if (turn := table.round.state.turn) is None:
        return True
    if table.person_at(turn) is None:
        return False  # A computer has yet to move.
    [moves] = [p.moves for p in party.players if p.user.id == table.person_at(turn).user_id]
    return bool(moves) and moves[0].position == len(stored.entries(table.id))
