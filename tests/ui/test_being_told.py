"""People hear what became of their table, and no message goes on saying what is over."""

import asyncio
import errno
import re
from pathlib import Path
from unittest.mock import patch

import pytest

from bot.storage.files import copy_database
from bot.storage.restoring import restore_backup
from tests.support.decks import QUICK, QUICK_WIN, STUCK
from tests.support.play import board, hand, open_lobby, start_game, table_at


def clocks_that_are_over(world, *people):
    messages = [*world.messages(), *(dm for person in people for dm in person.dms)]
    times = [(int(at), m) for m in messages for at in re.findall(r"<t:(\d+):R>", m.text)]
    return [message for at, message in times if at < world.now - 3]


async def win(world, winner):
    for move in QUICK_WIN:
        await winner.slash("kings play", move=move, wait=0.5)
    await world.advance(2)


@pytest.mark.parametrize("why", ["in time", "ended this table", "channel is gone"])
async def test_a_closed_lobby_sends_one_silent_line(world, ann, bob, admin, why):
    await open_lobby(world, ann, bob)
    before, services = [len(person.dms) for person in (ann, bob)], world.bot.services
    if why == "channel is gone":
        world.delete(world.channel)
    elif why == "ended this table":
        await admin.slash("kings-admin end")
        if question := next((b for b in admin.ephemerals[-1].buttons), None):
            await admin.click(question)
    await world.advance(3600)
    assert not len(services.tables)
    for person, count in zip((ann, bob), before, strict=True):
        (line,) = [dm for dm in person.dms[count:] if why in dm.content]
        assert line == person.dms[-1] and line.silent and not line.embeds
        assert not any(dm.buttons for dm in person.dms)


async def test_those_without_dms_get_that_line_in_the_channel(world, ann, bob, cat):
    bob.close_dms()
    await cat.slash("kings-settings preferences", hands="channel")
    await open_lobby(world, ann, bob, cat)
    await world.advance(3600)
    _closed_lobby, line = world.messages()
    assert "in time" in line.text and line.silent and line.pinged == {bob.id, cat.id}
    assert not cat.dms


async def test_a_rematch_does_not_mention_someone_with_invitations_off(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    await win(world, ann)
    await bob.slash("kings-settings preferences", invitations=False)
    await ann.click("Rematch")
    assert "Seats held for\nBob" in board(world).text
    assert not any(bob.mention in message.text for message in world.messages())


@pytest.mark.parametrize("by", ["button", "command"])
async def test_taking_the_seat_back_in_the_dm_shows_the_hand_once(world, ann, bob, by):
    await start_game(world, ann, bob, deck=STUCK)
    await bob.slash("kings leave")
    await (
        bob.click("Take my seat back") if by == "button" else bob.slash("kings join", where=bob.dm)
    )
    assert sum("Your cards" in dm.text for dm in bob.dms) == 1


@pytest.mark.parametrize("options", [{}, {"speed": True}], ids=["turns", "speed"])
async def test_no_message_keeps_a_clock_that_is_over(world, ann, bob, cat, options):
    cat.close_dms()
    await start_game(world, ann, bob, cat, computers=1, **options)
    await ann.slash("kings board", where=ann.dm)
    for _ in range(40):
        await world.advance(20)
        assert not clocks_that_are_over(world, ann, bob)
    assert any("out of date" in dm.text for dm in (*ann.dms, *bob.dms))


async def test_a_reminder_costs_one_new_hand_and_one_edit(world, ann, bob):
    await start_game(world, ann, bob, deck=STUCK)
    await world.restart()  # So that no token pays for either.
    start = len(world.gate.requests)
    while not table_at(world).reminded:
        await world.advance(5)
    in_dm = [r.method for r in world.gate.requests[start:] if str(ann.dm.id) in r.path]
    assert in_dm == ["POST", "PATCH"] and not ann.dms[-2].files


async def test_a_rounds_result_stays_in_the_dm_without_its_clock(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK, target=100)
    await win(world, ann)
    while table_at(world).round_number == 1:
        await world.advance(5)
    result = bob.dms[-2]
    assert "Round 1 is over" in result.text and "<t:" not in result.text and not result.buttons


async def restore_a_game_that_has_since_ended(world, ann, bob, backup):
    await start_game(world, ann, bob, deck=QUICK)
    await world.advance(15)
    copy_database(world.data_dir / "kings.db", backup)
    await win(world, ann)
    return lambda: restore_backup(world.data_dir, backup, world.now)


async def test_after_a_restore_every_hand_and_board_is_sent_again(world, ann, bob, tmp_path):
    restore = await restore_a_game_that_has_since_ended(world, ann, bob, tmp_path / "copy.db")
    ending = world.messages()[-1]
    async with world.stopped():
        restore()
    await world.advance(5)
    assert board(world).id > ending.id and "My hand" in board(world).labels
    assert all(hand(person).id > ending.id for person in (ann, bob))
    assert "Your turn" in ann.dms[-1].text

    shown = len(ann.dms)
    await world.restart()
    assert len(ann.dms) == shown
    await win(world, ann)
    assert table_at(world) is None


async def test_after_a_restore_no_clock_runs_until_they_are_there(world, ann, bob, tmp_path):
    restore = await restore_a_game_that_has_since_ended(world, ann, bob, tmp_path / "copy.db")
    outage = world.fail("POST", f"/channels/{bob.dm.id}/messages", status=503, times=None)
    async with world.stopped():
        restore()
    clock = world.bot.services.tables.clock
    stood_at = await world.as_bot(read(clock))
    await world.advance(200)
    assert await world.as_bot(read(clock)) == stood_at
    outage.clear()
    await world.advance(30)
    assert await world.as_bot(read(clock)) > stood_at and "Your cards" in bob.dms[-1].text
    assert not clocks_that_are_over(world, ann, bob)


async def read(clock):
    await asyncio.sleep(0)
    return clock.now()


async def test_a_full_disk_is_named_and_the_hosts_path_is_not(world, ann, errors):
    full = OSError(errno.ENOSPC, "No space left on device")
    with errors.expect("last-ids.json"), patch.object(Path, "replace", side_effect=full):
        reply = await ann.slash("kings new")
    assert "(No space left on device)" in reply.text and world.data_dir.name not in reply.text


@pytest.mark.parametrize("command", ["kings-admin export", "leaderboard"])
async def test_an_answer_that_does_not_get_through_is_not_silence(world, admin, command):
    world.fail("PATCH", "/webhooks/*", error=TimeoutError(), times=2)
    reply = await admin.slash(command)
    assert "could not get my answer through" in reply.message.text and reply.message.private
