"""Every legal move can be pressed, within Discord's limits."""

from dataclasses import replace
from itertools import pairwise

from bot.engine.cards import JOKER, full_deck
from bot.engine.legality import Reason
from bot.engine.moves import Play, parse_card
from bot.engine.views import seat_view
from bot.results.scope import Scope
from bot.tables.model import TableFacts
from bot.tables.options import Options
from bot.tables.places import InChannel
from bot.tables.seat import Seat
from bot.ui.components import Button, Select
from bot.ui.screens.move_controls import move_rows, read_token
from tests.support.decks import QUICK, dealt
from tests.support.random_play import SOME_RULES, positions

EXTRAS = [Button(label, label) for label in ("Undo", "Hint", "Take the win")]


def rows_for(view, before=()):
    options = Options(view.public.rules)
    table = TableFacts(
        id=10**9,
        place=InChannel(1),
        scope=Scope(1),
        options=options,
        seats=(Seat(),) * 4,
        turn_start_revision=9999,
    )
    return move_rows(table, view, EXTRAS, before)


def essence(move, piles):
    """Empty sides are alike, as are empty corners, and on them cards of one rank and colour."""
    if isinstance(move, Play) and not piles[move.to]:
        return move.card.rank, move.card.red, move.card.is_joker
    return move


def check(view, before=()):
    rows = rows_for(view, before)
    selects = [row for row in rows if isinstance(row, Select)]
    buttons = [button for row in rows if not isinstance(row, Select) for button in row]
    ids = [control.id for control in selects + buttons]
    assert len(rows) <= 5
    assert all(1 <= len(row) <= 5 for row in rows if not isinstance(row, Select))
    assert all(1 <= len(select.options) <= 25 for select in selects)
    assert len(set(ids)) == len(ids) and max(map(len, ids)) <= 100
    assert all(len(button.label) <= 80 for button in buttons)

    tokens = [b.id.split(":")[-1] for b in buttons if ":move:" in b.id and not b.disabled]
    tokens += [option.value for s in selects if not s.disabled for option in s.options]
    offered, piles = [read_token(token, 1, 1)[0] for token in tokens], view.public.piles
    if view.obligation and view.obligation[0] == Reason.MUST_PLAY_KING:  # A press says why not.
        offered = [move for move in offered if move != view.public.closing_move]
    assert set(offered) <= set(view.legal)
    for button in (button for button in buttons if ":run:" in button.id):
        first, others = button.id.split(":")[-2:]
        play = read_token(first, 1, 1)[0]
        cards = [play.card, *map(parse_card, others.split(","))]
        assert play in view.legal and not (view.forced or view.public.rules.speed)
        assert set(cards) <= set(view.hand) - {JOKER}
        assert all(card.fits_on(top) for top, card in pairwise(cards))
    assert {essence(move, piles) for move in offered} == {essence(m, piles) for m in view.legal}
    return rows


def test_every_legal_move_is_offered_in_random_positions():
    for seed, rules in enumerate(SOME_RULES[::2]):
        rows = ()
        for position in positions(rules, seed, eagerness=0.1 + seed % 4 / 5):
            rows = check(seat_view(position, position.state.turn or 0), rows)


def with_everything_else_in_hand(piles, **rules):
    piles = tuple(tuple(map(parse_card, pile.split())) for pile in piles.split("|"))
    hand = (
        *(card for card in full_deck() if not any(card in pile for pile in piles)),
        JOKER,
        JOKER,
    )
    position = dealt(QUICK, jokers=True, **rules)
    return seat_view(
        replace(position, state=replace(position.state, hands=(hand, ()), piles=piles)), 0
    )


def test_a_huge_hand_with_two_jokers_and_three_empty_sides_can_make_every_move():
    check(with_everything_else_in_hand("5H||||KS|KH QS||"))


def test_the_busiest_boards_overflow_into_a_select_and_lose_no_move():
    for piles in (
        "9S 8H|7S 6H 5S|4H 3S||KS|KH QS JH TS|KC QH JS TH|",
        "9S 8H|7S 6H 5S|4H 3S||KS|KH QS JH TS|KC QH JS TH|KD",
        "9S 8H|7S 6H 5S|4H 3S|7C|KS|KH QS JH TS|KC QH JS TH|KD",
    ):
        for speed in (False, True):
            rows = check(with_everything_else_in_hand(piles, speed=speed))
            assert any(isinstance(row, Select) and "More" in row.placeholder for row in rows)


def test_a_run_is_offered_once_for_each_place_and_never_in_part():
    deck = "KS QH QD 8S 8C 7H 2D | 2C 3C 4C 7C 9C TC JC | 9H AS 6D 5C"
    rows = rows_for(seat_view(dealt(deck, "0:W>S"), 0))
    assert [b.label for row in rows if isinstance(row, tuple) for b in row if ":run:" in b.id] == [
        "K♠ Q♦ → corner",
        "8♣ 7♥ → N",
        "8♣ 7♥ → W",
    ]


def cells(rows):
    return [(b.label, b.disabled) for row in rows[:-1] if not isinstance(row, Select) for b in row]


def test_in_speed_kings_a_move_keeps_its_cell_and_a_lost_move_is_not_replaced_at_once():
    deck = "8S 7H KS 2C 2D 3C 3D | 8C 9S 9C TD TH JD JH | 9H AS 4H AD"
    first = rows_for(seat_view(dealt(deck, speed=True), 0))
    second = rows_for(seat_view(dealt(deck, "1:8C>N", speed=True), 0), first)
    king, eight, three = "K♠ → corner", "8♠ → N", "3♣ → S"
    assert cells(first)[:3] == [(king, False), (eight, False), (three, False)]
    assert cells(second)[:4] == [
        (king, False),
        (eight, True),
        (three, False),
        ("7♥ → N", False),
    ]
    assert len(first) == len(second)
