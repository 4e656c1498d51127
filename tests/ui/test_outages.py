"""Nobody pays for a failure of Discord's, of the date, or of another part of the bot."""

import asyncio
from datetime import timedelta

import discord
import pytest

from bot.ui.trouble import describe
from tests.support.databases import query
from tests.support.decks import QUICK, STUCK
from tests.support.play import board, hand, start_game, table_at

EIGHT = "8♠ on 9♥ · N"


async def test_a_turn_is_renewed_while_the_library_is_still_retrying(world, ann, bob, monkeypatch):
    await start_game(world, ann, bob, deck=STUCK)

    async def retry_and_fail(*_, **__):
        await asyncio.sleep(25)
        raise ConnectionError

    monkeypatch.setattr(discord.PartialMessageable, "send", retry_and_fail)
    await world.advance(500)
    assert not table_at(world).round.moves
    monkeypatch.undo()
    await world.advance(300)
    assert table_at(world).round.moves


@pytest.mark.parametrize("path", ["/interactions/*", "/webhooks/*"])
async def test_a_turn_is_renewed_when_only_answers_to_presses_fail(world, ann, bob, path):
    await start_game(world, ann, bob, deck=QUICK, draw="end")
    failing = world.fail("*", path, status=502, times=None)
    press = asyncio.create_task(ann.click(EIGHT, wait=1))
    await asyncio.wait([press])
    press.exception()  # She may have seen "This interaction failed".
    await world.advance(125)
    assert table_at(world).round.state.turn == 0
    failing.clear()
    await world.advance(250)
    assert table_at(world).seats[1].turns


@pytest.mark.parametrize("hours", [-1, 1, 15 * 24])
async def test_a_jump_of_the_date_moves_no_deadline(world, ann, bob, monkeypatch, hours):
    await start_game(world, ann, bob, deck=QUICK, draw="end")
    utcnow = discord.utils.utcnow
    monkeypatch.setattr(discord.utils, "utcnow", lambda: utcnow() + timedelta(hours=hours))
    await ann.slash("kings play", move="8s n")
    await world.advance(100)
    assert "played 8♠" in board(world).text and table_at(world).round.state.turn == 0
    await world.advance(20)
    assert table_at(world).round.state.turn == 1
    monkeypatch.undo()


async def test_a_damaged_note_of_a_tables_messages_has_them_posted_again(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    async with world.stopped():
        query(world.data_dir / "kings.db", "UPDATE displays SET state = CAST(x'7bff' AS TEXT)")
        await world.advance(600)
    assert sum("Kings in the Corner" in message.text for message in world.messages()) == 2


async def test_a_refused_board_goes_as_text_and_its_picture_is_tried_again(world, ann, bob):
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    world.fail("PATCH", "/webhooks/*", status=401, code=50027, times=None)
    await ann.click("Draw")
    world.fail("PATCH", f"/channels/{world.channel.id}/*", status=400, code=50035)
    await bob.click("Draw")
    assert not board(world).files
    await ann.click("Draw")
    assert board(world).files


def test_the_log_names_refused_fields_and_not_their_values():
    response = type("Response", (), {"status": 400, "reason": ""})
    errors = {"embeds": {"0": {"title": {"_errors": [{"code": "X", "message": "8♠ is too long"}]}}}}
    error = discord.HTTPException(response, {"code": 50035, "message": "", "errors": errors})
    assert describe(error) == "status 400, code 50035, in embeds.0.title"


async def test_a_watcher_fails_alone(world, ann, bob, errors):
    await start_game(world, ann, bob, deck=QUICK)
    heard = []
    world.bot.services.tables.saved.add(lambda table: 1 / 0)
    world.bot.services.tables.saved.add(heard.append)
    with errors.expect("a watcher failed"):
        reply = await ann.click(EIGHT)
    assert heard and "wrong" not in reply.text and "7♥ on 8♠ · N" in hand(ann).labels
