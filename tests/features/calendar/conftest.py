import pytest

from tests.support.calendar import DAY, Club


@pytest.fixture(autouse=True)
def seldom_awake(monkeypatch):
    """An hourly sweep and a look at the date every five minutes would make weeks slow to pass."""
    monkeypatch.setattr("cogs.upkeep._CHORE_SECONDS", 10 * DAY)
    monkeypatch.setattr("bot.tables.steady_date._LONGEST_WAIT", DAY)


@pytest.fixture
async def club(seldom_awake, world):
    return await Club(world).set_up()
