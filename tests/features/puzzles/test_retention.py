"""How long puzzle results are kept."""

from datetime import date, timedelta

from bot.features.puzzles import sql as puzzles
from bot.features.puzzles.sql import KEPT
from bot.storage.people import find_person
from bot.storage.retention import sweep
from tests.support.league import GUILD, NOW, League

FIRST = date(2026, 1, 1)


async def test_results_expire_after_30_days_while_the_streak_and_its_owner_stay(world):
    league = League(world.bot.services.database)
    key = await league.person(7, "Ann")

    async def kept(day):
        await sweep(league.database, NOW + day * 86400, [KEPT])
        async with league.database.snapshot() as session:
            attempts = (await KEPT.export(session, key))["puzzles"]
            entries = await session.all("SELECT * FROM puzzle_entries")
            assert len(entries) == len(attempts)
            return [row["streak"] for row in attempts], bool(await find_person(session, 7))

    for number in range(40):
        day, row = FIRST + timedelta(number), puzzles.AttemptRow([[]], "solved", 1)
        async with league.database.transaction() as session:
            await puzzles.write_attempt(session, key, day, row, practice=False)
            await puzzles.extend_streak(session, key, day)
            await puzzles.enter_in_server(session, GUILD, day, key)
        await sweep(league.database, NOW + number * 86400, [KEPT])
    assert await kept(39) == (list(range(11, 41)), True)
    assert await kept(69) == ([], True)
    assert await kept(99) == ([], False)
