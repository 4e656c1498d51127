import pytest


@pytest.fixture
def zoe(world):
    """In another server."""
    return world.add_member("Zoe", world.add_channel("far", world.add_server("Far Away")))
