"""Do the standings stay cheap, and out of the way of moves, with a million matches stored?

python -m benchmarks.standings [--matches 1000000] [--folder DIR] [--admin-only]
"""

import asyncio
import copy
import itertools
import random
import sqlite3
import statistics
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from bot.engine.moves import Entry
from bot.engine.rules import Rules
from bot.engine.views import seat_view
from bot.league.corrections import Corrections
from bot.league.exports import Exports
from bot.league.history import History
from bot.league.recording import record_match, record_result
from bot.league.rerating import Rerater
from bot.league.standings import Standings
from bot.players import easy
from bot.results.outcomes import MatchOutcome, Opponents, SeatOutcome
from bot.results.people import Person
from bot.results.scope import Scope
from bot.results.standings import Measure
from bot.storage.database import FILE_NAME, Database, Session
from bot.storage.forgetting import forget, scrub
from bot.storage.history import read_season
from bot.storage.opening import open_database
from bot.storage.people import people_by_key, reserve_key, save_person
from bot.storage.ratings import read_skills
from bot.storage.retention import sweep
from bot.storage.tables import add_table, drop_displays, end_table
from bot.tables import lobby
from bot.tables.clock import TableClock
from bot.tables.lobby import new_table
from bot.tables.match import apply_entry
from bot.tables.model import Moment, Table
from bot.tables.options import Options
from bot.tables.places import InChannel
from bot.tables.registry import Tables
from bot.tables.seating import Seating
from bot.text.league.spreadsheets import RESULTS, Cells, Spreadsheet
from tests.support.league import rate_afresh

SMALL, BIG, TYPICAL = 1, 2, 3
SMALL_MATCHES, TYPICAL_MATCHES = 200, 1000
MOVES_A_SECOND, MOVES_A_SPELL, SPELLS = 30, 100, 6
Query = Callable[[Database], Awaitable[None]]


class Filler(Session):
    """The bot's own statements without a thread between, which fills a database far sooner."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        connection.row_factory = sqlite3.Row

    async def all(self, sql: str, parameters: Any = ()) -> list[sqlite3.Row]:
        return self.connection.execute(sql, parameters).fetchall()

    async def run_many(self, sql: str, rows: Iterable[Any]) -> None:
        self.connection.executemany(sql, rows)


async def add_server(session: Session, guild: int, people: int, matches: int) -> list[int]:
    """Rated matches of two to four. The nth keenest person plays 1/n as often as the keenest."""
    rng = random.Random(guild)
    keys = [await reserve_key(session) for _ in range(people)]
    for number, key in enumerate(keys):
        await save_person(session, Person(key, guild * 10**6 + number, "Name"))
    keenness = list(itertools.accumulate(1 / n for n in range(1, people + 1)))
    for _ in range(matches):
        size, players = rng.choice((2, 2, 3, 4)), []
        while len(players) < size:
            players = list(dict.fromkeys([*players, *rng.choices(keys, cum_weights=keenness)]))
        rng.shuffle(players)
        seats = tuple(
            SeatOutcome(key, None, n, n + 1, n == 0, n * rng.randint(1, 20), False, True, 4)
            for n, key in enumerate(players)
        )
        table_id = await add_table(session, guild, 0, 0.0)
        await end_table(session, table_id)
        await drop_displays(session, [table_id])
        await record_match(
            session,
            MatchOutcome(table_id, Scope(guild), time.time(), Rules(), 0, 1, True, True, seats),
        )
    return keys


def copy_server(connection: sqlite3.Connection, guild: int, copies: int) -> None:
    """Repeat a server under new ids, as rating every match afresh would take many minutes."""
    steps = dict.fromkeys(("id", "table_id", "match_id", "player"), 10**6)
    steps |= {"guild_id": 1, "user_id": 10**9}
    for table in ("players", "tables", "matches", "results", "standings", "penalties", "ratings"):
        owner = "user_id / 1000000" if table == "players" else "guild_id"
        connection.execute(
            f"CREATE TEMP TABLE one AS SELECT * FROM {table} WHERE {owner} = {guild}"
        )
        names = [column["name"] for column in connection.execute(f"PRAGMA table_info({table})")]
        shifted = ", ".join(f"{n} + :copy * {steps[n]}" if n in steps else n for n in names)
        connection.executemany(
            f"INSERT INTO {table} SELECT {shifted} FROM one",
            [{"copy": number} for number in range(1, copies + 1)],
        )
        connection.execute("DROP TABLE one")


async def fill(folder: Path, matches: int, others: bool = True) -> tuple[Database, list[int]]:
    """The small server alone or, with `matches`, among the rest; and the big one's people."""
    await (await open_database(folder)).close()
    keys = []
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection, connection:
        session = Filler(connection)
        await add_server(session, SMALL, 20, SMALL_MATCHES)
        if matches:
            keys = await add_server(session, BIG, matches // 200, matches // 10)
        if matches and others:
            await add_server(session, TYPICAL, 50, TYPICAL_MATCHES)
            copy_server(connection, TYPICAL, matches * 9 // 10 // TYPICAL_MATCHES - 1)
        tables = ("matches", "results", "players")
        counts = [connection.execute(f"SELECT count(*) FROM {table}") for table in tables]
        click.echo(
            "{}: {:,} matches, {:,} seats, {:,} people".format(
                folder.name, *(next(c)[0] for c in counts)
            )
        )
    return await open_database(folder), keys


def leaderboard(guild: int, by: Measure) -> Query:
    async def query(database: Database) -> None:
        found = await Standings(database).leaderboard(
            guild, guild * 10**6, by=by, season=None, opponents=Opponents.PEOPLE, scoring=None
        )
        assert len(found.ranking.rows) == 10 and found.ranking.own

    return query


def heaviest_queries(keenest: int) -> dict[str, Query]:
    async def stats(database: Database) -> None:
        found = await Standings(database).stats(Scope(BIG), BIG * 10**6, BIG * 10**6 + 1)
        assert found.rating and found.against_viewer

    async def history(page: int, database: Database) -> None:
        tables = Tables(database, TableClock(time.time))
        assert await History(database, tables).page(Scope(BIG), keenest, page)

    return {f"leaderboard by {by}": leaderboard(BIG, by) for by in Measure} | {
        "stats of the two keenest": stats,
        "history, first page": partial(history, 0),
        "history, last page": partial(history, 10**6),
    }


def reading_where_it_writes(database: Database) -> Database:
    control = copy.copy(database)
    control.snapshot = database.transaction  # type: ignore[method-assign]
    return control


async def timed(database: Database, query: Query) -> float:
    start = time.perf_counter()
    await query(database)
    return time.perf_counter() - start


async def hourly_sweep(database: Database, _: int) -> float:
    start = time.perf_counter()
    await sweep(database, time.time())
    return time.perf_counter() - start


async def forgetting(database: Database, key: int) -> float:
    """Moves wait for this one."""
    start = time.perf_counter()
    async with database.transaction() as session:
        await forget(session, [key])
    await scrub(database)
    return time.perf_counter() - start


def next_move(table: Table, moment: Moment) -> Table:
    seat = table.round.state.turn or 0
    return apply_entry(table, moment, Entry(seat, easy.plan(seat_view(table.round, seat))[0]))


class Game:
    """Two people of the big server, who play through the real pipeline for ever."""

    def __init__(self, database: Database, keys: Sequence[int]) -> None:
        self.tables, self.keys = Tables(database, TableClock(time.time)), keys
        self.tables.on_close(partial(record_result, self.tables.database.digest, time.time))
        self.tables.rng = random.Random(1)

    async def deal(self) -> Table:
        async with self.tables.database.snapshot() as session:
            host, guest = (await people_by_key(session, self.keys)).values()
        table = await self.tables.open_lobby(new_table(InChannel(1), Scope(BIG), Options(), [host]))
        await Seating(self.tables).join(table.id, guest)
        return await self.tables.change(table.id, lambda t, m: lobby.start(t, m, host.user_id or 0))

    async def moves(self, reader: Database | None, queries: Iterable[Query]) -> list[float]:
        """How long each move takes, while the queries run back to back through `reader`."""
        times: list[float] = []

        async def ask() -> None:
            for query in itertools.cycle(queries):
                if reader is None or len(times) == MOVES_A_SPELL:
                    return
                await timed(reader, query)

        asking = asyncio.create_task(ask())
        while len(times) < MOVES_A_SPELL:
            times.append(await self.move())
        await asking
        return times

    async def moves_during(self, work: Coroutine[Any, Any, None]) -> list[float]:
        task, times = asyncio.create_task(work), []
        while not task.done():
            times.append(await self.move())
        await task
        return times

    async def move(self) -> float:
        table = self.tables.in_channel(1) or await self.deal()
        due = time.perf_counter() + 1 / MOVES_A_SECOND
        await asyncio.sleep(1 / MOVES_A_SECOND)
        await self.tables.change(table.id, next_move)
        return time.perf_counter() - due  # From when it was due, so a busy loop counts.


async def measure_admin(database: Database, game: Game, keys: Sequence[int]) -> None:
    """Void the keenest person's first win, on which nearly every later rating depends."""
    async with database.snapshot() as session:
        earliest = (await read_season(session, BIG, 1, 0, 200)).values()
        (admin,) = (await people_by_key(session, keys[:1])).values()
    match = next(m for m in earliest if m.outcome.seats[0].player == keys[0])
    rerater = Rerater(database)

    async def set_void(void: bool) -> None:
        corrections = Corrections(database, rerater)
        assert await corrections.set_void(BIG, match.outcome.table_id, admin, void=void)
        await rerater.workers.wait()

    async def export() -> None:
        sheet = Spreadsheet(BIG, "en-US")

        async def rows() -> AsyncIterator[Cells]:
            async for row in Exports(database).standings(BIG):
                yield sheet.standing(*row)
            async for match, people in Exports(database).matches(BIG):
                for cells in sheet.seats(match, people):
                    yield cells

        sizes = [len(file) async for file in sheet.files(RESULTS, rows(), 8 * 2**20)]
        click.echo(f"  ({sum(sizes) / 2**20:.0f} MiB of CSV)")

    click.echo("\nA move in the big server, whose matches go on ending, beside")
    works: dict[str, Callable[[], Coroutine[Any, Any, None]]] = {
        "nothing": partial(asyncio.sleep, 10),
        "voiding an early match": partial(set_void, True),
        "undoing that": partial(set_void, False),
        "the CSV export": export,
    }
    for name, work in works.items():
        start = time.perf_counter()
        times = await game.moves_during(work())
        took = f"{len(times)} moves in {time.perf_counter() - start:.0f} s"
        click.echo(f"  {name:24}{ms(times)}   longest {max(times) * 1000:4.0f} ms   {took}")
    async with database.snapshot() as session:
        afresh = await rate_afresh(session, BIG, 1)
        assert await read_skills(session, BIG, 1, keys) == afresh


def ms(times: Sequence[float]) -> str:
    p99 = statistics.quantiles(times, n=100, method="inclusive")[98]
    return f"median {statistics.median(times) * 1000:7.2f} ms   p99 {p99 * 1000:7.2f} ms"


def compare(title: str, runs: dict[str, list[float]]) -> None:
    click.echo(f"\n{title}")
    base = statistics.median(next(iter(runs.values())))
    for name, times in runs.items():
        click.echo(f"  {name:44}{ms(times)}   {statistics.median(times) / base:5.2f}x")


async def measure(folder: Path, matches: int, admin_only: bool) -> None:
    alone, _ = await fill(folder / "alone", 0)
    full, keys = await fill(folder / "full", matches, others=not admin_only)
    game = Game(full, keys[:2])
    try:
        await measure_admin(full, game, keys)
        if admin_only:
            return
        runs = defaultdict(list)
        for by in tuple(Measure) * 200:
            for name, database in (("otherwise empty", alone), ("full", full)):
                runs[name].append(await timed(database, leaderboard(SMALL, by)))
        compare("A small server's leaderboard, in a database that is", runs)

        click.echo("\nThe big server's queries")
        queries = heaviest_queries(keys[0])
        for name, query in queries.items():
            click.echo(f"  {name:44}{ms([await timed(full, query) for _ in range(20)])}")

        runs = defaultdict(list)
        readers: dict[str, Database | None] = {
            "no queries": None,
            "those queries without pause": full,
            "control: the same on the move's connection": reading_where_it_writes(full),
        }
        for name, reader in tuple(readers.items()) * SPELLS:
            runs[name] += await game.moves(reader, queries.values())
        compare("A move, until it is committed, beside", runs)

        click.echo("\nChores")
        for name, chore in (("the hourly sweep", hourly_sweep), ("forgetting someone", forgetting)):
            click.echo(f"  {name:44}{ms([await chore(full, key) for key in keys[-20:]])}")
    finally:
        await alone.close()
        await full.close()


@click.command(help=__doc__)
@click.option("--matches", default=1_000_000, type=click.IntRange(20_000, 2_000_000))
@click.option("--folder", type=click.Path(exists=True, file_okay=False), help="On the disk to use.")
@click.option("--admin-only", is_flag=True, help="Only the big server's void and export.")
def main(matches: int, folder: str | None, admin_only: bool) -> None:
    with TemporaryDirectory(dir=folder) as scratch:
        asyncio.run(measure(Path(scratch), matches, admin_only))


if __name__ == "__main__":
    main()
