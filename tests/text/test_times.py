"""Times and time zones as people type them."""

import pytest

from bot.refusals import Refused
from bot.text.language import use_language
from bot.text.times import read_time, read_zone, time_name, zones_like

MEANINGS = {
    "20:00": "20:00|8pm|8 pm|20h|20.00| 8 P.M. |20|2000|20 Uhr|20:00h|20:00:00|２０：００|20ч|8p",
    "20:30": "8.30pm|8:30 pm|20h30|20 h 30|20,30|830pm",
    "08:00": "8am|08|08:00|8:00|8h|0800",
    "00:00": "0|0:00|12am|midnight",
    "12:00": "12:00|12pm|noon",
    "08:00 20:00": "8",
    "00:00 12:00": "12",
}


@pytest.mark.parametrize("meant", MEANINGS)
def test_times(meant):
    for typed in MEANINGS[meant].split("|"):
        assert " ".join(map(time_name, read_time(typed))) == meant, typed


def test_an_event_at_half_past_seven_is_unclear():
    counts = [len(read_time(typed, for_event=True)) for typed in ("7:30", "07:30", "7h30", "10:30")]
    assert counts == [2, 1, 1, 1]


@pytest.mark.parametrize(
    "typed", ["", "25:00", "24:00", "8:75", "8.5", "20:00 CET", "2026-01-01", "soon", "9" * 30]
)
def test_what_is_no_time_is_refused(typed):
    with pytest.raises(Refused):
        read_time(typed)


def test_zones_are_found_by_city_in_the_readers_language():
    assert next(zones_like("york"))[0] == next(zones_like("New Y"))[0] == "America/New_York"
    assert read_zone("europe/berlin") == read_zone(" Berlin") == "Europe/Berlin"
    assert read_zone("são paulo") == "America/Sao_Paulo"
    with use_language("ru"):
        ((zone, label),) = zones_like("моск")
        assert zone == read_zone(label) == read_zone("Moscow") == "Europe/Moscow"
    for typed in ("", "Mars/Olympus", "../../etc/passwd", "localtime", "Europe"):
        with pytest.raises(Refused):
            read_zone(typed)
