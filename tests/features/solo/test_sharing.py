"""**Share**, after a solo win."""

import asyncio

from tests.support.decks import QUICK, QUICK_WIN
from tests.support.play import load_dice


async def win(world, person, *, again=False, begun_in=None, played_in=None):
    load_dice(world, deck=QUICK)
    await (person.click("Play again") if again else person.slash("kings solo", where=begun_in))
    for move in QUICK_WIN:
        await person.slash("kings play", move=move, wait=1, where=played_in or person.dm)
    return person.button("Share")


async def test_a_win_is_posted_once_where_the_game_began(world, ann, bob, monkeypatch):
    monkeypatch.setattr("bot.features.solo.sharing.SHARES_AN_HOUR", 1)
    share = await win(world, ann)
    assert share.message.in_dm
    anchor = (await bob.slash("kings rules")).message
    assert "no seat" in (await bob.click_id(share.custom_id, anchor)).text
    await asyncio.gather(ann.click(share), ann.click(share))
    await world.restart(downtime=600)
    assert "already" in (await ann.click(share)).text
    (post,) = world.messages()
    assert "**Ann** won against 1 computer (easy)" in post.text and not post.pinged
    assert post.labels == ["Play the computer"]

    share = await win(world, ann, again=True)
    assert "the limit" in (await ann.click(share)).text
    await world.advance(3600)
    assert world.channel.mention in (await ann.click(share)).text
    assert len(world.messages()) == 2


async def test_nothing_is_posted_for_someone_who_could_not_post_there(world, ann):
    share = await win(world, ann)
    world.time_out(ann)
    assert "cannot post" in (await ann.click(share)).text
    world.time_out(ann, 0)
    world.hide_channel(ann)
    assert "cannot post" in (await ann.click(share)).text
    world.hide_channel(ann, hidden=False)
    world.deny("send_messages")
    assert "Send Messages" in (await ann.click(share)).text
    world.deny()
    world.ban(ann)
    assert "cannot post" in (await ann.click(share)).text
    assert not world.messages()


async def test_a_win_in_the_dm_is_copied_and_one_in_the_channel_is_posted_there(world, ann, bob):
    reply = await ann.click(await win(world, ann, begun_in=ann.dm))
    assert "copy this" in reply.text and "won against" in reply.text and not world.messages()
    await ann.click("Play again")
    await ann.click("Give up")
    await ann.click("Give it up")
    assert not any("Share" in message.labels for message in ann.dms[-2:])
    bob.close_dms()
    await bob.click(await win(world, bob, played_in=world.channel))
    (post,) = world.messages()
    assert "**Bob** won" in post.text
