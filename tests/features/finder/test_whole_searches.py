"""From looking to a result, by what is on the screen."""

import json

from simcord.backend import serializers

from bot.ui.screens.pictures import seat_labels
from tests.support.decks import QUICK
from tests.support.finder import find_table, found_table, look, play_out
from tests.support.play import hand, load_dice, press_next


async def with_a_restart_at_each_stage(world, first, second, **options):
    reply = await first.slash("kings find", **options)
    assert reply.private and "You are looking" in reply.text
    await world.restart()
    await second.slash("kings find", **options)
    await world.restart(downtime=45)
    assert [len(person.dms) for person in (first, second)] == [1, 1]
    assert "I have found you a game" in first.dms[0].text and not first.dms[0].silent
    await first.click("Ready")
    assert "You are ready" in first.dms[0].text
    await world.restart(downtime=45)
    load_dice(world, deck=QUICK)
    await second.click("Ready")
    await world.restart()
    assert ["Your cards" in message.text for message in (*first.dms, *second.dms)] == [True, True]
    await press_next(first)
    await world.restart()
    await play_out(world, first, second)
    await world.restart()
    assert all("Play again" in person.dms[-1].labels for person in (first, second))
    assert not world.messages()
    async with world.bot.services.database.snapshot() as session:
        assert not await session.all("SELECT 1 FROM searches")
        assert not await session.all("SELECT 1 FROM notes WHERE key LIKE 'bulletin%'")


async def test_two_people_in_one_server(world, ann, bob):
    await with_a_restart_at_each_stage(world, ann, bob)
    assert "**1. Ann** · **1 win" in (await bob.slash("leaderboard")).text


async def test_two_people_in_different_servers(world, ann, zoe):
    await with_a_restart_at_each_stage(world, ann, zoe, anywhere=True)
    assert "1 win in 1 game" in (await ann.slash("stats", where=ann.dm)).text
    assert "0 wins in 1 game" in (await zoe.slash("stats", where=zoe.dm)).text
    assert "no game that counts in this server" in (await ann.slash("stats")).text


async def test_a_server_has_its_own_rules_at_a_live_pace_and_strangers_the_standard(
    world, ann, bob, cat, zoe
):
    servers = world.bot.services.servers
    usual = await servers.default_options(None)
    house = usual.amended(jokers=True, pairs=True, speed=True, pace="daily")
    await servers.set_default_options(world.server.id, house)
    table = await find_table(world, ann, bob, anywhere=True)
    assert table.guild_id == world.server.id
    assert table.options == house.amended(pairs=False, pace="live")
    await world.advance(10)
    assert await press_next(ann) and found_table(world, ann).round.moves
    table = await find_table(world, zoe, cat, anywhere=True)
    assert (table.guild_id, table.options) == (None, usual)


async def test_only_those_who_asked_for_it_meet_other_servers(world, ann, zoe):
    await ann.slash("kings find")
    assert (
        "only look in every server"
        in (await zoe.slash("kings find", where=zoe.dm, anywhere=False)).text
    )
    await zoe.slash("kings find", where=zoe.dm)
    assert not ann.button("Ready") and "display name" in zoe.dms[-2].text + zoe.dms[-1].text
    await ann.slash("kings find", anywhere=True)
    assert ann.button("Ready") and zoe.button("Ready")


async def test_a_stranger_shows_as_a_display_name_and_nothing_else(world, ann, zoe, monkeypatch):
    """One copies Ann's name, and one has no display name, so that Discord shows their username."""
    users, payload = world.env.backend.users, serializers.user_payload
    bare = world.add_member("secret_bare", zoe.channel)
    users[zoe.id].name, users[zoe.id].global_name = "secret_zoe", "Ann"
    monkeypatch.setattr(
        serializers,
        "user_payload",
        lambda user: payload(user) | ({"global_name": None} if user.id == bare.id else {}),
    )
    world.set_nickname(zoe, "secret nick", zoe.channel.guild)
    load_dice(
        world,
        deck="8S 7H 6S 5H 4S 3H 2S | KD QC 9C 9S TD JD JH | 2C 3C 4C 2D 3D 4D 2H | 9H AS 6D 5C",
    )
    table = await find_table(world, ann, zoe, bare, anywhere=True)
    assert [label.name for label in seat_labels(table)] == ["Ann (#1)", "Ann (#2)", "Player"]
    await bare.slash("kings pause")
    await bare.slash("kings leave")
    for command in ("kings board", "kings menu", "kings rules", "kings hand"):
        await ann.slash(command)
    await play_out(world, ann, zoe)
    for label in ("Replay", "Review", "Play again"):
        await ann.click(label)
    await ann.slash("stats", where=ann.dm)
    await ann.slash("kings-settings export")
    assert "Ann (#2)" in (await ann.slash("history", where=ann.dm)).text.replace("\\", "")
    await ann.choose(f"Table {table.id} · Won")
    (record,) = (await ann.click("Download")).message.files.values()
    assert json.loads(record)["names"] == ["Ann (#1)", "Ann (#2)", "Player"]

    seen = [v for v in world.gate.versions if v.channel_id in (ann.dm.id, ann.channel.id)]
    raw = [f"{v.raw.content} {v.raw.embeds} {v.raw.components} {v.raw.attachments}" for v in seen]
    files = [data.decode() for v in seen for name, data in v.files.items() if name.endswith("json")]
    everything = " ".join(raw + files).replace("\u200b", "")
    ids = (zoe.id, bare.id, zoe.dm.id, zoe.channel.id, zoe.channel.guild.id)
    assert len(files) == 2 and "Player" in everything
    assert not [s for s in ("secret", "Far Away", "<@", *map(str, ids)) if s in everything]


async def test_a_solo_game_waits_for_the_found_one(world, ann, bob):
    await ann.slash("kings find")
    await ann.click("Play the computer")
    (solo,) = world.bot.services.tables
    await look(bob)
    assert "solo game will wait" in ann.dms[-1].text
    load_dice(world, deck=QUICK)
    for person in (ann, bob):
        await person.click("Ready")
    await play_out(world, ann, bob)
    await world.advance(600)
    await ann.slash("kings solo")
    assert [table.round for table in world.bot.services.tables] == [solo.round]
    assert "Draw" in hand(ann).labels


async def finish_a_game(world, *people):
    load_dice(world, deck=QUICK)
    await find_table(world, *people)
    await play_out(world, *people)


async def test_play_again_asks_the_others_once(world, ann, bob):
    await finish_a_game(world, ann, bob)
    again, before = ann.button("Play again"), len(bob.dms)
    await ann.click(again)
    await ann.click(again)
    await world.restart()
    assert len(bob.dms) == before + 1 and "same people" in bob.dms[-1].text
    await bob.click("Not now")
    assert "not playing again" in bob.dms[-1].text
    assert any("not playing again" in message.text for message in ann.dms)
    assert "once already" in (await ann.click(again)).text
    assert "once already" in (await bob.click("Play again")).text


async def test_play_again_deals_when_all_agree_and_spares_whoever_has_no_invitations(
    world, ann, bob
):
    await finish_a_game(world, ann, bob)
    await bob.slash("kings-settings preferences", invitations=False)
    assert "Nobody from that game" in (await ann.click("Play again")).text
    await bob.click("Play again")
    await ann.click("Play again")
    assert found_table(world, ann).guild_id == world.server.id
    await play_out(world, ann, bob)
    await world.advance(3600)
    assert "Nobody from that game" in (await bob.click("Play again")).text
