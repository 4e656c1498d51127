"""Put people and finished matches straight into a database."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from bot.engine.rules import Rules
from bot.league.history import History
from bot.league.people import People
from bot.league.recording import record_match, record_result
from bot.results.outcomes import MatchOutcome, Opponents, SeatOutcome
from bot.results.people import Person, Profile
from bot.results.ratings import rate
from bot.results.scope import Scope
from bot.results.standings import Leaderboard, Measure
from bot.storage.database import Database, from_row
from bot.storage.leaderboards import read_ranking
from bot.storage.people import keep_person, people_by_key, reserve_key, save_person
from bot.storage.rounds import add_moves, add_round, finish_round
from bot.tables.clock import TableClock
from bot.tables.lobby import new_table
from bot.tables.options import Options
from bot.tables.places import InChannel
from bot.tables.registry import Tables

GUILD, OTHER_GUILD = 100, 200
NOW = 1_800_000_000.0


async def store_person(session, profile):
    """Add a person, or bring their names up to date."""
    person = await keep_person(session, profile.user_id)
    person = (person or Person(await reserve_key(session), profile.user_id, "")).updated(profile)
    await save_person(session, person)
    return person


def seat(who, place, **changes):
    """A person by their key, or a computer by its level. The team is filled in later."""
    player, level = (None, who) if isinstance(who, str) else (who, None)
    penalty = 10 * (place - 1)
    return replace(
        SeatOutcome(player, level, 0, place, place == 1, penalty, False, True, 3), **changes
    )


@dataclass
class League:
    database: Database
    guild_id: int = GUILD

    async def people(self, count):
        return [await self.person(1000 + number, f"P{number}") for number in range(count)]

    async def person(self, user_id, name, nickname=None, username=""):
        async with self.database.transaction() as session:
            return (
                await store_person(
                    session, Profile(user_id, name, self.guild_id, nickname, username=username)
                )
            ).key

    async def table(self, status="ended", facts="{}"):
        async with self.database.transaction() as session:
            row = await session.one(
                """
                INSERT INTO tables (guild_id, channel_id, status, facts, saved_at)
                VALUES (?, random(), ?, ?, 0) RETURNING id
                """,
                (Scope(self.guild_id).key, status, facts),
            )
        return row["id"]

    async def outcome(self, *seats, rules=None, **changes):
        """A seat may be given as just a key or a level, and then finishes in the order given."""
        rules = rules or Rules()
        whole = tuple(
            replace(
                s if isinstance(s, SeatOutcome) else seat(s, at + 1),
                team=rules.teams(len(seats))[at],
            )
            for at, s in enumerate(seats)
        )
        people_only = all(s.player is not None for s in whole)
        outcome = MatchOutcome(
            await self.table(), Scope(self.guild_id), NOW, rules, 0, 1, True, people_only, whole
        )
        return replace(outcome, **changes)

    async def record(self, outcome):
        async with self.database.transaction() as session:
            return await record_match(session, outcome)

    async def play(self, *seats, times=1, **changes):
        """Record a match, and return each player's gain in rating from the last time."""
        for _ in range(times):
            moved = await self.record(await self.outcome(*seats, **changes))
        return {change.player: change.after - change.before for change in moved}

    async def unscored(self, *keys, rounds=1, closed_at=None):
        """The id of a dealt table with no result. It stays open unless it is given a time."""
        tables = self.tables()
        tables.on_close(partial(record_result, tables.database.digest, lambda: closed_at))
        async with self.database.snapshot() as session:
            people = list((await people_by_key(session, keys)).values())
        place = InChannel(await self.count("tables") + 1)
        table = new_table(place, Scope(self.guild_id), Options(target=100), people)
        table = await tables.deal(table)
        async with self.database.transaction() as session:
            await finish_round(session, table.id, rounds)
        if closed_at:
            await tables.end_by_admin(table.id, people[0])
        return table.id

    async def keep_round(self, table_id, number, round_, finished=True):
        async with self.database.transaction() as session:
            await add_round(session, table_id, number, round_.opening)
            await add_moves(session, table_id, number, 0, round_.moves)
            if finished:
                await finish_round(session, table_id, number)

    async def read(self, query, *arguments):
        """Run one of the storage functions that take a session and a server."""
        async with self.database.snapshot() as session:
            return await query(session, self.guild_id, *arguments)

    def tables(self):
        return Tables(self.database, TableClock(lambda: NOW))

    async def history(self, player, page=0):
        return await History(self.database, self.tables()).page(Scope(self.guild_id), player, page)

    async def export(self, user_id):
        return await People(self.database, self.tables()).export(user_id)

    async def recomputed_skills(self, season):
        return await self.read(rate_afresh, season)

    async def board(self, by=Measure.WINS, season=1, against="people", scoring="face", **page):
        board = Leaderboard(by, season, Opponents(against), scoring)
        return await self.read(read_ranking, board, page.get("page", 0), page.get("viewer"))

    async def order(self, *arguments, **options):
        return [row.player for row in (await self.board(*arguments, **options)).rows]

    async def count(self, table):
        async with self.database.snapshot() as session:
            return (await session.one(f"SELECT count(*) FROM {table}"))[0]


def bytes_on_disk(database):
    """The database file and its write-ahead log."""
    return b"".join(path.read_bytes() for path in database.path.parent.glob("kings.db*"))


def league_in(world, server=None):
    """The running bot's database, for one server of the simulated Discord."""
    return League(world.bot.services.database, (server or world.server).id)


async def keys_of(world, *people):
    return [await league_in(world).person(person.id, person.name) for person in people]


async def rate_afresh(session, guild_id, season):
    """A season's ratings, worked out from its rated matches in order."""
    rows = await session.all(
        """
        SELECT results.* FROM matches JOIN results ON match_id = id
        WHERE matches.guild_id = ? AND season = ? AND rated
            AND id NOT IN (SELECT match_id FROM voids) ORDER BY id, seat
        """,
        (guild_id, season),
    )
    skills = {}
    for _, seats in groupby(rows, key=lambda row: row["match_id"]):
        skills |= rate([from_row(SeatOutcome, row) for row in seats], skills)
    return skills
