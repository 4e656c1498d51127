"""What a table's pictures and their alt text show, and to whom."""

import io
from dataclasses import replace

from PIL import Image

from bot.pictures.palette import GOLD
from bot.tables.model import Closure
from bot.text.endings import notable
from bot.ui.screens.hand import hand_page
from bot.ui.screens.public import summary_page, table_page
from tests.support.decks import QUICK_MOVES
from tests.support.tables import ANN, BOB, game, moves


def shown(page):
    return page.picture.draw(), page.picture.alt


def gold(page):
    colours = Image.open(io.BytesIO(page.picture.draw())).convert("RGB").getcolors()
    return sum(count for count, colour in colours if colour == GOLD)


def renamed(table, **changes):
    return table.with_people(replace(table.people[BOB.key], **changes))


def won_by_ann():
    return moves(game(), ANN, QUICK_MOVES)


def test_deals_that_differ_only_in_hidden_cards_give_the_same_pictures_and_alt_text():
    one = moves(game(), ANN, "8S>N")
    state = one.round.state
    swapped = (state.hands[0], state.stock[:7]), (*state.hands[1], *state.stock[7:])
    other = replace(
        one, current=replace(one.round, state=replace(state, hands=swapped[0], stock=swapped[1]))
    )
    for page in (
        lambda table: table_page(table, 120),
        lambda table: hand_page(table, 0, "", 120),
        lambda table: summary_page(table.closed(Closure.CLAIMED), None),
    ):
        assert shown(page(one)) == shown(page(other))
    bobs = [shown(hand_page(table, 1, "", 120)) for table in (one, other)]
    assert bobs[0][0] != bobs[1][0] and bobs[0][1] != bobs[1][1]


def test_someone_forgotten_leaves_the_pictures():
    for table, page in ((game(), table_page), (won_by_ann(), summary_page)):
        other = renamed(table, name="Zed", username="zed")
        assert shown(page(table, 120))[0] != shown(page(other, 120))[0]
        gone, also_gone = (page(renamed(each, user_id=None), 120) for each in (table, other))
        assert shown(gone) == shown(also_gone) and "Former player" in gone.picture.alt
        assert gone.digest != page(table, 120).digest


def test_the_text_says_whose_a_mark_is():
    table = renamed(game(), name="さくら")
    assert "❷\xa0さくら" in table_page(table, 120).panel.body
    assert "❷\xa0さくら" in hand_page(table, 0, "", 120).panel.body
    assert "❷" not in table_page(game(), 120).panel.body


def test_only_a_win_looks_like_one_and_plain_text_keeps_everything():
    table = won_by_ann()
    winner, loser = (hand_page(table, seat, "", None) for seat in (0, 1))
    assert min(gold(winner), gold(summary_page(table, None))) > 50_000 > 1000 > gold(loser)
    assert "Cards left" not in loser.panel.as_text(2000)
    assert "Cards left" in loser.picture.alt and "Cards left" in loser.as_text().content
    assert summary_page(game().closed(Closure.BY_ADMIN), None).picture is None


def test_a_long_turn_is_notable():
    table = won_by_ann()
    assert notable(table) == "✨ Ann played 7 cards in one turn."
    assert notable(table.with_seat(0, best_turn=3)) == "✨ Ann went out in 1 turn."
    speed = replace(table, options=table.options.amended(speed=True))
    assert notable(speed.with_seat(0, best_turn=0)) is None
    assert notable(table.with_seat(1, best_turn=10)) == "✨ Bob played 10 cards in one turn."
