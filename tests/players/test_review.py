"""A review finds missed ways out and clear mistakes, from what the seat could see."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import permutations
from statistics import fmean, stdev

import pytest

from bot.engine.cards import ACE, JOKER
from bot.engine.legality import IllegalMove, pile_moves, plays
from bot.engine.moves import DRAW, PASS, SIDES, PileMove, Play
from bot.engine.rounds import replay, replay_steps
from bot.engine.rules import DrawRule, Rules
from bot.engine.views import seat_view
from bot.players import easy, medium, styles
from bot.players.draft import way_out
from bot.players.levels import MatchScore
from bot.players.review import chances, turns
from bot.players.review.chances import Comparison, PlanEnd, compare
from bot.players.review.reasons import Difference, reason
from bot.players.review.turns import decisions, is_mistake, review
from bot.players.search.evaluation import Stakes
from tests.players.test_rollouts import as_drawn, true_sample, turn
from tests.support.decks import CARELESS, CARELESS_MOVES, QUICK, dealt
from tests.support.random_play import SOME_RULES, positions
from tests.support.sparring import after, plan, position, would_free

WIN = "0:8S>N 0:7H>N 0:6S>N 0:5H>N 0:4S>N 0:3H>N 0:2S>N"
RECORD = dealt(CARELESS, CARELESS_MOVES).record
LAST_LAP = dealt(QUICK, f"{WIN} 1:draw", draw="end", full_lap=True).record
quick_review = partial(review, budget=0)


def played_out(rules, seed):
    *_, last = positions(rules, seed, 0.9)
    return last.record


def test_going_out_at_the_first_chance_misses_nothing():
    assert quick_review(dealt(QUICK, WIN).record, 0).missed == ()


def test_each_missed_turn_is_listed_once_with_moves_that_go_out():
    moves = "0:8S>N 0:draw 1:draw 0:draw 1:draw"
    record = dealt(f"{QUICK} | AH 2C AD 2D", moves, draw="end").record
    missed = quick_review(record, 0).missed
    assert [(chance.at, chance.turn) for chance in missed] == [(0, 1), (3, 2)]
    for chance in missed:
        then = replay(replace(record, moves=record.moves[: chance.at]))
        assert after(then, 0, chance.moves).state.result.winners == (0,)


def test_a_chance_that_comes_with_a_chain_draw_is_found():
    deck = "7H 6S 5H 4S 3H 2S AH | KD QC 9C 9S TD JD JH | 9H AS AD AC | 8S TH"
    (missed,) = quick_review(dealt(deck, "0:draw 0:8S>N 0:draw").record, 0).missed
    assert (missed.at, missed.turn, str(missed.moves[0])) == (1, 1, "8S>N")


def test_going_out_before_the_lap_is_over_is_one_won_turn():
    found = quick_review(LAST_LAP, 0)
    assert (found.won, found.chances, found.missed) == (True, (1.0,), ())


@pytest.mark.parametrize(("pairs", "missed"), [(False, 1), (True, 0)])
def test_going_out_after_a_partner_is_no_missed_chance(pairs, missed):
    deck = (
        "8S 7H 6S 5H 4S 3H 2S | 2C 3C 4C 6C 7C 8C 9C | KD QC JH TS 9D KS QH | 2D 3D 4D 5D 7D 8D TD"
        " | 9H AS 6D 5C"
    )
    rules = {"draw": "end", "full_lap": True, "pairs": pairs}
    record = dealt(deck, f"{WIN} 1:draw 2:draw 3:draw", players=4, **rules).record
    found = quick_review(record, 2)
    assert (len(found.missed), found.won) == (missed, pairs)


def test_a_turn_that_is_not_over_is_not_missed():
    assert quick_review(dealt(QUICK, "0:8S>N").record, 0).missed == ()


def test_in_speed_kings_a_chance_is_missed_when_it_is_lost():
    deck = "7H 6S 5H 4S 3H 2S AH | 7D QC 9C 9S TD JD JH | 8S AS AD AC"
    assert quick_review(dealt(deck, "0:7H>N", speed=True).record, 0).missed == ()
    (missed,) = quick_review(dealt(deck, "1:7D>N", speed=True).record, 0).missed
    assert (missed.at, len(missed.moves)) == (0, 7)


def test_a_careless_turn_is_shown_with_a_better_one_and_its_reason():
    found = review(RECORD, 1)
    (mistake,) = found.mistakes
    assert (mistake.turn, mistake.at, mistake.played) == (
        1,
        4,
        plan("KD>SW QD>SE N>SE TD>W 9S>W AS>S 9H>N draw"),
    )
    assert (mistake.reason.difference, str(mistake.reason.card)) == (Difference.FREED_PILE, "QD")
    assert found.chances[0] == mistake.comparison.better_chance > mistake.comparison.played_chance
    assert len(found.chances) == 2 and not (found.won or found.down_to_cards)


def test_a_review_is_the_same_whatever_the_hidden_cards_were():
    """Each twin has the same moves, with the unseen cards in other places."""
    record = dealt(CARELESS, " ".join(CARELESS_MOVES.split()[:16])).record
    state = replay(record).state
    hidden = [at for at, card in enumerate(record.deck) if card in state.hands[0] + state.stock]
    expected, rng = review(record, 1, budget=60_000), random.Random(1)
    assert expected.mistakes
    twins = []
    while len(twins) < 3:
        deck = list(record.deck)
        for at, source in zip(hidden, rng.sample(hidden, len(hidden)), strict=True):
            deck[at] = record.deck[source]
        with suppress(IllegalMove):  # Seat 0 may now draw a card that it would have had to play.
            twins.append(replay(replace(record, deck=tuple(deck))))
    for twin in twins:
        assert set(twin.state.hands[0]) != set(state.hands[0]) and twin.state.stock != state.stock
        assert review(twin.record, 1, budget=60_000) == expected


def test_what_happened_later_does_not_change_how_a_turn_is_judged():
    early, whole = review(replace(RECORD, moves=RECORD.moves[:12]), 1), review(RECORD, 1)
    assert early.mistakes == whole.mistakes and early.chances == whole.chances[:1]


def test_a_turn_is_measured_on_other_samples_than_chose_it(monkeypatch):
    drawn = {}

    def spy_on(module):
        def samples(*arguments, real=module.samples):
            for sample in real(*arguments):
                drawn.setdefault(module, set()).add(tuple(sample.stock))
                yield sample

        monkeypatch.setattr(module, "samples", samples)

    spy_on(chances)
    spy_on(chances.hard)
    first = next(decisions(list(replay_steps(RECORD)), 1))
    compare(first.view, first.played, None, 10_000)
    assert drawn[chances] and drawn[chances.hard].isdisjoint(drawn[chances])


@pytest.mark.parametrize(
    ("gap", "error", "flagged"), [(0.2, 0.02, True), (0.2, 0.1, False), (0.03, 0.001, False)]
)
def test_a_gap_must_be_large_and_clear_of_its_noise(gap, error, flagged):
    assert is_mistake(Comparison((), 0.4, 0.4 + gap, error)) == flagged


def test_the_error_is_the_spread_of_the_gap_over_seeds(monkeypatch):
    first, found = next(decisions(list(replay_steps(RECORD)), 1)), []
    for seed in range(10, 40):
        monkeypatch.setattr(chances, "CONFIRMING_SEED", seed)
        found.append(compare(first.view, first.played, None, 0))
    assert 0.6 < stdev(each.gap for each in found) / fmean(each.error for each in found) < 1.5


def test_shedding_points_to_save_a_match_is_no_mistake():
    hands = "KS KH KD QS QH QC 9D 2D 6C AS | 5S 6S 7S 8D"
    view = seat_view(position(hands, "JC | 4D | 4H | 9C", draw="end"), 0)
    found = compare(view, easy.plan(view), MatchScore((30, 90), 100), 30_000)
    assert found.gap > 0 and found.worse_for_match
    assert not compare(view, easy.plan(view), None, 0).worse_for_match
    assert not is_mistake(Comparison((), 0.4, 0.9, 0.01, worse_for_match=True))


def test_a_loss_is_down_to_the_cards_only_if_nothing_was_given_away():
    deck = "KD QC 9C 9S TD JD JH | 8S 7H 6S 5H 4S 3H 2S | 9H AS AD AC | 2C"
    start = dealt(deck, draw="end")
    ended = after(start, 0, chances.hard.plan(seat_view(start, 0), 0))
    while not ended.state.result:
        seat = ended.state.turn
        ended = after(ended, seat, medium.plan(seat_view(ended, seat)))
    assert review(ended.record, 0).down_to_cards
    assert not quick_review(ended.record, 1).down_to_cards, "it won"
    assert not review(ended.record, 0, not_own={0}).down_to_cards, "a turn was not judged"


def test_small_slips_that_add_up_are_not_put_down_to_the_cards(monkeypatch):
    monkeypatch.setattr(turns, "LEAST_GAP", 1)
    found = review(RECORD, 1)
    assert not (found.mistakes or found.missed or found.down_to_cards)


def test_moves_made_for_the_player_are_not_theirs():
    found = review(RECORD, 1, not_own={11})
    assert (found.mistakes, found.not_own, len(found.chances)) == ((), (1,), 2)
    missing = dealt(QUICK, "0:draw", draw="end").record
    assert quick_review(missing, 0).missed and not quick_review(missing, 0, not_own={0}).missed


def test_a_pile_left_unmoved_changes_the_chain_draw_as_on_the_real_engine():
    start = position("QS 9D 3C 3D AH | JD JH 7S 2C 2S", "9H | 8S | 5H | AD")
    view, rng, kept = seat_view(start, 0), random.Random(1), 0
    ending = PlanEnd.after(view, (DRAW,))
    for _ in range(20):
        stock = tuple(rng.sample(start.state.stock, len(start.state.stock)))
        round_ = replace(start, state=replace(start.state, stock=stock))
        begun = round_
        round_ = after(round_, 0, [DRAW])
        kept += not round_.state.forced
        while (seat := round_.state.turn) is not None:
            round_ = after(round_, seat, turn(seat_view(round_, seat), styles.careful).plan())
        sample = true_sample(begun, [styles.careful] * 2, as_drawn(begun, round_))
        outcome = ending.play_out(view, sample)
        assert tuple(Stakes(view, None).points(outcome)) == round_.state.result.penalties
    assert 0 < kept < 20


@pytest.mark.parametrize("rules", SOME_RULES[::13])
def test_every_variant_is_reviewed_with_legal_turns(rules):
    record = played_out(rules, 1)
    found = quick_review(record, record.first)
    assert found.judged != rules.speed == (not found.chances)
    assert all(0 <= chance <= 1 for chance in found.chances)
    gaps = [mistake.comparison.gap for mistake in found.mistakes]
    assert gaps == sorted(gaps, reverse=True) and len(gaps) <= 3
    assert len({mistake.turn for mistake in found.mistakes}) == len(gaps)
    for mistake in found.mistakes:
        then = replay(replace(record, moves=record.moves[: mistake.at]))
        assert mistake.comparison.better[-1] in (DRAW, PASS)
        after(then, record.first, mistake.comparison.better)


def is_true(why, round_, played, better):
    seat = round_.state.turn
    mine, other = (
        after(round_, seat, [m for m in moves if isinstance(m, Play | PileMove)]).state
        for moves in (played, better)
    )
    for state, count in zip((mine, other), why.fitting, strict=True):
        unseen = [
            *state.stock,
            *(c for s, hand in enumerate(state.hands) if s != seat for c in hand),
        ]
        assert count == sum(any(plays([card], state.piles)) for card in unseen)
    blocked = all(other.piles[side] for side in SIDES) and not any(pile_moves(other.piles))
    more_kept = other.hands[seat].count(why.card) - mine.hands[seat].count(why.card)
    assert (why.difference == Difference.LAST_TURN) == (not all(round_.state.hands))
    match why.difference:
        case Difference.LEFT_SIDE_EMPTY:
            return blocked and not mine.piles[why.place]
        case Difference.LEFT_PILE_TO_MOVE:
            return blocked and any(move.source == why.place for move in pile_moves(mine.piles))
        case Difference.SPENT_JOKER:
            return more_kept > 0 and why.card == JOKER
        case Difference.FREED_PILE:
            shown, then = (would_free(s.piles, why.card, why.place) for s in (round_.state, other))
            return more_kept > 0 and then and why.after_moves != shown
        case Difference.GAVE_CARD | Difference.SPENT_ACE:
            return more_kept > 0 and (why.card.rank == ACE) == (why.difference.name == "SPENT_ACE")
        case Difference.KEPT_CARD:
            return more_kept < 0 and len(other.hands[seat]) < len(mine.hands[seat])
        case Difference.LAST_TURN:
            return after(round_, seat, played).state.result
        case Difference.OTHER_BOARD:
            return len(other.hands[seat]) == len(mine.hands[seat]) and mine.piles != other.piles


def test_a_pile_that_only_the_better_moves_lay_is_marked_as_to_come():
    view = seat_view(position("2D AC QS 7C | 5S", "6H 5C | 9C | 4D 3S | JC"), 0)
    why = reason(view, plan("S>N 2D>N AC>N QS>S draw"), plan("S>N AC>S draw"))
    assert (why.difference, str(why.card), why.after_moves) == (Difference.FREED_PILE, "2D", True)


def test_every_reason_is_true_of_its_two_turns():
    given = set()
    rules = [
        Rules(draw, jokers=True, must_play_kings=on) for on in (False, True) for draw in DrawRule
    ]
    rounds = [list(positions(each, seed, 0.6, players=2)) for seed, each in enumerate(rules)]
    for steps in (*rounds, list(replay_steps(LAST_LAP))):
        for decision in (*decisions(steps, 0), *decisions(steps, 1)):
            view = decision.view
            if way_out(view):
                continue
            for played, better in permutations(
                {decision.played, easy.plan(view), medium.plan(view)}, 2
            ):
                if PlanEnd.after(view, played) != PlanEnd.after(view, better):
                    why = reason(view, played, better)
                    assert is_true(why, steps[decision.entries.start], played, better), (
                        why.difference
                    )
                    given.add(why.difference)
    assert given == set(Difference)
