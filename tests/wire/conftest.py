"""A stand-in that waits as long as a busy machine needs, and a club to seed tables in."""

import pytest

from tests.support.wire.club import Club
from tests.support.wire.limits import Allowance
from tests.support.wire.stand_in import PATIENCE, StandIn


@pytest.fixture
def shards():
    return 1


@pytest.fixture
async def discord(shards):
    # Players here press far faster than people, so a channel's allowance comes back sooner.
    async with StandIn(shards=shards, deadline=PATIENCE, per_channel=Allowance(5, 0.5)) as stand_in:
        yield stand_in
    assert not stand_in.strays


@pytest.fixture
def club(discord, tmp_path):
    return Club(discord, tmp_path)
