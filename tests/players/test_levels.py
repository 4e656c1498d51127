"""What every computer player does."""

import random
from dataclasses import replace
from functools import cache, partial

import pytest

from bot.arena.contestants import BUILT_IN
from bot.arena.games import ArenaGame, play_game
from bot.engine.moves import DEAL, DRAW, PASS, PileMove, Play, parse_move
from bot.engine.rules import Rules, Scoring
from bot.engine.views import seat_view
from bot.players import easy, hard, medium
from bot.players.levels import MatchScore
from tests.support.random_play import SOME_RULES
from tests.support.sparring import after, position, somewhere, unfinished

PLAYERS = BUILT_IN | {"hard": partial(hard.plan, budget=100)}


@cache
def positions():
    rng = random.Random(1)
    return [somewhere(rules, rng) for rules in SOME_RULES[::2]]


def check_plan(name, round_, seat, plan):
    """The engine refuses an illegal move; this checks that the plan is whole."""
    view, ended = seat_view(round_, seat), after(round_, seat, plan)
    if round_.state.rules.speed:
        waits = name in ("medium", "hard") and view.legal == (DRAW,)
        assert len(plan) == (bool(view.legal) and not waits)
    else:
        assert all(isinstance(move, Play | PileMove) for move in plan[:-1])
        assert plan[-1] in (DRAW, PASS) or not ended.state.hands[seat]


def written(plan):
    return " ".join(map(str, plan))


@pytest.mark.parametrize("name", PLAYERS)
def test_plans_are_legal_and_whole_at_any_stage_of_a_round(name):
    for at, (round_, seat) in enumerate(positions()):
        match = MatchScore((10,) * round_.state.players, 25) if at % 3 else None
        check_plan(name, round_, seat, PLAYERS[name](seat_view(round_, seat), at, match))


@pytest.mark.parametrize("name", PLAYERS)
def test_forced_cards_stalls_and_huge_hands_are_played_legally(name):
    rng, seen = random.Random(2), set()
    for eagerness in (0, 0, 0, 0.1, 0.1, 0.3, 0.5):
        for round_ in unfinished(Rules(jokers=True), rng.random(), eagerness, players=2):
            state = round_.state
            kinds = {
                "forced joker": state.forced and state.forced.is_joker,
                "forced card": state.forced and rng.random() < 0.2,
                "stalled": state.stalled and rng.random() < 0.2,
                "huge hand": len(state.hands[state.turn]) >= 14 and rng.random() < 0.3,
            }
            if any(kinds.values()):
                seen |= {kind for kind, found in kinds.items() if found}
                plan = PLAYERS[name](seat_view(round_, state.turn), 0, None)
                check_plan(name, round_, state.turn, plan)
    assert seen == set(kinds)


@pytest.mark.parametrize("name", PLAYERS)
def test_a_thirty_card_hand_is_played_legally(name):
    hand = " ".join(rank + suit for rank in "A23468TQ" for suit in "SHDC")
    round_ = position(f"{hand} JK | 5S", "7S | 9H", jokers=True)
    check_plan(name, round_, 0, PLAYERS[name](seat_view(round_, 0), 0, None))


@pytest.mark.parametrize("name", PLAYERS)
def test_rearranging_hidden_cards_never_changes_a_seeded_choice(name):
    rng = random.Random(3)
    for round_, seat in positions()[::4]:
        state = round_.state
        others = [other for other in range(state.players) if other != seat]
        hidden = [*state.stock, *(card for other in others for card in state.hands[other])]
        rng.shuffle(hidden)
        hands = list(state.hands)
        for other in others:
            hands[other] = tuple(hidden.pop() for _ in hands[other])
        twin = replace(round_, state=replace(state, hands=tuple(hands), stock=tuple(hidden)))
        choose = PLAYERS[name]
        assert choose(seat_view(twin, seat), 7, None) == choose(seat_view(round_, seat), 7, None)


@pytest.mark.parametrize("name", PLAYERS)
def test_a_seat_out_of_turn_has_no_plan(name):
    assert PLAYERS[name](seat_view(position("5S | 8S", "9H | AS | AH | AD"), 1), 0, None) == ()


@pytest.mark.parametrize("name", PLAYERS)
def test_everyone_takes_a_plain_way_out(name):
    round_ = position("5S 4H KD QC 8S | 2C", "6D | 9H | AS | 7D")
    assert after(round_, 0, PLAYERS[name](seat_view(round_, 0), 0, None)).state.result


def test_easy_moves_piles_plays_all_it_can_and_fills_a_side_with_its_highest_card():
    round_ = position("QS 7H 3D 2D | 5S", "9H | 8S | AS | AH")
    assert written(easy.plan(seat_view(round_, 0))) == "E>N 7H>N QS>E draw"


def test_easy_never_lets_a_joker_take_a_corner_while_it_fits_elsewhere():
    round_ = position("JK 2D 2H | 5S", "9H | 5H | AS | AH", jokers=True)
    assert written(easy.plan(seat_view(round_, 0))) == "JK=4B>E draw"


def test_the_hoarder_waits_until_it_must_play():
    waits, must = (
        PLAYERS["hoarder"](seat_view(position("8S 2D | 5S", "9H|5H|AS|AH", **rules), 0), 0, None)
        for rules in ({}, {"must_play": True})
    )
    assert (written(waits), written(must)) == ("draw", "8S>N draw")


@pytest.mark.parametrize("name", ["medium", "hard"])
def test_the_better_levels_find_a_way_out_that_easy_misses(name):
    round_ = position("QS 6H | 2C", "| 5S | AS | AH")
    view = seat_view(round_, 0)
    assert not after(round_, 0, easy.plan(view)).state.result
    assert after(round_, 0, PLAYERS[name](view, 0, None)).state.result


@pytest.mark.parametrize(("name", "stuck"), [("easy", (DRAW,)), ("medium", ()), ("hard", ())])
def test_in_speed_kings_the_better_levels_wait_for_the_deal_when_stuck(name, stuck):
    def plan(hand, **rules):
        view = seat_view(position(f"{hand} | 5S", "9H | 5H | AS | AH", **rules), 0)
        return PLAYERS[name](view, 0, None)

    assert plan("2D JD", speed=True) == stuck
    assert written(plan("2D 8S", speed=True)) == "8S>N"
    assert plan("2D JD") == (DRAW,)


def test_the_arena_deals_when_everyone_in_speed_kings_waits():
    (record,) = play_game(ArenaGame(("medium", "medium"), Rules(speed=True), 0, 0, 0, 0)).records
    moves = {entry.move for entry in record.moves}
    assert DEAL in moves
    assert DRAW not in moves


def test_medium_keeps_a_king_and_a_card_that_would_free_a_side():
    round_ = position("KS 8S 4C 2D JD | 5S", "9H | 7D | 5H | AH")
    assert written(medium.plan(seat_view(round_, 0))) == "4C>S draw"


def test_medium_sheds_a_hand_that_would_lose_the_match():
    view = seat_view(position("KS 2D JD | 5S", "9H | 7D | 5H | AH"), 0)
    assert written(medium.plan(view, MatchScore((0, 0), 100))) == "draw"
    assert written(medium.plan(view, MatchScore((85, 0), 100))) == "KS>NE draw"


def test_medium_opens_the_board_for_a_partner_who_is_nearly_out():
    hands = "KS 2D JD | 2S 3S 4S 5S 6S | QH | 2C 3C 4C 5C 6C"
    alone, paired = (
        medium.plan(seat_view(position(hands, "9H | 7D | 5H | AH", pairs=pairs), 0))
        for pairs in (False, True)
    )
    assert (written(alone), written(paired)) == ("draw", "KS>NE draw")


def test_at_six_seats_mediums_partner_is_the_seat_opposite():
    def plan(hands):
        round_ = position(f"KS 2D JD | {hands}", "9H | 7D | 5H | AH", pairs=True)
        return written(medium.plan(seat_view(round_, 0)))

    full = ["2S 3S 4S 5S", "2C 3C 4C 5C", "6S 7S 9S TS", "6C 7C 9C TC"]
    assert plan(" | ".join([*full[:2], "QH", *full[2:]])) == "KS>NE draw"
    assert plan(" | ".join([full[0], "QH", *full[1:]])) == "draw"


def test_under_chips_medium_does_not_fear_its_own_total():
    view = seat_view(position("KS 2D JD | 5S", "9H | 7D | 5H | AH", scoring=Scoring.CHIPS), 0)
    assert written(medium.plan(view, MatchScore((99, 0), 100))) == "draw"


@pytest.mark.parametrize("name", ["medium", "hard"])
def test_in_the_last_lap_the_better_levels_shed_unless_their_partner_is_out(name):
    def plan(pairs):
        hands = "4C | 2S 3S | KS 8S JD JH 2D | 6C 9C"
        round_ = position(hands, "9H | 7D | 5H | AH", draw="end", full_lap=True, pairs=pairs)
        round_ = after(after(round_, 0, [parse_move("4C>S")]), 1, [DRAW])
        return written(PLAYERS[name](seat_view(round_, 2), 0, None))

    assert set(plan(pairs=False).split()) == {"KS>NE", "8S>N", "E>N", "JD>E", "draw"}
    assert plan(pairs=True) == "draw"


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(pairs=True, queens=True, jokers=True, speed=True)]
)
def test_a_match_between_the_quick_levels_comes_to_an_end(rules):
    result = play_game(ArenaGame(("easy", "medium", "hoarder", "medium"), rules, 50, 0, 0, 0))
    assert result.winners
    assert max(result.totals) >= (25 if rules.pairs else 50)
