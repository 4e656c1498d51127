"""`kings-corner replay`, on records as people save them."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.engine.cards import full_deck

ROOT = Path(__file__).parents[2]
CASES = list(map(json.loads, (ROOT / "tests/engine/rule-cases.jsonl").read_text().splitlines()))
DEALT = "5S 4H KD QC 8S JH TS  2C 3C 4C 5C 6C 7C 8C  6D 9H AS 7D  2D KS"
REST = [str(card) for card in full_deck() if str(card) not in DEALT.split()]
RECORD = {
    "format": 1,
    "players": 2,
    "deck": " ".join([*DEALT.split(), *REST]),
    "moves": ["0:5S>N", "0:draw", "1:draw", "1:KS>NE"],
    "names": ["José", "Bob"],
}
LINE, PRETTY = (json.dumps(RECORD, ensure_ascii=False, indent=indent) for indent in (None, 2))


def replay(content, *options):
    return CliRunner().invoke(main, ["replay", *options, "-"], input=content)


def changed(**fields):
    return json.dumps(RECORD | fields)


def in_any_order(position):
    if "illegal" in position:
        return position["illegal"]
    hands = list(map(sorted, position["hands"]))
    return position | {"hands": hands, "legal": sorted(position["legal"])}


def test_json_gives_every_rule_case_its_position_or_its_first_illegal_move():
    result = replay("\n".join(json.dumps(case["record"]) for case in CASES), "--json")
    printed = map(json.loads, result.stdout.splitlines())
    assert list(map(in_any_order, printed)) == [in_any_order(case["expect"]) for case in CASES]
    assert result.exit_code == 1


def test_every_move_of_every_variant_is_told_in_order():
    legal = [case["record"] for case in CASES if "illegal" not in case["expect"]][::3]
    result = replay("\n".join(map(json.dumps, legal)))
    told = re.findall(r"^ *(\d+)  (\S+) +\S", result.stdout, re.MULTILINE)
    assert told == [(str(at), move) for each in legal for at, move in enumerate(each["moves"])]
    assert result.exit_code == 0


def test_moves_are_told_in_words():
    lines = [" ".join(line.split()) for line in replay(LINE).stdout.splitlines()]
    assert {
        "0 0:5S>N José plays 5♠ on 6♦ at N",
        "1 0:draw José draws 2♦",
        "Turn 2: Bob",
        "Sides N 6♦ 5♠ E 9♥ S A♠ W 7♦",
        "3 1:KS>NE Bob must play K♠ to open NE",
        "The round is unfinished, with Bob to move.",
    } <= set(lines)


def test_winner_and_penalties_close_the_telling():
    moves = ["0:5S>N", "0:4H>N", "0:KD>NE", "0:QC>NE", "0:8S>E", "0:JH>NE", "0:TS>NE"]
    told = replay(changed(moves=moves)).stdout
    assert "José wins by going out." in told
    assert "8♣ 7♣ 6♣ 5♣ 4♣ 3♣ 2♣ (penalty 35)" in told


def test_chips_and_the_last_lap_are_told_and_the_json_has_what_was_won():
    out = ["0:5S>N", "0:4H>N", "0:KD>NE", "0:QC>NE", "0:8S>E", "0:JH>NE", "0:TS>NE"]
    rules = {"draw": "end", "scoring": "chips", "full_lap": True}
    record = changed(rules=rules, moves=[*out, "1:draw"])
    assert json.loads(replay(record, "--json").stdout)["result"] == {
        "ending": "out",
        "winners": [0],
        "penalties": [1, 10],
        "won": [11, 0],
    }
    assert {
        "Pot 2 chips",
        "José is out. Still to play: Bob.",
        "Bob pays 1 chip for a turn with no play.",
        "Bob pays 8 chips for the cards left in hand.",
        "Pot 11 chips",
        "José no cards (paid 1, won 11)",
    } <= {" ".join(line.split()) for line in replay(record).stdout.splitlines()}


def test_a_draw_with_a_king_in_hand_is_refused_for_that_reason():
    record = changed(rules={"must_play_kings": True}, moves=["0:draw"])
    verdict = json.loads(replay(record, "--json").stdout)
    assert verdict["illegal"] == 0 and "King" in verdict["reason"]


def test_opening_draw_is_told_in_its_own_turn():
    told = replay(changed(rules={"draw": "start"}, moves=["0:pass", "1:pass"])).stdout
    assert re.search(r"just drew 2♦.*José passes\n\nTurn 2: Bob.*just drew K♠", told, re.DOTALL)


def test_illegal_move_gets_its_index_and_the_true_reason():
    record, reason = changed(moves=["0:5S>N", "0:8S>W"]), "8♠ needs a red 9; W shows 7♦."
    assert json.loads(replay(record, "--json").stdout) == {"illegal": 1, "reason": reason}
    result = replay(record)
    assert re.search(f"1  0:8S>W +Illegal. {reason}", result.stdout)
    assert result.exit_code == 1


def test_name_cannot_send_codes_to_the_terminal():
    told = replay(changed(names=["A\x1b]0;title\x07\nB", "\ud800"])).stdout
    assert "A]0;title B plays" in told


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_any_encoding_is_read(encoding):
    assert (
        replay(f"{PRETTY}\n".replace("\n", "\r\n").encode(encoding)).stdout == replay(LINE).stdout
    )


@pytest.mark.parametrize(
    "text",
    [
        f"\n\n  {LINE}  \n \n\t{LINE}\n\n",
        f"{PRETTY}\n{PRETTY}",
        f"{LINE}\r{PRETTY}\r",
        f"\ufeff{LINE}\n\ufeff{LINE}\n",
        f"```json\n{LINE}\n{LINE}\n```",
        changed(names=['}}"', "{{\\"]) + "\n" + LINE,
    ],
    ids=["spaces", "pretty", "carriage returns", "joined files", "fenced", "braces in names"],
)
def test_any_layout_is_read(text):
    result = replay(text, "--json")
    assert (result.exit_code, result.stdout) == (0, replay(LINE, "--json").stdout * 2)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (changed(players=7), 'line 3: "players" must be from 2 to 6, not 7'),
        (changed(players=5, rules={"pairs": True}), 'line 3: "players" must be 4 or 6 in Pairs'),
        (changed(deck=RECORD["deck"][3:]), 'line 3: "deck" lacks 5S'),
        (changed(rules={"joker": True}), "line 3: 'joker' is not a rule"),
        (PRETTY.replace("1:draw", "1:drew"), "line 10: move 2: 'drew' is not a move"),
        (PRETTY.replace('"players": 2,', '"players": 2'), "line 6: not JSON at column 3"),
        (LINE.replace("{", '{"players": 3, '), "line 3: 'players' is given twice"),
        (PRETTY[:-1], "line 3: this record is cut short"),
        (f"{LINE[:50]}\n" + f"{LINE}\n" * 999, "line 3: this record is cut short"),
        (f"[{LINE}]", "line 3: a record is a JSON object"),
        ('{"moves": ' + "[" * 50_000, "line 3: nested too deeply"),
        (
            '{"players": ' + "9" * 5_000 + "}",
            "line 3: nested too deeply, or with too long a number",
        ),
        (changed(moves=["0:draw"] * 20_000), "line 3: longer than the limit of 100,000"),
    ],
    ids=lambda text: text[:40] if text.startswith("line") else "",
)
def test_unreadable_record_is_named_by_line_and_cause(text, error):
    result = replay(f"{LINE}\n\n{text}", "--json")
    assert result.stderr.startswith(f"Error: <stdin>, {error}")
    assert (result.exit_code, result.stdout) == (2, replay(LINE, "--json").stdout)


def test_picture_is_not_taken_for_text():
    result = replay((ROOT / "docs/images/demo.png").read_bytes())
    assert result.exit_code == 2 and "line 1: not text" in result.stderr


def test_file_without_a_record_is_an_error():
    result = replay("\n")
    assert (result.exit_code, result.stderr) == (2, "Error: <stdin> holds no record\n")


def test_replay_needs_neither_discord_nor_a_unicode_pipe(tmp_path):
    (tmp_path / "round.json").write_text(PRETTY, "utf-16")
    command = [sys.executable, "-X", "importtime", "-m", "bot", "replay", tmp_path / "round.json"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, env=environment, capture_output=True, check=True)
    assert "José plays 5♠".encode() in done.stdout
    assert b"click" in done.stderr and b"discord" not in done.stderr


def test_example_in_the_manual_gives_the_output_shown():
    manual = (ROOT / "docs/developers/records.md").read_text("utf-8")
    record, told, position = re.findall(r"```(?:json|text)\n(.*?)```", manual, re.DOTALL)[:3]
    assert replay(record).stdout.strip() == told.strip()
    assert json.loads(replay(record, "--json").stdout) == json.loads(position)
