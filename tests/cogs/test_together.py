"""Invitations, threads, rematches and pauses, played by what is on the screen."""

import pytest

from bot.storage.retention import sweep
from tests.support.decks import QUICK, QUICK_WIN
from tests.support.play import board, hand, load_dice, open_lobby, start_game, table_at

HOUR, DAY = 3600, 24 * 3600


def pinging(world, person):
    return [message for message in world.messages() if person.id in message.pinged]


async def finish(world, winner, channel=None):
    for move in QUICK_WIN:
        await winner.slash("kings play", move=move, wait=0.5)
    await world.advance(2)
    assert "🏆" in world.messages(channel)[-1].text


async def test_an_invitation_mentions_its_guest_in_the_channel_and_never_by_dm(
    world, ann, bob, cat
):
    await ann.slash("kings new")
    await ann.slash("kings invite", player=bob)
    await ann.choose_user(cat)
    assert not (bob.dms or cat.dms) and len(pinging(world, cat)) == 1
    await world.restart()
    assert "last hour" in (await ann.slash("kings invite", player=bob)).text
    (invitation,) = pinging(world, bob)
    await bob.click("Join", invitation)
    assert "enough players" in ann.dms[-1].text
    assert "already" in (await ann.slash("kings invite", player=bob)).text
    load_dice(world, deck=QUICK)
    await ann.click("Start", ann.dms[-1])
    await finish(world, ann)


async def test_one_person_sends_ten_invitations_an_hour_even_if_forgotten(world, ann):
    guests = [world.add_member(f"Guest {number}") for number in range(11)]
    await ann.slash("kings new", pace="daily")
    for guest in guests[:10]:
        await ann.slash("kings invite", player=guest)
    await ann.slash("kings-settings forget")
    await ann.click("Yes, forget me")
    await ann.slash("kings new", pace="daily")
    assert "10 invitations" in (await ann.slash("kings invite", player=guests[10])).text
    await world.advance(HOUR)
    assert "posted" in (await ann.slash("kings invite", player=guests[0])).text


async def test_whom_an_invitation_cannot_reach(world, ann, bob, cat, dan):
    await ann.slash("kings new")
    assert "no seat" in (await bob.slash("kings invite", player=cat)).text
    await bob.slash("kings-settings preferences", invitations=False)
    for days in (0, 31, 62):
        await world.as_bot(sweep(world.bot.services.database, world.now + days * DAY))
    assert "turned invitations off" in (await ann.slash("kings invite", player=bob)).text
    world.hide_channel(cat)
    await world.advance(1)
    assert "cannot see this channel" in (await ann.choose_user(cat)).text
    world.fail("POST", f"/channels/{world.channel.id}/messages", status=403, code=50013)
    assert "would not let me" in (await ann.slash("kings invite", player=dan)).text
    await ann.slash("kings invite", player=dan)
    assert [len(pinging(world, person)) for person in (bob, cat, dan)] == [0, 0, 1]


async def test_a_busy_channel_offers_one_new_thread_with_the_rules_asked_for(world, ann, bob, cat):
    await ann.slash("kings new")
    offer = (await bob.slash("kings new", draw="end", queens=False, rated=False)).message
    await world.restart()
    replies = [await bob.click("Open it in a new thread", offer) for _ in range(2)]
    (table,) = world.bot.services.tables.of_user(bob.id)
    assert all(f"<#{table.channel_id}>" in reply.text for reply in replies)
    assert (table.rules.draw, table.options.rated) == ("end", False)
    bob.channel = cat.channel = thread = world.channel_with_id(table.channel_id)
    load_dice(world, deck=QUICK)
    await cat.click("Join")
    await bob.click("Start", board(world, thread))
    await finish(world, bob, thread)


async def test_without_the_permission_for_threads_the_bot_says_so(world, ann, bob):
    world.deny("create_public_threads")
    await ann.slash("kings new")
    reply = await bob.slash("kings new")
    assert "Create Public Threads" in reply.text and not reply.message.buttons and table_at(world)


async def test_a_rematch_calls_the_others_and_holds_their_seats(world, ann, bob, cat, dan):
    three_seats = QUICK.replace("| 9H", "| 2C 2D 2H 3C 3D 3S 4C | 9H")
    await start_game(world, ann, bob, cat, deck=three_seats)
    await finish(world, ann)
    dms = len(bob.dms)
    await ann.click("Rematch", ann.dms[-1])
    assert pinging(world, bob) == pinging(world, cat) != [] and len(bob.dms) == dms
    await world.restart()
    for newcomer in (dan, world.add_member("Fay"), world.add_member("Gus")):
        await newcomer.click("Join")
    assert "held" in (await world.add_member("Eve").click("Join")).text
    await bob.click("Rematch", bob.dms[-1])
    assert "Seats held for\nCat" in board(world).text
    await world.advance(300)
    assert "held" not in board(world).text and len(world.messages()) == 3
    await ann.click("Start", board(world))
    assert len(table_at(world).present) == 5


async def test_a_pause_stops_the_clocks_until_everyone_is_back(world, ann, bob):
    bob.close_dms()
    await start_game(world, ann, bob, deck=QUICK)
    await ann.slash("kings pause")
    await bob.click("Pause too", pinging(world, bob)[-1])
    await world.advance(5 * HOUR)
    await world.restart()
    assert "paused" in board(world).text and "<t:" not in board(world).text
    assert "paused" in (await ann.slash("kings draw")).text
    assert hand(ann).labels == ["Replay", "Resume"]
    await ann.click("Resume")
    assert "anyone may move" in pinging(world, bob)[-1].text
    await ann.click("8♠ on 9♥ · N")
    await world.advance(5 * HOUR)
    assert not table_at(world).alarms
    await bob.slash("kings resume")
    assert "Time is up" in hand(ann).text
    await finish(world, ann)


async def test_a_request_lapses_at_its_askers_move_and_notifies_once(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    dms = len(bob.dms)
    for move in QUICK_WIN[:3]:
        await ann.slash("kings pause")
        await ann.slash("kings play", move=move)
    assert len(bob.dms) == dms + 1 and not bob.button("Pause too")
    await bob.slash("kings pause")
    assert not table_at(world).pause and ann.button("Pause too")


@pytest.mark.parametrize("who", ["alone", "speed"])
async def test_tables_that_cannot_pause(world, ann, bob, who):
    if who == "alone":
        await start_game(world, ann, computers=1)
    else:
        await start_game(world, ann, bob, speed=True)
    assert "cannot pause" in (await ann.slash("kings pause")).text


async def test_an_onlooker_does_not_use_up_the_call_to_a_rematch(world, ann, bob, cat):
    await start_game(world, ann, bob, deck=QUICK)
    await finish(world, ann)
    button = cat.button("Rematch")
    await cat.click(button)
    await cat.slash("kings leave")
    await ann.click(button)
    for _ in range(2):
        await ann.click("Add computer")
    assert "posted" in (await ann.slash("kings invite", player=bob)).text
    assert len(pinging(world, bob)) == 2


async def test_whoever_inherits_a_lobby_is_told_when_it_can_start(world, ann, bob, cat):
    await open_lobby(world, ann, bob)
    await ann.slash("kings leave")
    await cat.slash("kings join")
    assert len(bob.dms) == 2 and "Start" in bob.dms[-1].labels
