"""Six seats, chips, Kings that must be played, gaps, the full lap and the presets, by example."""

import json
from dataclasses import replace

import pytest

from bot.engine import IllegalMove, parse_entry, record_from_json, record_to_json
from bot.engine.legality import Reason
from bot.engine.pot import PaidFor, Payment
from bot.engine.presets import PRESETS, Preset, nearest_preset
from bot.engine.rules import DrawRule, Rules, Scoring
from bot.engine.scoring import leaders, match_is_over, rank_keys, score_round, team_scores
from bot.engine.views import public_view, seat_view
from tests.support.decks import QUICK, QUICK_MOVES, STUCK, dealt
from tests.support.sparring import after, plan, position

CHIPS = Rules(scoring=Scoring.CHIPS)
CHIPS_IN_PAIRS = Rules(scoring=Scoring.CHIPS, pairs=True)


def played(round_, entries):
    for entry in entries.split():
        round_ = round_.after(parse_entry(entry))
    return round_


def refusal(round_, entry):
    with pytest.raises(IllegalMove) as refused:
        played(round_, entry)
    return refused.value.reason


def test_partners_sit_opposite():
    assert [Rules(pairs=True).teams(n) for n in (4, 6)] == [(0, 1, 0, 1), (0, 1, 2, 0, 1, 2)]
    assert [n for n in range(9) if Rules(pairs=True).allows(n)] == [4, 6]
    assert [n for n in range(9) if Rules().allows(n)] == [2, 3, 4, 5, 6]


def test_a_dealt_king_leaves_a_gap_and_a_joker_is_still_replaced():
    hands = "2S 3S 4S 5S 6S 7S 8S | 2H 3H 4H 5H 6H 7H 8H"
    state = dealt(f"{hands} | KS JK 9D JK KH 9C 2D", jokers=True, gaps=True).state
    piles = ["".join(map(str, pile)) for pile in state.piles]
    assert piles == ["", "9D", "", "9C", "KS", "KH", "", ""]
    assert [str(state.stock[at]) for at in (0, -2, -1)] == ["2D", "JK", "JK"]


@pytest.mark.parametrize(
    ("draw", "closer"), [("chain", "draw"), ("end", "draw"), ("start", "pass")]
)
def test_a_king_must_be_played_before_the_turn_ends(draw, closer):
    round_ = position("KS 8S 2D | 5S", "9H | 5H | AS | AH", draw=draw, must_play_kings=True)
    assert refusal(round_, f"0:{closer}") == Reason.MUST_PLAY_KING
    reason, move = seat_view(round_, 0).obligation
    assert (reason, str(move)) == (Reason.MUST_PLAY_KING, "KS>NE")
    assert played(round_, f"0:8S>N 0:KS>SW 0:{closer}").state.hands[0]


@pytest.mark.parametrize(
    ("hand", "corners"), [("JK 2D", ""), ("KS 2D", "KH | KD | KC | JK=KB")], ids=["joker", "full"]
)
def test_a_joker_or_a_king_with_no_corner_may_be_kept(hand, corners):
    rules = {"draw": "end", "jokers": True, "must_play_kings": True}
    round_ = position(f"{hand} | 5S", f"9H | 5H | AS | AH | {corners}", **rules)
    assert played(round_, "0:draw").state.turn == 1


def test_a_king_whose_draw_ended_the_turn_waits_for_the_next():
    deck = "2S 3S 4S 5S 6S 7S 8S | 2H 3H 4H 5H 6H 7H 8H | AS AH AD AC | KS"
    round_ = dealt(deck, "0:draw 1:draw", draw="end", must_play_kings=True)
    assert refusal(round_, "0:draw") == Reason.MUST_PLAY_KING


def test_speed_kings_is_unchanged_by_the_king_rule_and_the_lap():
    rules = {"speed": True, "must_play_kings": True, "full_lap": True}
    assert refusal(dealt(QUICK, **rules), "1:draw") == Reason.MUST_PLAY
    assert after(dealt(QUICK, **rules), 0, plan(QUICK_MOVES)).state.result.winners == (0,)


def test_the_lap_goes_on_without_the_seat_that_is_out_and_all_who_go_out_win():
    hands = "8S | 2D 3D | 4C | 2C JD"
    round_ = position(hands, "9H | 5H | AS | AH", draw="end", scoring=Scoring.FACE, full_lap=True)
    assert public_view(round_).still_to_play == ()
    round_ = played(round_, "0:8S>N")
    view = public_view(round_)
    assert (view.out, view.still_to_play, view.turn) == ((0,), (1, 2, 3), 1)
    assert (view.result, view.hands_left) == (None, None)
    round_ = played(round_, "1:draw 2:4C>E")
    assert (public_view(round_).out, public_view(round_).still_to_play) == ((0, 2), (3,))
    view = public_view(played(round_, "3:draw"))
    assert (view.result.winners, view.hand_sizes, view.still_to_play) == ((0, 2), (0, 3, 0, 3), ())


def test_nobody_draws_for_a_turn_that_the_end_of_the_lap_takes_away():
    round_ = after(dealt(f"{QUICK} | AH 2C", draw="start", full_lap=True), 0, plan(QUICK_MOVES))
    round_ = played(round_, "0:AH>N 1:pass")
    assert (round_.state.result.winners, public_view(round_).hand_sizes) == ((0,), (0, 8))


def test_after_the_first_lap_going_out_ends_the_round_at_once():
    round_ = dealt(f"{QUICK} | AH 2C", "0:draw 1:draw", draw="end", full_lap=True)
    assert after(round_, 0, plan(f"{QUICK_MOVES} AH>N")).state.result.winners == (0,)


def test_each_payment_is_in_the_view_with_its_turn_and_its_reason():
    round_ = dealt(f"{QUICK} | AH 2C", "0:draw 1:KD>NE 1:draw", draw="end", scoring=Scoring.CHIPS)
    assert (public_view(round_).pot, public_view(round_).paid) == (3, (2, 1))
    view = public_view(after(round_, 0, plan(f"{QUICK_MOVES} AH>N")))
    assert view.payments == (
        Payment(0, 0, PaidFor.DEAL),
        Payment(0, 1, PaidFor.DEAL),
        Payment(0, 0, PaidFor.NO_PLAY),
        Payment(2, 1, PaidFor.CARDS_LEFT, 7),
    )
    assert view.payments_in(2) == view.payments[-1:]
    assert (view.result.penalties, view.result.won, view.result.points) == (
        (2, 8),
        (10, 0),
        (10, 0),
    )


def test_a_drawn_card_that_is_played_is_a_play():
    round_ = dealt(f"{QUICK} | 8C AH", "0:draw 0:8C>N 0:draw", scoring=Scoring.CHIPS)
    assert (round_.state.turn, public_view(round_).paid) == (1, (1, 1))


def test_the_pass_that_blocks_a_round_pays_and_a_tie_shares_the_pot():
    piles = "| | | 5H | KH | KD | JK=KB | JK=KB"
    round_ = position("KS | KC", piles, jokers=True, scoring=Scoring.CHIPS)
    round_ = replace(round_, state=replace(round_.state, stock=()))
    result = played(round_, "0:pass 1:pass 0:pass 1:pass").state.result
    assert (result.ending, result.penalties, result.won) == ("blocked", (4, 4), (4, 4))


def test_teams_that_go_out_take_one_share_each_rounded_down():
    result = score_round(CHIPS_IN_PAIRS, held=(0, 5, 3, 7, 0, 2), paid=(1, 2, 1, 1, 1, 2))
    assert (result.winners, result.penalties) == ((0, 1, 3, 4), (1, 2, 4, 1, 1, 4))
    assert team_scores(CHIPS_IN_PAIRS, result.points) == result.won == (6, 6, 0, 6, 6, 0)


@pytest.mark.parametrize(
    ("rules", "totals", "over", "ahead"),
    [
        (CHIPS, (99, 10), False, (0,)),
        (CHIPS, (100, 10, 10), True, (0,)),
        (CHIPS, (104, 104, 10), False, (0, 1)),
        (CHIPS_IN_PAIRS, (60, 10, 60, 10), False, (0, 2)),
        (CHIPS_IN_PAIRS, (9, 100, 0, 9, 100, 0), True, (1, 4)),
        (CHIPS_IN_PAIRS, (100, 100, 0, 100, 100, 0), False, (0, 1, 3, 4)),
        (Rules(pairs=True), (60, 5, 0, 40, 5, 20), True, (1, 4)),
    ],
)
def test_the_best_total_ends_a_match_at_its_target_unless_tied(rules, totals, over, ahead):
    assert (match_is_over(rules, totals, 100), leaders(rules, totals)) == (over, ahead)


@pytest.mark.parametrize(("rules", "order"), [(Rules(), [2, 0, 1]), (CHIPS, [1, 0, 2])])
def test_rank_keys_sort_the_best_first(rules, order):
    assert sorted(range(3), key=rank_keys(rules, (20, 30, 10)).__getitem__) == order


def test_a_record_names_a_newer_rule_only_when_it_is_on():
    assert json.dumps(record_to_json(dealt(STUCK).record)["rules"]) == (
        '{"draw": "chain", "scoring": "face", "pairs": false, "queens": false, "jokers": false, '
        '"speed": false, "must_play": false}'
    )
    assert record_from_json(record_to_json(dealt(STUCK, gaps=True).record)).rules.gaps


@pytest.mark.parametrize("preset", Preset)
def test_a_preset_is_nearest_to_itself(preset):
    assert nearest_preset(PRESETS[preset].rules, PRESETS[preset].target) == (preset, ())


@pytest.mark.parametrize(
    ("rules", "target", "nearest"),
    [
        (Rules(jokers=True, full_lap=True), 100, ("standard", ("jokers", "full_lap", "target"))),
        (replace(PRESETS["chips"].rules, gaps=False), 50, ("chips", ("gaps", "target"))),
        (replace(PRESETS["classic"].rules, draw=DrawRule.CHAIN), 25, ("classic", ("draw",))),
    ],
)
def test_the_nearest_preset_comes_with_what_differs(rules, target, nearest):
    assert nearest_preset(rules, target) == nearest
