"""Presses and typed moves: what they do, and what a late or wrong one is told."""

import asyncio

import pytest

from tests.support.decks import QUICK, QUICK_WIN, STUCK
from tests.support.play import board, hand, open_lobby, start_game, table_at
from tests.support.simulation.world import SimulatedDiscord

EIGHT, PILE = "8♠ on 9♥ · N", "W pile on 6♦ · S"


def moves(world):
    return " ".join(map(str, table_at(world).round.moves))


async def test_a_hand_links_its_table_and_offers_each_move_as_one_press(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    assert f"Your turn at <#{world.channel.id}>" in hand(ann).content
    assert "8♠ 7♥ 6♠ 5♥ 4♠ 3♥ 2♠" in hand(ann).text
    assert hand(ann).labels == [EIGHT, PILE, "8♠…2♠ on 9♥ · N", "Draw", "Replay"]
    assert hand(bob).labels == ["Replay"]
    await ann.click(EIGHT)
    assert "**Ann** played 8♠." in board(world).text and "N 9♥ 8♠" in board(world).text


async def test_a_turn_arrives_as_a_new_message_that_says_what_happened(world, ann, bob):
    await start_game(world, ann, bob, deck=f"{QUICK} 2D", draw="end")
    waiting = hand(bob)
    await ann.click(EIGHT)
    await ann.click("Draw")
    assert "drew 2♦" in hand(ann).text and hand(ann).labels == ["Replay"]
    assert hand(bob).id != waiting.id and not hand(bob).silent
    assert "**Ann** played 8♠." in hand(bob).text and "Ann · 7 cards" in hand(bob).text
    assert "Bob · 7 cards ◂ to move" in board(world).text


async def test_an_empty_side_is_filled_from_a_select_or_with_few_cards_a_button(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    await ann.click(PILE)
    await ann.choose("2♠ to empty side · W")
    assert moves(world) == "0:W>S 0:2S>W"
    for label in ("Undo", EIGHT, "7♥ on 8♠ · N"):
        await ann.click(label)
    assert not hand(ann).selects
    await ann.click("3♥ → W")
    assert moves(world) == "0:W>S 0:8S>N 0:7H>N 0:3H>W"


async def test_a_run_is_one_press_and_one_undo_and_is_stored_as_its_moves(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK.replace("5H", "QH"))
    await ann.click(PILE)
    run = ann.button("8♠ 7♥ 6♠ on 9♥ · N")
    await asyncio.gather(ann.click(run), ann.click(run))
    await ann.click("Q♥ → W")
    await world.restart()
    assert moves(world) == "0:W>S 0:8S>N 0:7H>N 0:6S>N 0:QH>W"
    for left in ("0:W>S 0:8S>N 0:7H>N 0:6S>N", "0:W>S"):
        await ann.click("Undo")
        assert moves(world) == left
    for move in QUICK_WIN[:3]:
        await ann.slash("kings play", move=move)
    await ann.click("Undo")
    assert moves(world) == "0:W>S 0:8S>N 0:7H>N"


async def test_a_run_that_has_lost_a_card_plays_none_and_a_whole_one_can_go_out(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    run = ann.button("8♠…2♠ on 9♥ · N")
    await ann.click(PILE)
    await ann.choose("2♠ to empty side · W")
    await ann.click(run)
    assert moves(world) == "0:W>S 0:2S>W"
    await ann.click("8♠…3♥ on 9♥ · N")
    assert table_at(world) is None and "Rematch" in world.messages()[-1].labels


async def test_a_drawn_card_with_one_place_plays_itself_and_one_with_two_waits(world, ann, bob):
    await start_game(world, ann, bob, deck=f"{QUICK} KS 8C")
    await ann.click("Draw")
    assert "drew K♠ and played it in the NE corner" in hand(ann).text
    await ann.click(PILE)
    await ann.click("Draw")
    assert hand(ann).labels == ["8♣ on 9♥ · N", "8♣ to empty side · W", "Replay"]
    assert "8♣" not in board(world).text
    assert "must be played first" in (await ann.slash("kings play", move="8s n")).text


async def test_a_joker_is_one_press_on_a_pile_and_a_choice_on_an_empty_place(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK.replace("3H 2S", "JK JK"), jokers=True)
    assert {"Joker: red K", "Joker (black 8) → N"} <= set(hand(ann).labels)
    await ann.click("Joker (black 8) → N")
    assert "7♥ → N" in hand(ann).labels
    await ann.click("W → S")
    await ann.choose("Joker (red Queen)")
    assert moves(world) == "0:JK=8B>N 0:W>S 0:JK=QR>W"
    assert "W Joker (red Queen)" in board(world).text


async def test_quick_taps_on_one_hand_all_stand_while_they_mean_the_same(world, ann, bob):
    await start_game(
        world, ann, bob, deck="KS KH 8S 8C 2S 3S 4S | 2C 3C 4C 5C 6C 7C 9C | 9H AS AD AH"
    )
    shown = hand(ann)
    for label in ("K♠ to corner · NE", "K♥ to corner · NE", EIGHT, "8♣ on 9♥ · N", "Draw"):
        await ann.click(label, shown)
    assert moves(world) == "0:KS>NE 0:KH>SE 0:8S>N"
    assert hand(ann).labels == ["Draw", "Replay", "Undo", "Auto-draw"]


async def test_a_double_tap_never_draws_twice(world, ann, bob):
    await start_game(world, ann, bob, deck=f"{QUICK} KS")
    draw = ann.button("Draw")
    await asyncio.gather(ann.click(draw), ann.click(draw))
    assert moves(world) == "0:draw 0:KS>NE"


async def test_the_winning_move_pressed_twice_is_one_win(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    for move in QUICK_WIN[:-1]:
        await ann.slash("kings play", move=move)
    last = ann.button("2♠ on 3♥ · N")
    await asyncio.gather(ann.click(last), ann.click(last))
    assert "That game is over" in (await ann.click(last)).text
    assert sum("Game over" in message.text for message in world.messages()) == 1
    async with world.bot.services.database.snapshot() as session:
        assert len(await session.all("SELECT 1 FROM results WHERE won")) == 1


async def test_a_button_from_an_earlier_turn_or_release_says_so_privately(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK, draw="end")
    old = ann.button(EIGHT)
    await ann.click("Draw")
    await bob.click("Draw")
    reply = await ann.click(old)
    assert reply.private and "earlier in the game" in reply.text
    assert [message.id for message in ann.dms if EIGHT in message.labels] == [hand(ann).id]
    from_the_future = old.custom_id.replace(":1:8S", ":99:8S")
    assert "earlier in the game" in (await ann.click_id(from_the_future, hand(ann))).text
    for retired in ("k0:move:1", "k1:shuffle:1", "play"):
        reply = await ann.click_id(retired, board(world))
        assert reply.private and "older version" in reply.text
    assert moves(world) == "0:draw 1:draw"


async def test_a_spectator_changes_nothing_and_sees_no_hand(world, ann, bob, cat):
    await start_game(world, ann, bob, deck=QUICK)
    for reply in (
        await cat.click("My hand"),
        await cat.click_id(ann.button(EIGHT).custom_id, board(world)),
        await cat.slash("kings draw"),
    ):
        assert reply.text == "You have no seat at this table."
    assert await cat.autocomplete("kings play", "move") == {}
    assert moves(world) == "" and len(world.messages()) == 1


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("7h n", "7♥ needs a black 8; N shows 9♥."),
        ("7h", "7♥ needs an empty side, or a black 8 on top of a pile, and there is neither."),
        ("kd ne", "You do not hold K♦."),
        ("pass", "a turn ends with a draw"),
        ("banana", "could not read that"),
        ("x" * 500, "could not read that"),
    ],
)
async def test_a_wrong_move_gets_the_true_reason_privately(world, ann, bob, text, answer):
    await start_game(world, ann, bob, deck=QUICK)
    reply = await ann.slash("kings play", move=text)
    assert reply.private and answer in reply.text
    assert "not your turn" in (await bob.slash("kings play", move="kd")).text
    assert "could not read" in (await bob.slash("kings play", move="kx")).text
    assert moves(world) == ""


async def test_autocomplete_offers_the_callers_moves_by_name_with_notation_as_values(
    world, ann, bob
):
    await start_game(world, ann, bob, deck=QUICK)
    offered = await ann.autocomplete("kings play", "move")
    assert offered == {"Draw": "draw", EIGHT: "8S>N", PILE: "W>S"}
    assert await ann.autocomplete("kings play", "move", "eight north") == {EIGHT: "8S>N"}
    assert await bob.autocomplete("kings play", "move") == {}


async def test_a_player_at_two_servers_is_asked_which_table_and_moves_only_that_one(
    world, ann, bob
):
    await start_game(world, ann, bob, deck=QUICK)
    server = world.add_server("Elsewhere")
    away = world.add_channel("cards", server)
    server.add_member(ann.user)
    server.add_member(bob.user)
    ann.channel = bob.channel = away
    await start_game(world, ann, bob, deck=QUICK)
    assert f"<#{away.id}> in Elsewhere" in hand(ann).content
    await ann.click(PILE)
    asked = await ann.slash("kings play", move="8s n", where=ann.dm)
    assert len(asked.message.labels) == 2
    await ann.click(asked.message.buttons[0])
    assert moves(world) == "0:8S>N"
    assert list(map(str, table_at(world, away).round.moves)) == ["0:W>S"]


async def test_the_board_comes_down_when_asked_and_there_is_only_one(world, ann, bob):
    await start_game(world, ann, bob)
    bob.say("chat")
    await bob.slash("kings board")
    assert [m.content for m in world.messages()] == ["chat", ""]
    assert world.messages()[-1].silent and "My hand" in world.messages()[-1].labels


async def test_old_buttons_work_after_a_restart(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    await ann.click("My hand")
    await world.restart(downtime=3600)
    await ann.click(EIGHT, ann.ephemerals[-1])
    await ann.click(PILE, ann.dms[-1])
    assert moves(world) == "0:8S>N 0:W>S"


async def test_the_table_says_when_holding_back_is_over(world, ann, bob):
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    while not table_at(world).round.state.stalled:
        assert "No holding back" not in board(world).text
        await [ann, bob][table_at(world).round.state.turn].slash("kings draw")
    mover = [ann, bob][table_at(world).round.state.turn]
    assert "No holding back" in board(world).text and "Pass" not in hand(mover).labels


async def test_nothing_that_others_see_depends_on_a_hidden_card(errors, caplog):
    caplog.set_level("DEBUG", "bot")

    async def seen_by_others(deck):
        caplog.clear()
        async with SimulatedDiscord() as world:
            ann, bob = world.add_member("Ann"), world.add_member("Bob")
            await start_game(world, ann, bob, deck=deck, draw="end")
            await ann.click(EIGHT)
            await ann.slash("kings play", move="2s e")
            await ann.click("Draw")
            await bob.click("My hand")
            others = [m for m in world.gate.versions if m.channel_id != ann.dm.id]
            others = [m for m in others if not m.ephemeral or m.raw.visible_to(bob.id)]
            logged = [r.getMessage() for r in caplog.records if "table=" in r.getMessage()]
            return sorted(repr((m.text, m.raw.components, m.files)) for m in others), logged

    other_hand = QUICK.replace("7H 6S 5H 4S 3H", "QH QD TS TC 4C")
    assert await seen_by_others(f"{QUICK} 2D") == await seen_by_others(f"{other_hand} KC")


async def test_before_the_deal_there_is_nothing_to_play(world, ann, bob):
    await open_lobby(world, ann, bob)
    for command in ("kings hand", "kings draw", "kings undo", "kings hint"):
        assert "not started" in (await ann.slash(command)).text


async def test_the_board_in_a_dm_follows_the_players_choice_of_text(world, ann, bob):
    await start_game(world, ann, bob)
    assert (await ann.slash("kings board", where=ann.dm)).message.files
    await ann.slash("kings-settings preferences", pictures=False)
    shown = (await ann.slash("kings board", where=ann.dm)).message
    assert "Stock: " in shown.content and not shown.files
