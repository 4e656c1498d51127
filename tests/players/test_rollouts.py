"""The fast engine plays a round as the real one does."""

import random
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from bot.engine.events import Drew
from bot.engine.rounds import new_round
from bot.engine.rules import DrawRule, Rules
from bot.engine.views import public_view, seat_view
from bot.players import bitset, easy, styles
from bot.players.draft import Draft, openings, way_out
from bot.players.search.evaluation import Stakes
from bot.players.search.rollouts import JOKER, Conditions, Sample, TurnEnd, play_out
from tests.support.random_play import ALL_RULES
from tests.support.sparring import after, position

CASUAL = partial(styles.casual, random.Random(0).getrandbits(128))
STYLES = (styles.eager, styles.hoarding, styles.careful, styles.patient, CASUAL)


def true_sample(round_, seated, stock=None):
    drafts = [Draft(seat_view(round_, seat)) for seat in range(len(seated))]
    stock = [JOKER if card.is_joker else bitset.bit(card) for card in stock or round_.state.stock]
    reaches, jokers = [d.reach for d in drafts], [d.jokers for d in drafts]
    return Sample(drafts[0].table, reaches, jokers, seated, stock)


def turn(view, style):
    if out := way_out(view):
        return out
    draft = next(openings(view))
    style = styles.eager if view.public.out else style
    draft.play_up_to(style(draft.table, draft.reach, view.public.must_play, view.public.stock))
    return draft


def imagined(round_, seated, stock=None):
    draft = turn(seat_view(round_, 0), seated[0])
    end = TurnEnd(draft.table, draft.reach, draft.jokers, bool(draft.moves))
    return play_out(Conditions.of(public_view(round_)), true_sample(round_, seated, stock), 0, end)


def as_drawn(dealt, ended):
    """The stock in the order that gives each seat the cards that it really drew."""
    draws = [event for event in ended.events[len(dealt.events) :] if isinstance(event, Drew)]
    own, others = ([drew.card for drew in draws if (drew.seat == 0) == mine] for mine in (1, 0))
    return [*others, *ended.state.stock, *reversed(own)]


def test_a_rollout_ends_with_the_real_winners_table_penalties_and_pot():
    rng, seen = random.Random(1), Counter()
    for rules in rng.sample([r for r in ALL_RULES if not (r.jokers or r.speed)], 250):
        players = rng.choice(rules.table_sizes)
        round_ = new_round(rules, players, rng)
        if way_out(seat_view(round_, 0)):
            continue
        seated = rng.choices(STYLES, k=players)
        dealt = round_
        while (seat := round_.state.turn) is not None:
            round_ = after(round_, seat, turn(seat_view(round_, seat), seated[seat]).plan())
        outcome = imagined(dealt, seated, as_drawn(dealt, round_))
        stakes, real = Stakes(seat_view(dealt, 0), None), round_.state.result
        assert outcome.out == public_view(round_).out
        assert tuple(stakes.points(outcome)) == real.points
        assert stakes.win_chance(outcome) == (0 in real.winners)
        last = round_.moves[-1].seat
        table = outcome.reaches[last] if last in outcome.out else outcome.table
        assert table == Draft(seat_view(round_, 0)).table
        seen.update(
            stall=round_.state.stalled, lap=outcome.out != (last,), tie=len(outcome.out) > 1
        )
    assert min(seen.values()) >= 2


def test_the_eager_style_plays_as_easy_does():
    """They can differ only in which of two cards of one rank starts a side."""
    rng, same = random.Random(3), 0
    for _ in range(100):
        draft = Draft(seat_view(new_round(Rules(gaps=True), 2, rng), 0))
        same += styles.eager(draft.table, draft.reach, False, 0) == easy.shed(draft).table
    assert same >= 95


@pytest.mark.parametrize("draw", DrawRule)
def test_a_rollout_with_jokers_loses_no_card(draw):
    rng = random.Random(2)
    for _ in range(30):
        round_ = new_round(Rules(draw, jokers=True), 2, rng)
        before = true_sample(round_, STYLES[:2])
        outcome = imagined(round_, [styles.hoarding] * 2)
        held = sum((reach ^ outcome.table).bit_count() for reach in outcome.reaches)
        in_play = outcome.table.bit_count() + held + sum(outcome.jokers)
        assert all(reach & outcome.table == outcome.table for reach in outcome.reaches)
        assert 54 - len(before.stock) <= in_play <= 54
        assert in_play == 54 or outcome.turns <= len(before.stock)


def test_a_rollout_blocks_when_jokers_hold_the_last_corners():
    round_ = position("KS | KC", "| | | 5H | KH | KD | JK=KB | JK=KB", jokers=True)
    round_ = replace(round_, state=replace(round_.state, stock=()))
    outcome = imagined(round_, [styles.eager] * 2)
    assert (outcome.out, outcome.turns) == ((), 4)
