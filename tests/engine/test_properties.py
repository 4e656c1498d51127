"""What holds in every position, under a wide sample of the rules."""

import json
import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine import NotationError, legal_entries, record_from_json, record_to_json, replay
from bot.engine.cards import CARDS_BY_NOTATION, full_deck
from bot.engine.events import Drew
from bot.engine.legality import objection
from bot.engine.moves import DEAL, DRAW, PASS, PLACES, Entry, PileMove, Play, parse_entry
from bot.engine.rounds import Round
from bot.engine.rules import Rules
from bot.engine.views import public_view, seat_view
from tests.support.random_play import SOME_RULES, positions

EVERY_MOVE = [
    *(Play(card, to) for card in CARDS_BY_NOTATION.values() for to in PLACES),
    *(PileMove(source, to) for source in PLACES for to in PLACES),
    DRAW,
    PASS,
    DEAL,
]


@pytest.fixture(scope="module")
def rounds():
    return [list(positions(rules, seed)) for seed, rules in enumerate(SOME_RULES)]


def sample(rounds, each):
    rng = random.Random(0)
    return [position for played in rounds for position in rng.sample(played, each)]


def test_cards_are_conserved(rounds):
    for played in rounds:
        whole = Counter(full_deck(jokers=played[0].state.rules.jokers))
        for state in (position.state for position in played):
            places = [*state.hands, *state.piles, state.stock]
            assert Counter(card.held for place in places for card in place) == whole


def test_exactly_the_listed_moves_are_accepted(rounds):
    for state in (position.state for position in sample(rounds[::2], 1)):
        tried = [
            Entry(seat, move) for seat in (None, *range(state.players + 1)) for move in EVERY_MOVE
        ]
        accepted = [entry for entry in tried if objection(state, entry) is None]
        assert Counter(accepted) == Counter(legal_entries(state))


def test_records_round_trip(rounds):
    for *_, last in rounds:
        record = record_from_json(json.loads(json.dumps(record_to_json(last.record))))
        assert record == last.record
        assert replay(record) == last


def test_every_round_ends_and_only_jokers_or_speed_can_block_it(rounds):
    for *_, last in rounds:
        rules = last.state.rules
        assert last.state.result.ending == "out" or rules.jokers or rules.speed


def rearranged(position, viewer, rng):
    """The same round, had the cards that `viewer` cannot see lain otherwise."""
    state = position.state
    others = [seat for seat in range(state.players) if seat != viewer]
    hidden = [*state.stock, *(card for seat in others for card in state.hands[seat])]
    rng.shuffle(hidden)
    hands = [
        tuple(hidden.pop() for _ in hand) if seat in others else hand
        for seat, hand in enumerate(state.hands)
    ]
    forced = hands[state.turn][-1] if state.forced and state.turn != viewer else state.forced
    events = tuple(
        replace(event, card=rng.choice(full_deck()))
        if isinstance(event, Drew) and event.seat != viewer
        else event
        for event in position.events
    )
    opening = replace(position.opening, deck=position.opening.deck[::-1])
    state = replace(state, hands=tuple(hands), stock=tuple(hidden), forced=forced)
    return Round(opening, position.moves, state, events)


def test_rearranging_hidden_cards_never_changes_a_view(rounds):
    rng = random.Random(1)
    for position in sample([played[:-1] for played in rounds], 2):
        assert public_view(rearranged(position, None, rng)) == public_view(position)
        for seat in range(position.state.players):
            assert seat_view(rearranged(position, seat, rng), seat) == seat_view(position, seat)


def test_every_entry_is_read_back_from_its_notation():
    entries = [Entry(None if move == DEAL else 3, move) for move in EVERY_MOVE]
    assert [parse_entry(str(entry)) for entry in entries] == entries


json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 7) | st.text("0:7H>N dra", max_size=6),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["draw", "pairs", "x"]), inner, max_size=2)
    ),
    max_leaves=4,
)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(
    key=st.sampled_from(["format", "rules", "players", "first", "deck", "moves", "names"]),
    value=json_values,
)
def test_a_damaged_record_is_read_whole_or_refused_with_a_cause(key, value):
    data = record_to_json(next(positions(Rules(), 0)).record) | {key: value}
    try:
        record = record_from_json(data)
    except NotationError as error:
        assert " " in str(error)
    else:
        assert record_from_json(record_to_json(record)) == record
