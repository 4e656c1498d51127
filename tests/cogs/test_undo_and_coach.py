"""Undo and hints."""

import pytest

from bot.engine.rounds import replay
from tests.support.decks import QUICK, QUICK_WIN
from tests.support.play import board, hand, start_game, table_at

EIGHT, PILE = "8♠ on 9♥ · N", "W pile on 6♦ · S"


async def test_undo_takes_back_three_moves_a_turn_and_the_board_says_so(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    assert "nothing to undo" in (await ann.slash("kings undo")).text
    for move in ["w s", *QUICK_WIN[:3]]:
        await ann.slash("kings play", move=move)
    assert "not your turn" in (await bob.slash("kings undo")).text
    await ann.click("Undo")
    await ann.slash("kings undo")
    await ann.click("Undo")
    assert "**Ann** took back a move" in board(world).text
    assert "Undo" not in hand(ann).labels
    assert "3 undos" in (await ann.slash("kings undo")).text
    await world.restart()
    assert list(map(str, table_at(world).round.moves)) == ["0:W>S"]
    assert replay(table_at(world).round.record) == table_at(world).round


async def test_a_control_from_before_an_undo_makes_no_move(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    await ann.click(PILE)
    await ann.click(EIGHT)
    before = hand(ann)
    await ann.click("Undo")
    for label in ("Undo", "Draw", "7♥ on 8♠ · N"):
        await ann.click(label, before)
    await ann.choose("2♠ to empty side · W", before)
    assert list(map(str, table_at(world).round.moves)) == ["0:W>S"]


async def test_undo_stops_at_a_drawn_card(world, ann, bob):
    await start_game(world, ann, bob, deck=f"{QUICK} KS")
    await ann.click("Draw")
    await ann.click(EIGHT)
    await ann.click("Undo")
    assert "had to be played" in (await ann.slash("kings undo")).text


@pytest.mark.parametrize(("rule", "answer"), [("speed", "in Speed Kings"), ("pairs", "partner")])
async def test_there_is_no_undo_in_speed_kings_or_pairs(world, ann, bob, cat, dan, rule, answer):
    await start_game(world, ann, bob, cat, dan, deck="KS", **{rule: True})
    await world.advance(5)
    await ann.slash("kings play", move="ks")
    assert "Undo" not in hand(ann).labels
    assert answer in (await ann.slash("kings undo")).text


async def test_a_hint_is_on_the_hand_or_if_typed_below_it_until_the_turn_ends(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK, rated=False, draw="end")
    reply = await ann.slash("kings hint")
    assert reply.message.id in [message.id for message in ann.ephemerals]
    await ann.click("Hint", hand(ann))
    assert "Hint." in hand(ann).text and not any("Hint." in m.text for m in ann.ephemerals)
    await ann.slash("kings hint")
    await ann.click("Draw", hand(ann))
    assert not any("Hint." in message.text for message in ann.screen())


async def test_a_hint_is_private_asks_first_and_keeps_a_win_off_the_leaderboard(world, ann):
    await start_game(world, ann, computers=1, deck=QUICK)
    assert "8♠" not in (await ann.click("Hint")).text and not table_at(world).seats[0].hinted
    await ann.click("Show the hint")
    assert "8♠" not in board(world).text and ann.dms[-1].id == hand(ann).id
    for move in QUICK_WIN:
        assert "8♠…2♠\xa0→\xa0N" in hand(ann).text and "will not count" in hand(ann).text
        await ann.slash("kings play", move=move)
    assert not any("Hint." in message.text for message in ann.dms)
    assert sum("Cards left" in message.text for message in ann.ephemerals) == 1
    async with world.bot.services.database.snapshot() as session:
        assert [row[0] for row in await session.all("SELECT counted FROM results")] == [0, 0]
    assert "won with a hint" in world.messages()[-1].text


async def test_hints_need_a_computer_seat_or_a_friendly_game_and_a_leaver_is_neither(
    world, ann, bob
):
    await start_game(world, ann, bob, deck=QUICK)
    await bob.slash("kings leave")
    assert "Hint" not in hand(ann).labels
    assert "Hints are only for" in (await ann.slash("kings hint")).text
    await ann.slash("kings leave")
    await start_game(world, ann, bob, deck=QUICK, rated=False)
    assert "not your turn" in (await bob.slash("kings hint")).text
    assert "8♠" in (await ann.slash("kings hint")).text
