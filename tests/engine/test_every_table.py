"""One random round for every combination of the rules, at every size of table.

Scoring changes no move, so each round is played for chips, and its last move is then made again
under the other scorings.
"""

import random
from collections import Counter
from dataclasses import replace

import pytest

from bot.engine.cards import KING, full_deck
from bot.engine.legality import legal_moves
from bot.engine.moves import CORNERS, DEAL, DRAW, PASS, SIDES, Entry
from bot.engine.rounds import new_round
from bot.engine.rules import Scoring
from bot.engine.turns import apply
from tests.engine.plain_pot import plain_result
from tests.support.random_play import ALL_RULES

COSTS = {
    Scoring.FACE: lambda card: min(card.rank, 10) or 25,
    Scoring.KINGS: lambda card: {0: 25, KING: 10}.get(card.rank, 1),
}


def play(rules, players, rng):
    """The finished round, and the state before each of its moves."""
    round_, states = new_round(rules, players, rng, rng.randrange(players)), []
    while not (state := round_.state).result:
        seat = rng.randrange(players) if rules.speed else state.turn
        moves = legal_moves(state, seat)
        if not moves or (rules.speed and rng.random() < 0.05):
            entry = Entry(None, DEAL)
        else:  # Draw or Pass comes last.
            entry = Entry(
                seat, moves[-1] if rng.random() < 0.05 else rng.choice(moves[:-1] or moves)
            )
        states.append(state)
        round_ = round_.after(entry)
    return round_, states


def check_deal(state, seen):
    kings, gaps = sum(bool(state.piles[c]) for c in CORNERS), sum(not state.piles[s] for s in SIDES)
    assert gaps == (kings if state.rules.gaps else 0)
    assert not any(card.is_joker for pile in state.piles for card in pile)
    seen["gap"] += gaps


def check_turns(round_, states, seen):
    rules, players = round_.state.rules, round_.state.players
    for state, (seat, move) in zip(states, round_.moves, strict=True):
        if move in (DRAW, PASS) and any(card.rank == KING for card in state.hands[seat]):
            corner_free = not all(state.piles[corner] for corner in CORNERS)
            assert not (rules.must_play_kings and corner_free)
            seen["kept King"] += corner_free
    after_out = [e.seat for s, e in zip(states, round_.moves, strict=True) if not all(s.hands)]
    if rules.full_lap and not rules.speed:
        assert {entry.seat for entry in round_.moves} == set(range(players))
        assert not after_out or states[-1].turn_number == players - 1
        seen["last lap"] += bool(after_out)
    else:
        assert not after_out


def check_scores(round_, before_last, seen):
    state = round_.state
    rules, result = state.rules, state.result
    moves, sizes = list(map(str, round_.moves)), list(map(len, state.hands))
    plain = plain_result(moves, sizes, pairs=rules.pairs, speed=rules.speed)
    found = result.ending, *map(list, (result.winners, result.penalties, result.won))
    assert found == tuple(plain.values())
    assert sum(payment.chips for payment in state.payments) == sum(result.penalties)
    seen[result.ending] += 1
    seen["shared pot"] += max(result.won) < sum(result.penalties)

    free = plain["winners"] if plain["ending"] == "out" else []
    for scoring, cost in COSTS.items():
        other = replace(before_last, rules=replace(rules, scoring=scoring), payments=())
        ended, _ = apply(other, round_.moves[-1])
        owed = [0 if s in free else sum(map(cost, hand)) for s, hand in enumerate(state.hands)]
        sums = [own + rules.pairs * owed[s - len(owed) // 2] for s, own in enumerate(owed)]
        assert list(ended.result.penalties) == owed
        assert list(ended.result.winners) == [s for s, own in enumerate(sums) if own == min(sums)]
        assert (ended.result.won, ended.payments) == (None, ())


@pytest.mark.parametrize("players", range(2, 7))
def test_every_combination_is_dealt_played_and_scored_by_the_rules(players):
    rng, seen = random.Random(players), Counter()
    for rules in ALL_RULES:
        if rules.scoring == Scoring.CHIPS and rules.allows(players):
            round_, states = play(rules, players, rng)
            check_deal(states[0], seen)
            check_turns(round_, states, seen)
            check_scores(round_, states[-1], seen)
            last = round_.state
            cards = (card.held for at in (*last.hands, *last.piles, last.stock) for card in at)
            assert sorted(cards) == sorted(full_deck(jokers=rules.jokers))
    assert set(+seen) >= {"gap", "kept King", "last lap", "out", "blocked"}
    assert seen["shared pot"] or players == 2
