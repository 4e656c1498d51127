"""Whatever Discord does, no move is lost, no table stalls and nothing is retried in a loop."""

import aiohttp
import pytest

from tests.support.decks import QUICK, QUICK_WIN, STUCK
from tests.support.play import board, hand, play_on, press_next, start_game, table_at

EIGHT = "8♠ on 9♥ · N"


def alerts(world, person):
    return [message for message in world.messages() if person.id in message.pinged]


def board_path(world):
    return f"/channels/{world.channel.id}/messages*"


@pytest.mark.parametrize("code", [50007, 50278, 40003])
async def test_dms_closed_during_a_game_move_the_alert_to_the_channel(world, ann, bob, code):
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    closed = bob.close_dms(code)
    for _ in range(3):
        await ann.click("Draw")
        (alert,) = alerts(world, bob)
        await bob.click("Draw", (await bob.click("My hand", alert)).message)
        assert not alerts(world, bob)
    await world.restart()
    await ann.click("Draw")
    assert closed.hits == 1 and alerts(world, bob) and not alerts(world, ann)


async def test_dms_that_were_only_throttled_are_tried_again_later(world, ann, bob):
    bob.close_dms(40003)
    await start_game(world, ann, bob, deck=STUCK, draw="end", pace="relaxed")
    bob.open_dms()
    await world.advance(700)
    await ann.click("Draw")
    assert "Draw" in bob.dms[-1].labels and not alerts(world, bob)


async def test_a_dm_that_cannot_even_be_opened_is_closed_too(world, ann):
    refused = world.fail("POST", "/users/@me/channels", status=400, code=50007, times=None)
    await ann.slash("kings new")
    assert "cannot DM you" in alerts(world, ann)[0].text and refused.hits == 1


async def test_a_deleted_board_is_posted_again(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    world.delete(board(world))
    await ann.click(EIGHT)
    assert "played 8♠" in board(world).text


async def test_a_deleted_hand_is_sent_again(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    world.delete(hand(ann))
    await ann.slash("kings play", move="8s n", wait=16)
    assert "7♥ on 8♠ · N" in ann.dms[-1].labels


async def test_a_deleted_dm_channel_is_opened_again(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK, draw="end")
    world.fail("POST", f"/channels/{bob.dm.id}/messages", status=404, code=10003)
    await ann.click("Draw")
    assert "Draw" in bob.dms[-1].labels


@pytest.mark.parametrize("heard", [True, False])
async def test_a_dealt_game_whose_channel_is_gone_goes_on_by_dm(world, ann, bob, heard):
    await bob.slash("kings-settings preferences", hands="channel")
    await start_game(world, ann, bob, deck=QUICK, draw="end")
    if heard:
        world.delete(world.channel)
    else:
        world.fail("*", board_path(world), status=404, code=10003, times=None)
    ann.channel = bob.channel = world.add_channel("elsewhere")
    await ann.click("Draw")
    await world.restart()
    assert "goes on here" in bob.dms[-1].content
    await bob.click("Draw")
    for move in QUICK_WIN:
        await ann.slash("kings play", move=move)
    while len(world.bot.services.tables):
        assert await press_next(ann) or await press_next(bob)
    assert "🏆" in bob.dms[-1].text and "1 game" in (await bob.slash("stats")).text


async def test_a_player_who_cannot_be_called_at_all_gets_a_day(world, ann, bob):
    bob.close_dms()
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    world.delete(world.channel)
    ann.channel = bob.channel = world.add_channel("elsewhere")
    await ann.click("Draw")
    await world.advance(23 * 3600)
    assert "Draw" in (await bob.slash("kings hand")).message.labels
    await world.advance(3600 + 120)
    assert "ran out of time" in hand(ann).text


async def test_a_lobby_whose_channel_is_gone_and_a_removed_server_close(world, ann, bob, cat):
    await start_game(world, ann, bob, deck=QUICK)
    await cat.slash("kings new", where=(other := world.add_channel()))
    world.delete(other)
    await world.advance(5)
    assert len(world.bot.services.tables) == 1 and "is gone" in cat.dms[-1].text
    world.delete(world.server)
    await world.advance(5)
    assert len(world.bot.services.tables) == 0
    assert "is gone" in bob.dms[-1].text and ann.dms[-1].labels == ["Replay"]


async def test_a_server_that_removed_the_bot_while_it_was_down_loses_its_tables(world, ann, bob):
    await start_game(world, ann, bob)
    async with world.stopped():
        world.delete(world.server)
    await world.advance(5)
    assert len(world.bot.services.tables) == 0


async def test_an_outage_closes_nothing_and_times_nobody_out(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    world.set_outage(world.server, down=True)
    await world.advance(1000)
    world.set_outage(world.server, down=False)
    await world.advance(0)
    assert not table_at(world).round.moves
    await ann.click(EIGHT)
    assert "played 8♠" in board(world).text


@pytest.mark.parametrize("permission", ["attach_files", "embed_links"])
async def test_without_pictures_the_board_falls_back_to_text_and_comes_back(
    world, ann, bob, permission
):
    await start_game(world, ann, bob, deck=QUICK)
    world.deny(permission)
    await ann.click(EIGHT)
    assert "**N** 9♥ 8♠" in board(world).content and not board(world).files
    assert "My hand" in board(world).labels
    world.deny()
    await ann.click("7♥ on 8♠ · N")
    assert board(world).files and board(world).embeds and not board(world).content


@pytest.mark.parametrize("code", [50001, 50013, 160005])
async def test_shut_out_of_the_channel_the_game_goes_on_by_dm_with_no_retries(
    world, ann, bob, code
):
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    await world.restart()  # Join's token would reach the board whatever the bot may do.
    refused = world.fail("*", board_path(world), status=403, code=code, times=None)
    for person in (ann, bob) * 3:
        await person.click("Draw", hand(person))
    assert "cannot post in the table's channel" in hand(ann).content
    assert refused.hits <= 2
    refused.clear()
    await ann.slash("kings hand")
    assert "28 cards in the stock" in board(world).text and "cannot post" not in hand(ann).content


async def test_an_archived_thread_is_reopened_by_posting_the_board_again(world, ann, bob):
    ann.channel = bob.channel = thread = world.add_thread("game", world.channel)
    await start_game(world, ann, bob, deck=QUICK)
    world.set_thread(thread, archived=True)
    await ann.click(EIGHT)
    assert ["played 8♠" in message.text for message in world.messages(thread)] == [True]


async def test_an_unlocked_thread_gets_its_board_back(world, ann, bob):
    ann.channel = bob.channel = thread = world.add_thread("game", world.channel)
    await start_game(world, ann, bob, deck=QUICK)
    await world.restart()
    world.set_thread(thread, archived=True, locked=True)
    await ann.click(EIGHT)
    assert "played 8♠" not in board(world, thread).text
    world.set_thread(thread, archived=False, locked=False)
    await world.advance(5)
    assert "played 8♠" in board(world, thread).text


async def test_a_hand_whose_token_has_died_is_edited_with_the_bots(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    world.fail("PATCH", "/webhooks/*", status=401, code=50027, times=None)
    await ann.click(EIGHT)
    assert "7♥ on 8♠ · N" in hand(ann).labels


async def test_no_token_is_used_after_it_expires(world, ann, bob):
    await start_game(world, ann, bob, deck=STUCK, draw="end", pace="relaxed")
    await ann.click("Draw")
    await ann.click("My hand")
    await world.advance(15 * 60)
    seen = len(world.gate.requests)
    await bob.click("Draw")
    assert len([r for r in world.gate.requests[seen:] if not r.uses_bot_token]) == 2  # Bob's own.
    assert "Draw" in ann.dms[-1].labels


async def test_a_board_too_old_to_edit_is_replaced(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK, pace="daily")
    await world.advance(7200)
    world.fail("PATCH", board_path(world), status=429, code=30046)
    await ann.click(EIGHT)
    assert ["played 8♠" in message.text for message in world.messages()] == [True]


@pytest.mark.parametrize(
    "failure",
    [
        {"status": 503},
        {"status": 429},
        {"error": OSError()},
        {"error": TimeoutError()},
        {"error": aiohttp.ServerDisconnectedError()},
    ],
    ids=str,
)
async def test_a_passing_failure_backs_off_and_then_everything_catches_up(world, ann, bob, failure):
    await start_game(world, ann, bob, deck=QUICK, draw="end", pace="relaxed")
    down = world.fail("*", "/channels/*", times=None, **failure)
    await ann.click(EIGHT)
    await ann.click("Draw")
    await world.advance(300)
    assert down.hits < 30
    down.clear()
    await world.advance(300)
    assert "**Bob**'s turn" in board(world).text
    assert sum("Draw" in message.labels for message in bob.dms) == 1
    assert len(world.messages()) == 1


async def test_a_press_whose_acknowledgement_fails_is_still_played(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    world.fail("POST", "/interactions/*", status=503)
    await ann.click(EIGHT)
    assert "7♥ on 8♠ · N" in hand(ann).labels


async def test_one_tables_trouble_does_not_touch_another(world, ann, bob, cat, dan):
    cat.channel = dan.channel = other = world.add_channel("other")
    await start_game(world, cat, dan, deck=QUICK, pace="daily")
    world.fail("*", f"/channels/{other.id}/*", status=503, times=None)
    await cat.click(EIGHT)
    await start_game(world, ann, bob)
    await play_on(world, [ann, bob])
    assert "🏆" in world.messages()[-1].text


async def test_an_ending_that_could_not_be_posted_is_posted_once_after_a_restart(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    world.fail("*", "/channels/*", status=503, times=None)
    for move in QUICK_WIN:
        await ann.slash("kings play", move=move)
    async with world.stopped():
        world.clear_faults()
    await world.advance(5)
    await world.restart()
    assert sum("Game over" in message.text for message in world.messages()) == 1
    assert "Ann wins" in bob.dms[-1].text


async def test_a_quick_restart_with_nothing_behind_makes_no_request(world, ann, bob):
    await start_game(world, ann, bob)
    seen = len(world.gate.requests)
    await world.restart(downtime=1)
    await world.advance(10)
    assert not [r for r in world.gate.requests[seen:] if r.method != "GET"]


async def test_at_a_press_a_second_a_turn_costs_at_most_four_requests(world, ann, bob, cat, dan):
    await start_game(world, ann, bob, cat, dan, seed=4, target=100)
    seen = len(world.gate.requests)
    await play_on(
        world,
        [ann, bob, cat, dan],
        lambda person: press_next(person, wait=1),
        until=lambda table: sum(seat.turns for seat in table.seats) > 20,
    )
    assert sum(request.uses_bot_token for request in world.gate.requests[seen:]) <= 4 * 20
