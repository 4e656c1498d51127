"""Records, each with the position that a second implementation of the rules gave it."""

import json
from pathlib import Path

import pytest

from bot.engine import IllegalMove, legal_entries, record_from_json, replay
from bot.engine.moves import PLACES
from bot.engine.rounds import replay_steps

CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("rule-cases.jsonl").read_text().splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=map(str, range(len(CASES))))
def test_record_gives_its_position(case):
    record, expect = record_from_json(case["record"]), case["expect"]
    if "illegal" in expect:
        reached = []
        with pytest.raises(IllegalMove):
            reached.extend(replay_steps(record))
        assert len(reached) - 1 == expect["illegal"]
        return
    state = replay(record).state
    assert state.turn == expect["turn"]
    assert [sorted(map(str, hand)) for hand in state.hands] == list(map(sorted, expect["hands"]))
    assert {str(p): list(map(str, state.piles[p])) for p in PLACES} == expect["piles"]
    assert len(state.stock) == expect["stock"]
    assert sorted(map(str, legal_entries(state))) == sorted(expect["legal"])
    result = state.result and {
        "ending": state.result.ending,
        "winners": list(state.result.winners),
        "penalties": list(state.result.penalties),
    }
    assert result == expect["result"]
