"""In a format with no-shows, nobody gains from a lead that was built while they risked nothing."""

import random
from dataclasses import replace

from bot.engine.moves import Entry
from bot.engine.rounds import new_round
from bot.engine.views import seat_view
from bot.players import easy
from bot.tables import absence, match, verdict
from bot.tables.formats import Format
from bot.tables.model import Closure, SeatEventKind
from bot.text.endings import ending_panel
from bot.text.hand import away_text, hand_heading
from tests.support.tables import ANN, BOB, CAT, DAN, at, game, wait_until


def without_ann():
    """A deal in which her substitute will go out."""
    table = replace(game(ANN, BOB, CAT, DAN, target=0), format=Format(has_no_shows=True))
    deals = (new_round(table.rules, 4, random.Random(seed), 0) for seed in range(100))
    tables = (wait_until(replace(table, current=deal), 120) for deal in deals)
    return next(t for t in tables if not play_until(t, lambda t: t.closure).hand_sizes[0])


def play_until(table, done):
    while not done(table):
        seat = table.round.state.turn
        move = easy.plan(seat_view(table.round, seat))[0]
        table = match.apply_entry(table, at(), Entry(seat, move))
    return table


def back_with_a_lead():
    leading = play_until(without_ann(), lambda table: table.hand_sizes[0] <= 2)
    return absence.sit_down(leading, at(), ANN)


def test_a_no_show_who_is_back_at_once_plays_for_real_and_can_lose():
    table = without_ann()
    assert "for fun" in away_text(table, 0, "here")
    table = absence.sit_down(table, at(), ANN)
    assert verdict.winners(play_until(table, lambda table: table.closure)) == (0,)
    gone_again = absence.substitute(table, at(), 0, SeatEventKind.REPLACED)
    assert not verdict.is_no_show(gone_again, gone_again.seats[0])


def test_a_no_show_who_comes_back_to_a_lead_plays_for_fun():
    table = back_with_a_lead()
    assert "for fun" in hand_heading(table, seat_view(table.round, 0), "here")
    table = absence.sit_down(absence.leave(table, at(), ANN.user_id), at(), ANN)
    table = play_until(table, lambda table: table.closure)
    ann, *others = verdict.outcome(table, 0).seats
    assert table.hand_sizes[0] == 0 and (ann.won, ann.counted, ann.place) == (False, False, 4)
    assert any(seat.won for seat in others) and all(seat.counted for seat in others)
    assert "came too late: Ann" in ending_panel(table, None).body


def test_someone_who_plays_for_fun_keeps_no_table_open_and_wins_no_forfeit():
    table = back_with_a_lead()
    for person in (BOB, CAT, DAN):
        table = absence.leave(table, at(), person.user_id)
    assert table.closure == Closure.ABANDONED and not verdict.winners(table)
