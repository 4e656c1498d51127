"""Names are legible, tell people apart, and leave the text around them alone."""

import pytest

from bot.results.people import Person
from bot.text.names import bare, clip, shown_names

ARABIC = "\u0645\u062d\u0645\u062f"
ISOLATE, END = "\u2068", "\u2069"


def shown(*nicknames, taken=(), usernames="user{}"):
    people = [
        Person(n, n, "Global", {9: nick}, username=usernames.format(n))
        for n, nick in enumerate(nicknames, 1)
    ]
    return list(shown_names(people, 9, taken).values())


@pytest.mark.parametrize(
    "blank",
    ["\u3164", "\uffa0\u115f \u1160", "\u2800", "\u200d\ufe0f", "\u034f\u17b5", "\u2065\u202e"],
)
def test_a_name_that_looks_blank_gives_way_to_the_username(blank):
    assert shown(blank) == ["user1"]
    assert shown(blank, usernames="") == ["Global"]


@pytest.mark.parametrize(
    "name", ["\U0001fa77", "\U0001faff", "👩\u200d💻", "❤\ufe0f", "Zoë", "-", "한"]
)
def test_a_name_that_can_be_seen_is_kept_as_it_is(name):
    assert shown(name) == [bare(name)] == [name]


@pytest.mark.parametrize("name", [ARABIC, "\u05d3\u05df 7", f"Al {ARABIC}", ARABIC * 20])
def test_a_right_to_left_name_is_isolated_whole(name):
    assert shown(name) == [bare(name)] == [f"{ISOLATE}{name[:32]}{END}"]
    assert shown(name, name)[1].endswith(f"{END} (user2)")


def test_a_names_own_direction_controls_are_dropped():
    assert bare(f"\u202e{END}Ann\u2067") == "Ann"


def test_cutting_text_never_leaves_an_isolate_open():
    text = f"Against {bare(ARABIC)} and {bare(ARABIC)}"
    for longest in range(len(text) + 1):
        cut = clip(text, longest)
        assert longest - 1 <= len(cut) <= longest
        assert cut.count(ISOLATE) == cut.count(END)


@pytest.mark.parametrize("twin", ["Sam", "sam", "S\u200dam", "Sam\u3164", "Ｓａｍ"])
def test_only_names_that_look_alike_get_usernames(twin):
    first, second, third = shown("Sam", twin, "Bob")
    assert (first, third) == ("Sam (user1)", "Bob")
    assert second.endswith(" (user2)")


def test_no_nickname_passes_for_another_row():
    assert shown("Former player") == ["Former player (user1)"]
    assert shown("Computer (easy)", taken=["Computer (easy)"]) == ["Computer (easy) (user1)"]
    assert shown("Sam", "Sam", "Sam (user1)")[::2] == ["Sam (user1)", "Sam (user1) (user3)"]
    assert shown("Sam", "Sam", usernames="") == ["Sam (#1)", "Sam (#2)"]
    assert shown("x" * 32, "x" * 32) == [f"{'x' * 24} (user{n})" for n in (1, 2)]
