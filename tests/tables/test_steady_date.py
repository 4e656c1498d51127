"""What is arranged for a date waits out a system clock that is briefly wrong."""

import pytest

from bot.tables.steady_date import SETTLE_SECONDS, SteadyDate

DAY = 86400


class Host:
    def __init__(self):
        self.steady, self.error = 10 * DAY, 0
        self.date = SteadyDate(lambda: self.steady + self.error, lambda: self.steady)


@pytest.mark.parametrize("jump", [DAY, -DAY, 3600])
def test_a_jump_is_believed_only_once_it_has_lasted(jump):
    host = Host()
    for error, lasts in [(jump, SETTLE_SECONDS - 1), (0, 1), (jump, SETTLE_SECONDS)]:
        host.error = error
        assert host.date.now() == host.steady
        host.steady += lasts
    assert host.date.now() == host.steady + jump


def test_a_small_correction_is_followed_at_once():
    host = Host()
    host.error = 20
    assert host.date.wait_for(host.steady + 50) == 30 and host.date.wait_for(host.steady) == 0


def test_after_a_doubtful_start_only_what_seems_overdue_is_held_back():
    host = Host()
    host.date.doubt()
    overdue, soon = host.steady - 3600, host.steady + 60
    host.steady += 60
    assert host.date.wait_for(overdue) and not host.date.wait_for(soon)
    host.steady += SETTLE_SECONDS
    assert not host.date.wait_for(overdue)


def test_a_doubtful_date_that_is_corrected_is_believed_at_once():
    host = Host()
    host.date.doubt()
    host.error = -DAY
    assert host.date.now() == host.steady - DAY
