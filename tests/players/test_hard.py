"""What `hard` infers, and what it plays for."""

import random
from collections import Counter
from itertools import islice

import pytest

from bot.arena import hoarder
from bot.engine.moves import DRAW, parse_entry
from bot.engine.rounds import new_round
from bot.engine.rules import DrawRule, Rules, Scoring
from bot.engine.views import public_view, seat_view
from bot.players import bitset, easy, hard, medium, styles
from bot.players.levels import MatchScore
from bot.players.search.evaluation import Stakes
from bot.players.search.rollouts import JOKER, RolloutEnd
from bot.players.search.sampling import read_habits, samples
from tests.support.decks import dealt
from tests.support.random_play import SOME_RULES
from tests.support.sparring import after, cards, position, somewhere


def watch(rival, seed, turns, **rules):
    """A round after the hoarder, in seat 0, has seen these turns of a rival."""
    round_ = new_round(Rules(**rules), 2, random.Random(seed))
    while (seat := round_.state.turn) is not None and round_.state.turn_number < 2 * turns:
        round_ = after(round_, seat, (rival if seat else hoarder).plan(seat_view(round_, seat)))
    return round_


def stakes(rules, players, seat, match=None):
    return Stakes(seat_view(new_round(rules, players, random.Random(0)), seat), match)


def guessed_styles(rival):
    guessed = Counter()
    for seed in range(12):
        round_ = watch(rival, seed, 8, draw=DrawRule.END)
        if not round_.state.result:
            guesses = samples(seat_view(round_, 0), random.Random(0))
            guessed.update(sample.styles[1] for sample in islice(guesses, 20))
    return guessed


def test_samples_agree_with_the_view():
    rng = random.Random(1)
    for rules in SOME_RULES[::5]:
        round_, seat = somewhere(rules, rng)
        view = seat_view(round_, seat)
        sample = next(samples(view, rng))
        found = Counter(sample.stock)
        for other, size in enumerate(view.public.hand_sizes):
            if other != seat:
                hand = sample.reaches[other] ^ sample.table
                assert hand.bit_count() + sample.jokers[other] == size
                found.update(
                    [*map(bitset.kinds, bitset.each_card(hand)), *[JOKER] * sample.jokers[other]]
                )
        hands = round_.state.hands
        hidden = sum(hands[:seat] + hands[seat + 1 :], round_.state.stock)
        assert found == Counter(JOKER if card.is_joker else bitset.bit(card) for card in hidden)


def test_a_rivals_style_is_told_from_its_moves():
    for rival, style in (
        (easy, styles.eager),
        (hoarder, styles.hoarding),
        (medium, styles.careful),
    ):
        guessed = guessed_styles(rival)
        assert guessed[style] > 0.6 * guessed.total()


def test_a_rival_who_opens_the_board_but_keeps_cards_that_fit_is_taken_for_casual():
    round_ = position("2D 2H JD | KS 8S 5S 3S", "9H | 6H | AS | AH", draw="end")
    moves = "0:draw 1:KS>NE 1:draw 0:draw 1:8S>N 1:5S>E 1:draw"
    for entry in moves.split():
        round_ = round_.after(parse_entry(entry))
    guesses = islice(samples(seat_view(round_, 0), random.Random(0)), 20)
    assert {sample.styles[1].func for sample in guesses} == {styles.casual}


@pytest.mark.parametrize(
    ("hand", "piles", "stock", "played"),
    [
        ("8S AC KD", "9H | 2H | 5H | JH", 9, "AC"),  # A rival may hold a red 7 or a black Queen.
        ("8S 7H 7D", "9H | 2H | 5H | JH", 9, "8S"),
        ("8S AC KD", "9H | 2H | 5H | JH", 0, "8S AC KD"),
        ("7C 6H 3H", "9H | JH | 9D", 9, "6H"),
        ("6H 3H", "9H | JH | 9D", 9, ""),
    ],
)
def test_the_patient_style_plays_what_others_cannot_use(hand, piles, stock, played):
    table = bitset.from_cards(cards(piles.replace("|", " ")))
    ended = styles.patient(table, bitset.from_cards(cards(hand), table), False, stock)
    assert ended == bitset.from_cards(cards(played), table)


def test_a_few_samples_do_not_overrule_the_patient_turn():
    view = seat_view(position("8S AC KD 3D | 5S 6S", "9H | 2H | 5H | JH"), 0)
    plans = {hard.plan(view, seed, budget=100) for seed in range(20)}
    assert [" ".join(map(str, plan)) for plan in plans] == ["AC>E draw"]


def test_what_easy_is_known_not_to_hold_it_does_not_hold():
    for seed in range(30):
        round_ = watch(easy, seed, 4, draw=list(DrawRule)[seed % 3])
        habits = read_habits(public_view(round_))[1]
        assert habits.could_be_eager
        if hand := round_.state.hands[1]:
            assert not habits.last_table or any(habits.ruled_out)
            for card, ruled_out in zip(hand, habits.ruled_out, strict=True):
                assert not bitset.bit(card) & ruled_out


def test_a_match_is_played_for_its_totals_and_a_round_for_the_win():
    table = bitset.from_cards(cards("9H"))
    cheap, dear = (
        RolloutEnd((1,), table, [bitset.from_cards(cards(hand), table), table], [0, 0], 1)
        for hand in ("2S", "KS QS TD")
    )
    won = RolloutEnd((0,), table, [table, bitset.from_cards(cards("2S"), table)], [0, 0], 1)

    def values(match):
        return list(map(stakes(Rules(), 2, 0, match).win_chance, (dear, cheap, won)))

    assert values(None) == [0, 0, 1]
    assert 0 < values(MatchScore((0, 0), 100))[0] < values(MatchScore((0, 0), 100))[1] < 0.5
    assert values(MatchScore((75, 99), 100))[::2] == [0, 1]


def test_a_partner_going_out_is_a_win():
    outcome = RolloutEnd((2,), 0, [1, 2, 0, 4, 8, 16], [0] * 6, 1)
    chances = [stakes(Rules(pairs=True), 6, seat).win_chance(outcome) for seat in range(6)]
    assert chances == [0, 0, 1, 0, 0, 1]


def test_under_chips_a_match_is_played_for_the_pots():
    def chance(out, totals, turns_without_play=0):
        outcome = RolloutEnd(out, 0, [1, 2], [0, 0], 1, turns_without_play)
        return stakes(Rules(scoring=Scoring.CHIPS), 2, 0, MatchScore(totals, 100)).win_chance(
            outcome
        )

    assert chance((1,), (0, 0)) < chance((0, 1), (0, 0)) < chance((0,), (0, 0))
    assert chance((0,), (0, 0)) < chance((0,), (0, 0), 9) < chance((0,), (90, 0))
    assert (chance((0,), (97, 99)), chance((1,), (99, 97))) == (1, 0)


def test_a_rival_who_had_to_play_kings_held_none_and_chose_nothing():
    hands = "2D 2H JD 3S 4S 5S 6S | KS 8S 7S 3C 4C 5C 6C"
    moves = "0:draw 1:KS>NE 1:draw"
    round_ = dealt(f"{hands} | 9H 6H AS AH | 2S 2C", moves, draw="end", must_play_kings=True)
    assert not read_habits(public_view(round_))[1].played_by_choice
    guesses = islice(samples(seat_view(round_, 0), random.Random(0)), 300)
    kings = {((each.reaches[1] ^ each.table) & bitset.KINGS).bit_count() for each in guesses}
    assert kings == {0, 1}, "only the card that it has drawn since can be one"


def test_hard_sheds_cards_that_would_cost_the_match_and_otherwise_keeps_them():
    view = seat_view(position("KS QH JS TH 2D 2H | 5S", "9H | 7D | 5H | AH", draw="end"), 0)
    assert hard.plan(view, 1, budget=8000) == (DRAW,)
    shedding = hard.plan(view, 1, MatchScore((60, 95), 100), budget=8000)
    assert [play.card for play in shedding[:3]] == list(cards("KS QH JS"))


def test_hard_beats_easy_even_on_a_small_budget():
    wins = 0
    for seed in range(30):
        round_ = new_round(Rules(DrawRule.END), 2, random.Random(seed), first=seed % 2)
        while (seat := round_.state.turn) is not None:
            view = seat_view(round_, seat)
            plan = easy.plan(view) if seat else hard.plan(view, seed, budget=1500)
            round_ = after(round_, seat, plan)
        wins += round_.state.result.winners == (0,)
    assert wins >= 20
