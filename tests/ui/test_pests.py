"""One person cannot pester the others, use up the bot, or reach a table that is not theirs."""

import random

import pytest

from bot.ui.limits import EVERYTHING, Limit, Limits
from tests.support.decks import QUICK, QUICK_WIN
from tests.support.play import board, hand, open_lobby, start_game, table_at
from tests.support.puzzles import store_puzzles


def pings(world, person):
    sent = {message.id for message in world.gate.versions if person.id in message.pinged}
    return len(sent)


async def finish(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    await ann.slash("kings leave")
    await ann.slash("kings-settings preferences", wait=0)
    assert table_at(world) is None


async def test_joining_and_leaving_pings_the_host_once_for_each_thing(world, ann, bob):
    ann.close_dms()
    bob.close_dms()
    await ann.slash("kings new")
    for _ in range(6):
        await bob.slash("kings join")
        await bob.slash("kings leave")
    assert pings(world, ann) == 2  # That she cannot be DMed, and that there were enough to start.


async def test_switching_hands_in_speed_kings_pings_nobody_else(world, ann, bob):
    ann.close_dms()
    await start_game(world, ann, bob, speed=True)
    before = pings(world, ann)
    for place in ("channel", "dm") * 4:
        await bob.slash("kings-settings preferences", hands=place)
    assert pings(world, ann) == before


async def test_an_opponent_who_keeps_leaving_is_announced_once(world, ann, bob, cat):
    await start_game(world, ann, bob, cat)
    table = table_at(world)
    mover, waiting, leaver = ([ann, bob, cat][(table.round.state.turn + n) % 3] for n in range(3))
    before = len(waiting.dms)
    await leaver.slash("kings leave")
    assert all(f"**{leaver.name}** left" in p.dms[-1].text for p in (mover, waiting))
    for command in ("kings join", "kings leave") * 3:
        await leaver.slash(command)
    assert len(waiting.dms) == before + 1


async def test_an_old_rematch_button_calls_the_others_only_once(world, ann, bob):
    await finish(world, ann, bob)
    button = ann.button("Rematch", world.messages()[-1])
    await bob.click(button)
    assert pings(world, ann) == 0  # She left that game.
    await bob.slash("kings leave")
    await start_game(world, ann, bob, deck=QUICK)
    for move in QUICK_WIN:
        await ann.slash("kings play", move=move, wait=0.3)
    await world.advance(2)
    button = ann.button("Rematch", world.messages()[-1])
    for _ in range(3):
        await ann.click(button)
        await ann.slash("kings leave")
        await world.restart()
    assert pings(world, bob) == 1


def test_a_limit_allows_a_burst_and_then_a_steady_rate_for_each_person():
    now = 0.0
    limits = Limits(lambda: now)
    costly = Limit(3, 10)
    assert [limits.wait_for(1, costly) for _ in range(4)] == [0, 0, 0, 10]
    assert not limits.wait_for(2, costly) and not limits.wait_for(1, None)
    assert sum(not limits.wait_for(3, None) for _ in range(100)) == EVERYTHING.burst
    for _ in range(1000):
        now += 1 / 6
        assert not limits.wait_for(3, None)


async def test_a_command_over_its_limit_is_refused_at_once_and_costs_no_request(world, ann, bob):
    await start_game(world, ann, bob)
    for _ in range(3):
        await ann.slash("kings board", wait=0.1)
    seen = len(world.gate.requests)
    reply = await ann.slash("kings board", wait=0.1)
    assert reply.private and "Try again in 10 seconds" in reply.text
    assert [r.uses_bot_token for r in world.gate.requests[seen:]] == [False]


@pytest.mark.parametrize("bar", ["time_out", "hide_channel"])
async def test_someone_barred_from_a_channel_opens_no_lobby_there_from_their_dm(
    world, ann, bob, bar
):
    await finish(world, ann, bob)
    getattr(world, bar)(bob)
    assert "cannot open a table" in (await bob.click("Rematch", bob.dms[-1])).text
    assert table_at(world) is None


async def test_a_control_works_only_in_its_own_server_or_for_its_players(world, ann):
    await ann.slash("kings new")
    stranger = world.add_member("Eve", world.add_channel(server=world.add_server()))
    for where in (stranger.channel, stranger.dm):
        anchor = (await stranger.slash("kings rules", where=where)).message
        for action in ("join", "rematch"):
            assert "no seat" in (await stranger.click_id(f"k1:{action}:1", anchor)).text
    assert len(table_at(world).seats) == 1


async def test_a_malformed_control_id_gets_a_quiet_refusal(world, admin, bob):
    store_puzzles(world)
    await start_game(world, admin, bob, deck=QUICK)
    anchor, rng = (await admin.slash("kings rules")).message, random.Random(1)
    parts = ["", "1", "1", "1", "0", "-1", "x", "²", "9" * 30, "8S>Q", "8S>N@", "@ZZ"]
    for action in world.bot._router._routes:
        for length in (0, 1, 2, 4, 6):
            junk = [rng.choice(parts) for _ in range(length)]
            await admin.click_id(":".join(["k1", action, *junk])[:100], anchor, wait=0.5)
    for token in parts:
        await admin.click_id(f"k1:move:1:1:1:{token}", anchor, wait=0.5)


async def test_no_hand_can_be_drawn_on_a_public_message(world, ann):
    await start_game(world, ann, computers=1, deck=QUICK)
    seen = len(world.gate.versions)
    for control in (
        "move:1:1:1:W>S@6D",
        "undo:1:1:2",
        "here:1",
        "hint-yes:1",
        "ready:1:1",
        "hand:1",
    ):
        await ann.click_id(f"k1:{control}", board(world))
    public = [message for message in world.gate.versions[seen:] if not message.private]
    assert public and not any("8♠" in m.text or "Your cards" in m.text for m in public)
    assert hand(ann) and "Kings in the Corner" in board(world).text


async def test_whoever_is_turned_away_or_removed_is_told_the_truth(world, ann, bob, cat, dan):
    await open_lobby(world, ann, bob, cat, dan)
    assert "computer" not in (await world.add_member("Eve").click("Join")).text
    await ann.choose("Bob")
    assert "removed you" in bob.dms[-1].text and len(bob.dms) == 2


async def test_no_table_opens_in_a_private_thread_that_the_bot_is_not_in(world, admin):
    admin.channel = world.add_private_thread([admin])
    for command in ("kings new", "kings-admin status"):
        assert "Mention me here" in (await admin.slash(command)).text
    admin.channel = world.add_private_thread([admin], with_bot=True)
    assert "seated" in (await admin.slash("kings new")).text
    assert len(world.bot.services.tables) == 1


async def test_no_table_opens_in_a_server_that_has_only_the_commands(world, admin):
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.server.id)})
    await world.advance(1)
    for command in ("kings new", "kings-admin status"):
        assert "scope=bot" in (await admin.slash(command)).text
    assert len(world.bot.services.tables) == 0
