"""`kings-corner arena`."""

import json
import re
import sys
from itertools import groupby
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.arena.contestants import contestant
from bot.arena.figures import wilson_interval
from bot.cli import main
from bot.engine import record_from_json, replay
from bot.engine.rules import VARIANTS, Rules

DOCS = Path(__file__).parents[2] / "docs" / "developers" / "computers.md"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield tmp_path
    contestant.cache_clear()
    sys.modules.pop("mine", None)


def arena(words):
    return CliRunner().invoke(main, ["arena", "--jobs", "1", "--deals", "2", *words.split()])


def report(words):
    result = arena(f"{words} --json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def records():
    return [record_from_json(json.loads(line)) for line in Path("out").read_text().splitlines()]


def test_each_deal_is_played_in_every_rotation_and_the_figures_match_the_records():
    figures = report("medium easy hoarder --draw end --records out")
    played = records()
    assert [record.names for record in played] == 2 * [
        ("medium", "easy", "hoarder"),
        ("hoarder", "medium", "easy"),
        ("easy", "hoarder", "medium"),
    ]
    assert played[0].deck == played[2].deck != played[3].deck
    for row in figures["players"]:
        ends = [(replay(r).state.result, r.names.index(row["name"])) for r in played]
        assert row["wins"] == sum(seat in result.winners for result, seat in ends)
        assert row["mean_penalty"] == sum(result.penalties[seat] for result, seat in ends) / 6
        assert row["interval"][0] <= row["win_rate"] <= row["interval"][1]
        assert 0 <= row["mean_cpu_seconds"] <= row["max_cpu_seconds"]


def test_a_turn_is_counted_once_however_many_cards_it_draws():
    figures = report("easy easy --records out")
    turns = sum(replay(record).state.turn_number + 1 for record in records())
    assert sum(row["turns"] for row in figures["players"]) == turns


def test_the_table_names_each_player_with_an_interval():
    output = arena("medium easy").stdout
    assert "4 rounds" in output
    assert re.search(r"medium +\d +[\d.]+% +[\d.]+% to [\d.]+%", output)


def test_a_match_goes_on_to_its_target_with_the_first_seat_rotating():
    figures = report("easy medium --target 100 --deals 1 --records out")
    assert figures["games"] == 2 < figures["rounds"] == len(records())
    assert [record.first for record in records()[:2]] == [0, 1]
    assert sum(row["wins"] for row in figures["players"]) == 2


def test_every_rule_has_a_flag():
    flags = "--draw start --scoring kings --pairs --queens --jokers --speed --must-play"
    flags += " --must-play-kings --gaps --full-lap"
    figures = report(f"medium easy medium easy {flags} --deals 1 --records out")
    assert set(figures["rules"].values()) == {"start", "kings", True}
    assert set(figures["rules"]) == {"draw", "scoring", *VARIANTS}
    assert all(replay(record).state.result for record in records())


@pytest.mark.parametrize(
    ("options", "rules", "target"),
    [
        ("", Rules(), 0),
        ("--preset classic", Rules("end", "kings", gaps=True, full_lap=True), 25),
        ("--preset draw_first --no-gaps --target 0", Rules("start", "kings", full_lap=True), 0),
        (
            "--preset chips --draw chain --no-full-lap --jokers",
            Rules("chain", "chips", jokers=True, must_play_kings=True, gaps=True),
            100,
        ),
    ],
)
def test_a_preset_sets_the_rules_and_the_target_and_options_change_them(options, rules, target):
    assert report(f"easy easy {options} --deals 1 --records out")["target"] == target
    assert records()[0].rules == rules


def test_the_most_chips_win_a_match_between_three_pairs():
    players = "medium easy hoarder medium easy hoarder"
    figures = report(f"{players} --preset chips --pairs --deals 1 --records out")
    wins = dict.fromkeys(players.split(), 0)
    for names, match in groupby(records(), key=lambda record: record.names):
        totals = list(map(sum, zip(*(replay(r).state.result.won for r in match), strict=True)))
        assert max(totals) >= 100
        wins[names[totals.index(max(totals))]] += 1
    assert [row["wins"] for row in figures["players"]] == 2 * list(wins.values())
    paid = sum(sum(replay(record).state.result.penalties) for record in records())
    means = [row["mean_penalty"] for row in figures["players"]]
    assert sum(means) == pytest.approx(paid / figures["rounds"])


def test_a_seed_gives_the_same_games_on_any_number_of_cores():
    Path("mine.py").write_text("import random\ndef play(game): return random.choice(game['legal'])")
    games = []
    for options in ("--seed 5", "--seed 5 --jobs 2", "--seed 6"):
        report(f"mine:play medium {options} --records out")
        games.append(records())
    assert games[0] == games[1] != games[2]


def test_the_documented_player_plays():
    Path("mine.py").write_text(DOCS.read_text("utf-8").split("```python\n")[1].split("```")[0])
    assert report("mine:play easy --jokers")["games"] == 4


def test_a_users_player_gets_plain_data_and_its_prints_stay_out_of_the_report():
    Path("mine.py").write_text(
        "import json\ndef play(game):\n    print(json.dumps(game))\n    return game['legal'][0]"
    )
    result = arena("easy mine:play --json --deals 1 --records out")
    game, first = json.loads(result.stderr.splitlines()[0]), records()[0]
    assert json.loads(result.stdout)["players"][1]["name"] == "mine:play"
    keys = "seat rules hand piles hand_sizes stock legal history pot paid still_to_play"
    assert list(game) == keys.split()
    assert list(game["rules"]) == ["draw", "scoring", *VARIANTS]
    assert sorted(game["hand"]) == sorted(map(str, first.deck[7:14]))
    assert game["history"] == [str(entry) for entry in first.moves[: len(game["history"])]] != []
    assert (game["seat"], len(game["piles"]), game["legal"][-1]) == (1, 8, "draw")


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (
            "def play(game): return '0:draw'",
            "mine:play gave the illegal answer '0:draw'. Its legal",
        ),
        ("def play(game): return []", "illegal answer []"),
        ("def play(game): return game['cards']", "raised KeyError: 'cards' at mine.py, line 1"),
        ("def other(game): pass", "mine has no function called play"),
        ("def play(:", "Cannot import mine: SyntaxError"),
    ],
)
def test_a_faulty_player_is_a_clear_error(source, said):
    Path("mine.py").write_text(source)
    result = arena("mine:play easy")
    assert (result.exit_code, result.stdout) == (1, "")
    assert said in result.stderr


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("easy", "Name 2 to 6 players, not 1"),
        ("easy " * 7, "Name 2 to 6 players, not 7"),
        ("easy " * 5 + "--pairs", "Pairs needs 4 or 6 players, not 5"),
        ("easy easy --preset boxed", "'boxed' is not one of 'standard', 'classic'"),
        ("easy expert", "'expert' is not a player"),
        ("easy absent:play", "No module named 'absent'"),
        ("easy bot:play", "Rename your file"),
        ("easy easy --deals 0", "--deals"),
        ("easy easy --records nowhere/out", "Cannot write nowhere"),
    ],
)
def test_bad_arguments_are_explained(words, said):
    result = arena(words)
    assert result.exit_code != 0
    assert said in result.stderr


def test_a_refused_run_leaves_earlier_records_alone():
    Path("out").write_text("earlier")
    assert arena("easy expert --records out").exit_code == 1
    assert Path("out").read_text() == "earlier"


def test_the_interval_is_wilsons():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
