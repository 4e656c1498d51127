"""Messages end up right, however presses, redraws and failures interleave."""

import asyncio

import discord
import pytest

from bot.ui.publishing.publisher import Publisher
from bot.ui.tokens import Token
from tests.support.decks import QUICK, QUICK_WIN, STUCK
from tests.support.play import board, hand, moves_on, start_game, table_at

EIGHT = "8♠ on 9♥ · N"


def live_hands(person):
    return [message for message in person.dms if moves_on(message)]


@pytest.fixture
def slow_answers(monkeypatch):
    """Have Discord act on a kind of request at once, and take its time to say so."""

    def slow(owner, method, times=1000):
        request, delays = getattr(owner, method), [0.6] * times

        async def answered_late(*arguments, **keywords):
            answer = await request(*arguments, **keywords)
            await asyncio.sleep(delays.pop() if delays else 0)
            return answer

        monkeypatch.setattr(owner, method, answered_late)

    return slow


async def test_nobody_times_out_while_no_message_gets_through(world, ann, bob):
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    down = world.fail("*", "*", status=503, times=None)
    await world.advance(600)
    assert not table_at(world).round.moves
    down.clear()
    await world.advance(16)
    assert len(live_hands(ann)) == 1
    await world.advance(120)
    assert table_at(world).round.moves


async def test_a_player_is_called_when_the_one_they_waited_for_leaves(world, ann, bob):
    await start_game(world, ann, bob, deck=STUCK, draw="end", pace="daily")
    await ann.click("Draw")
    waiting = hand(ann)
    await bob.slash("kings leave")
    assert hand(ann).id != waiting.id and "Draw" in hand(ann).labels


async def test_a_deleted_board_is_posted_again_after_other_failures_too(world, ann, bob):
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    await world.restart()
    world.fail("PATCH", f"/channels/{world.channel.id}/*", status=503, times=4)
    await ann.click("Draw")
    world.delete(board(world))
    await world.advance(60)
    assert "**Bob**'s turn" in board(world).text


async def test_a_move_in_speed_kings_redraws_each_hand_once(world, ann, bob):
    deck = "8S 2C 2S 3S 4C 4S QS | 8C KD 9C 9S TD JD JH | 9H AS AD AC"
    await start_game(world, ann, bob, deck=deck, speed=True)
    await world.advance(5)
    seen = len(world.gate.versions)
    await ann.click("8♠ → N")
    assert sum(message.channel_id == bob.dm.id for message in world.gate.versions[seen:]) == 1


async def test_a_tap_on_a_hand_that_was_just_replaced_does_not_revive_it(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    tap = ann.button(EIGHT)
    await world.advance(89)
    await ann.click(tap)
    (live,) = live_hands(ann)
    assert live.id != tap.message.id and "7♥ on 8♠ · N" in live.labels


async def test_a_press_that_beats_the_answer_to_the_send_keeps_its_hand(
    world, ann, bob, slow_answers
):
    await start_game(world, ann, bob, deck=QUICK, draw="end")
    slow_answers(discord.PartialMessageable, "send")
    await ann.click("Draw", wait=0.2)
    await bob.click("K♦ to corner · NE", wait=5)
    (live,) = live_hands(bob)
    assert "Q♣ on K♦ · NE" in live.labels


async def test_the_board_comes_down_even_while_it_is_being_edited(world, ann, bob, slow_answers):
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    slow_answers(discord.PartialMessage, "edit")
    old = board(world)
    await ann.click("Draw", wait=0.1)
    await bob.slash("kings board")
    assert [message.id == old.id for message in world.messages()] == [False]


async def test_an_answer_that_a_press_overtakes_is_not_left_thinking(world, ann, slow_answers):
    await start_game(world, ann, computers=1, deck=QUICK)
    popup = (await ann.slash("kings hand")).message
    slow_answers(Token, "show")
    await ann.click(EIGHT, popup, wait=0.1)
    await ann.click("My hand", wait=0.1)
    await ann.click("Draw", popup, wait=10)
    assert not [message for message in ann.ephemerals if not message.text]


@pytest.mark.parametrize("locale", ["en-US", "fr"])
async def test_a_table_that_closes_between_rounds_promises_no_other(world, ann, bob, locale):
    await start_game(world, ann, bob, deck=QUICK, target=100)
    world.set_locale(locale)
    for move in QUICK_WIN:
        await ann.slash("kings play", move=move)
    await bob.slash("kings leave")
    await ann.slash("kings leave")
    assert not [m for m in world.messages() if ":ready:" in str(m.raw.components)]


async def test_a_hand_that_returns_to_the_dm_has_a_new_nonce(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    for place in ("channel", "dm"):
        await ann.slash("kings-settings preferences", hands=place)
    nonces = [r.json["nonce"] for r in world.gate.requests if r.json and "nonce" in r.json]
    assert len(set(nonces)) == len(nonces) and len(live_hands(ann)) == 1


async def test_a_reminder_in_the_channel_does_not_outlast_its_turn(world, ann):
    ann.close_dms()
    await start_game(world, ann, computers=1, deck=STUCK, draw="end")
    await world.advance(90)
    assert "your turn ends" in world.messages()[-1].content
    await ann.slash("kings draw")
    assert not [message for message in world.messages() if "your turn ends" in message.content]


async def test_a_press_before_the_bot_is_ready_brings_its_table_up_to_date(
    world, ann, bob, monkeypatch
):
    await start_game(world, ann, bob, deck=STUCK, draw="end", pace="daily")
    world.fail("*", "/channels/*", status=503, times=None)
    await ann.click("Draw")
    monkeypatch.setattr(Publisher, "catch_up", lambda _: None)
    async with world.stopped():
        world.clear_faults()
    await ann.click("My hand")
    assert live_hands(bob) and "**Bob**'s turn" in board(world).text


async def test_an_ending_outlasts_a_long_outage_and_notifies_a_slow_table(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK, pace="daily")
    down = world.fail("*", "/channels/*", status=503, times=None)
    for move in QUICK_WIN:
        await ann.slash("kings play", move=move)
    await world.advance(3600)
    down.clear()
    await world.advance(301)
    assert "Game over" in world.messages()[-1].text
    assert world.messages()[-1].pinged == {ann.id, bob.id}


async def test_presses_count_in_the_order_in_which_they_arrived(world, ann, bob, slow_answers):
    await start_game(world, ann, bob, deck=QUICK, speed=True)
    await world.advance(5)
    slow_answers(discord.InteractionResponse, "defer", times=1)
    await ann.click("W → S", wait=0.3)
    assert "Ann got to S first" in (await bob.click("W → S")).text


async def test_anothers_move_leaves_the_ids_of_my_buttons_alone(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK, speed=True)
    await world.advance(5)
    before = {button.label: button.custom_id for button in hand(bob).buttons}
    await ann.click("8♠ → N")
    after = {button.label: button.custom_id for button in hand(bob).buttons}
    assert [after[label] == before[label] for label in ("K♦ → corner", "Draw")] == [True, True]


async def test_a_hand_in_a_closed_dm_is_redrawn_when_pressed_at_no_cost(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    closed = ann.close_dms(50278)
    await world.advance(92)  # The reminder finds the DM closed.
    await ann.click(EIGHT)
    await ann.click("7♥ on 8♠ · N")
    assert "6♠ on 7♥ · N" in hand(ann).labels and closed.hits == 1


async def test_an_outage_of_hours_is_retried_slowly_and_loses_no_table(world, ann, bob):
    await start_game(world, ann, bob, deck=STUCK)
    down = world.fail("*", "/channels/*", status=503, times=None)
    await world.advance(3600)
    hits = down.hits
    await world.advance(3600)
    assert down.hits - hits <= 3 * 13 and not table_at(world).round.moves


async def test_one_refused_picture_is_sent_as_text_and_the_next_is_tried(world, ann, bob):
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    world.fail("POST", f"/channels/{bob.dm.id}/messages", status=400, code=20009)
    await ann.click("Draw")
    assert not hand(bob).files and "Your cards" in hand(bob).content
    await bob.click("Draw")
    await ann.click("Draw")
    assert hand(bob).files


async def test_an_overloaded_bot_drops_a_press_whole_and_times_nobody_out(
    world, ann, bob, monkeypatch
):
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    with monkeypatch.context() as overloaded:
        overloaded.setattr("bot.ui.router._MOST_AT_ONCE", 0)
        await world.advance(110)
        with pytest.raises(AssertionError, match="interaction failed"):
            await ann.click("Draw")
        await world.advance(15)
        assert not table_at(world).round.moves
    await ann.click("Draw")
    assert table_at(world).round.moves


@pytest.mark.parametrize("restart", [False, True])
async def test_a_host_who_leaves_a_lobby_is_left_no_start_button(world, ann, bob, restart):
    await ann.slash("kings new")
    await bob.click("Join")
    assert any("Start" in message.labels for message in ann.dms)
    if restart:
        await world.restart()
    await ann.slash("kings leave")
    assert not any(message.labels for message in ann.dms)
