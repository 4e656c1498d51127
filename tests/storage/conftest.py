"""A fresh database for the tests of storage."""

import pytest

from bot.storage.opening import open_database
from tests.support.league import League


@pytest.fixture
async def league(tmp_path):
    database = await open_database(tmp_path)
    async with database._writing:
        await database._writer.run("PRAGMA synchronous = OFF")  # These tests cut no power.
    yield League(database)
    await database.close()
