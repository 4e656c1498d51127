"""What a hand says, on a phone, aloud, and in the dark theme."""

import json
import random
import re
import statistics
import textwrap

import pytest

from bot.engine.moves import Entry
from bot.engine.views import seat_view
from bot.players import easy
from bot.tables import lobby, match
from bot.tables.lobby import new_table
from bot.tables.model import Moment
from bot.tables.options import Options
from bot.text.guide import help_panel, rules_panel
from bot.text.lobby import lobby_panel
from bot.ui.screens.hand import hand_page
from tests.support.decks import QUICK
from tests.support.play import CARD, SPOKEN, hand, start_game
from tests.support.tables import ANN, CHANNEL, PEOPLE, SERVER, game, lobby_of, moves


def phone_lines(page):
    text = "\n".join([page.content, page.panel.title, page.panel.body])
    shown = re.sub(r"<t:\d+:R>", "in 2 minutes", text).replace("**", "")
    return sum(len(textwrap.wrap(line, 38)) for line in shown.split("\n"))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_hand_has_twelve_lines_or_fewer_above_its_picture(players):
    moment, lengths = Moment(0, random.Random(players)), []
    for _ in range(10):
        table = lobby.as_dealt(new_table(CHANNEL, SERVER, Options(), PEOPLE[:players]), moment)
        while not table.closure:
            seat = table.round.state.turn
            page = hand_page(table, seat, "#kings-corner in Card Room", 120)
            assert not page.panel.sections
            lengths.append(phone_lines(page))
            move = easy.plan(seat_view(table.round, seat))[0]
            table = match.apply_entry(table, moment, Entry(seat, move))
    assert statistics.median(lengths) <= 12


def test_a_text_hand_is_all_in_words_and_its_first_lines_name_no_card():
    table = moves(game(deck=f"{QUICK} KS 8C"), ANN, "W>S draw draw")
    text = hand_page(table, 0, "#cards", 120, in_words=True).as_text().content
    assert not CARD.search(text) and not SPOKEN.search("\n".join(text.split("\n")[:6]))
    for words in (
        "The south pile runs from 6 of diamonds down to 5 of clubs.",
        "The west side is empty.",
        "drew King of spades and played it in the north-east corner",
        "8 of clubs fits, so it must be played",
    ):
        assert words in text


def test_a_waiting_hand_says_nothing_that_goes_stale():
    text = hand_page(game(), 1, "#cards", 120).as_text().content
    assert "<t:" not in text and "Ann" not in text


def test_draw_hint_and_undo_keep_their_places_and_undo_is_never_disabled(monkeypatch):
    # Otherwise the row would depend on whether an earlier test had started the features.
    monkeypatch.setattr("bot.ui.screens.additions._ABOUT_THE_ROUND", {})

    def last_row(table):
        return [button.label for button in hand_page(table, 0, "", 120).rows[-1]]

    table = game(rated=False, deck=f"{QUICK} 8C")
    assert last_row(table) == last_row(moves(table, ANN, "W>S draw")) == ["Draw", "Hint"]
    assert last_row(moves(table, ANN, "8S>N")) == ["Draw", "Hint", "Undo"]
    asked = table.with_seat(1, wants_pause=True)
    assert last_row(asked)[3:] == last_row(moves(asked, ANN, "8S>N"))[3:] == ["Pause too"]
    assert "Undo" not in last_row(asked)


async def test_black_suits_stay_text_and_an_embeds_picture_has_alt_text(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    await ann.click("W pile on 6♦ · S")
    await ann.slash("kings play", move="2s n")
    await ann.autocomplete("kings play", "move")
    sent = json.dumps([request.json for request in world.gate.requests], ensure_ascii=False)
    shown = re.sub(r'"description": "The board[^"]*"', "", sent)
    assert "♠\ufe0e" in shown and not re.search("[♠♣](?!\ufe0e)", shown)
    assert "Your cards: " in hand(ann).raw.embeds[0]["image"]["description"]


def test_the_rules_are_those_of_the_table_and_help_covers_what_surprises():
    def rules(**choices):
        return rules_panel(Options().amended(**choices), at_table=True).as_text(4000)

    assert "or none" in rules() and "you pass" in rules()
    assert "or none" not in rules(must_play=True) and "passes in a row" not in rules(must_play=True)
    assert not re.search("your turn|pass", rules(speed=True).partition("The host can")[0])
    assert all(word in help_panel().as_text(4000) for word in ("chain", "clock", "leave", "Undo"))
    assert "both partners" in lobby_panel(lobby_of(ANN, pairs=True, target=25), 1).as_text(4000)
