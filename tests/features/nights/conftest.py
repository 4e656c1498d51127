import pytest

from tests.support.nights import Evening


@pytest.fixture
def evening(world):
    return Evening(world)
