"""The sweep deletes what docs/players/privacy.md says, when it says, and nothing else."""

import random

import pytest

from bot.engine.rounds import new_round
from bot.engine.rules import Rules
from bot.league.people import People
from bot.league.servers import Servers
from bot.results.people import Profile
from bot.results.scope import Scope
from bot.storage import guilds
from bot.storage.people import find_person, people_by_key
from bot.storage.retention import sweep
from bot.storage.seasons import end_season
from bot.tables.clock import TableClock
from bot.tables.lobby import new_table
from bot.tables.options import Options
from bot.tables.places import InChannel
from bot.tables.registry import Tables
from tests.support.league import GUILD, NOW, OTHER_GUILD, League, bytes_on_disk

DAY = 24 * 3600
MONTH = 30 * DAY
SERVER_DATA = (
    "guilds",
    "season_ends",
    "tables",
    "rounds",
    "matches",
    "results",
    "standings",
    "penalties",
    "ratings",
)


async def fill(league, nickname):
    ann, bob = await league.person(1, "Ann", nickname), await league.person(2, "Bob")
    for _ in range(12):
        outcome = await league.outcome(ann, bob)
        await league.record(outcome)
    await league.keep_round(outcome.table_id, 1, new_round(Rules(), 2, random.Random(1)))
    async with league.database.transaction() as session:
        await guilds.write_defaults(session, league.guild_id, "{}")
        await end_season(session, league.guild_id, 1, NOW)


async def sizes(league):
    return {table: await league.count(table) for table in SERVER_DATA}


async def person(league, user_id):
    async with league.database.snapshot() as session:
        return await find_person(session, user_id)


async def test_a_server_goes_thirty_days_after_it_removed_the_bot(league):
    await fill(League(league.database, OTHER_GUILD), "Stays")
    others = await sizes(league)
    await fill(league, "Vanishes")
    both = await sizes(league)
    async with league.database.transaction() as session:
        await guilds.mark_removed(session, GUILD, NOW)
        await guilds.mark_present(session, [OTHER_GUILD], NOW + 99)
    await sweep(league.database, NOW + MONTH - 1)
    assert await sizes(league) == both
    await sweep(league.database, NOW + MONTH)
    assert await sizes(league) == others
    assert (await person(league, 1)).nicknames == {OTHER_GUILD: "Stays"}
    assert b"Vanishes" not in bytes_on_disk(league.database)


async def test_a_removal_while_the_bot_was_down_is_noticed_at_the_next_start(league):
    await league.play(*await league.people(2))
    async with league.database.transaction() as session:
        await guilds.mark_present(session, [], NOW)
    await sweep(league.database, NOW + MONTH)
    assert not any((await sizes(league)).values())


async def test_a_server_that_invites_the_bot_back_keeps_everything(league):
    await fill(league, "Annie")
    await fill(League(league.database, OTHER_GUILD), "Annie")
    before = await sizes(league)
    async with league.database.transaction() as session:
        await guilds.mark_present(session, [], NOW)
        await guilds.mark_present(session, [GUILD], NOW + 1)
        await guilds.mark_joined(session, OTHER_GUILD)
    await sweep(league.database, NOW + 10 * MONTH)
    await sweep(league.database, NOW + 20 * MONTH)
    assert await sizes(league) == before
    assert await person(league, 1)


async def test_a_table_closed_without_a_result_goes_after_thirty_days(league):
    for status in ("open", "ended", "set aside"):
        await league.table(status)
    await league.play(*await league.people(2))
    for now, left in ((NOW, 4), (NOW + MONTH - 1, 4), (NOW + MONTH, 2)):
        await sweep(league.database, now)
        assert await league.count("tables") == left
    assert await league.count("matches") == 1


async def test_a_person_with_no_result_and_no_seat_is_forgotten_after_thirty_days(league):
    keys = _, _, played, seated = await league.people(4)
    await league.play(played, "easy", listed=False)
    async with league.database.snapshot() as session:
        host = (await people_by_key(session, keys))[seated]
    tables = Tables(league.database, TableClock(lambda: NOW))
    await tables.open_lobby(new_table(InChannel(1), Scope(GUILD), Options(), [host]))
    await sweep(league.database, NOW)
    people = People(league.database, league.tables())
    await people.refresh(Profile(1000, "Only renamed"))
    await people.preferences(Profile(1001, "Came back"), pictures=False)
    for now, known in ((NOW + MONTH - 1, [0, 1, 2, 3]), (NOW + MONTH, [1, 2, 3])):
        await sweep(league.database, now)
        assert [n for n in range(4) if await person(league, 1000 + n)] == known


@pytest.mark.parametrize("jump", [15 * DAY, 400 * DAY, -400 * DAY])
@pytest.mark.parametrize("wrong_days", [range(3), range(10, 13), range(20, 99)])
async def test_a_wrong_date_makes_nothing_expire_early_or_stay_for_ever(league, jump, wrong_days):
    await league.play(*await league.people(2))
    await League(league.database, OTHER_GUILD).table()
    await league.person(7, "Never played")

    async def kept_after_sweep(day):
        now = NOW + day * DAY + jump * (day in wrong_days)
        servers = Servers(league.database, Tables(league.database, TableClock(lambda: now)))
        await servers.mark_present([OTHER_GUILD])
        await servers.sweep()
        return await league.count("tables"), bool(await person(league, 7))

    kept = [await kept_after_sweep(day) for day in range(33)]
    assert set(kept[:30]) == {(2, True)}
    assert kept[32] == (0, False)
