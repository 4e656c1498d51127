"""Seasons that end by themselves, and the champion's role."""

import json

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from tests.support.calendar import DAY, HOUR, berlin, move_the_hosts_date, times_in


async def test_a_quarter_is_named_by_its_dates_and_can_go_by_rating(world, club, ann, bob, cat):
    await club.win(bob, cat, times=6)
    await club.win(ann, bob, times=5)
    crown = club.crown()
    await club.set("champion", role=crown)
    answer = await club.set("season", every="quarter", by="rating")
    (board,) = club.showing("Leaderboard")
    for text in (answer.text, board.text, (await ann.slash("leaderboard")).text):
        assert times_in(text) == [berlin(4, 1)]
    assert "by rating" in board.text and "Mar 2026" in board.text
    await club.down_until(berlin(3, 31, 23))
    await club.until(berlin(4, 1, 0, 1))
    (podium,) = club.sent("The podium")
    assert "🥇 **Ann** · rating" in podium.text and club.holders(crown) == {ann.id}
    names = list(await ann.autocomplete("leaderboard", "season"))
    assert [" ".join(name.split()) for name in names] == [
        *("Season 2 (Apr – Jun 2026)", "All time", "Season 1 (Jan – Mar 2026)")
    ]
    assert "**1. Bob**" in (await ann.slash("leaderboard", season="jan - mar 2026")).text
    await club.set("season", every="never")
    assert not times_in(club.showing("Leaderboard · season 2")[0].text)
    await club.down_until(berlin(7, 2))
    await club.set("show")
    assert await club.season() == 2


async def test_months_of_downtime_end_one_season_though_its_channel_is_gone(world, club, ann):
    await club.set("season", every="month")
    world.delete(world.channel)
    await club.down_until(berlin(4, 10))
    club.admin.channel = world.add_channel()
    assert "channel is gone" in (await club.set("show")).text
    assert await club.season() == 2
    assert times_in((await club.admin.click("Use this channel")).text) == [berlin(5, 1)]
    assert "season 2 (April 2026)" in world.messages(club.admin.channel)[0].text


async def test_a_change_of_zone_does_not_end_a_season_twice(world, club):
    await club.set("season", every="month")
    await club.down_until(berlin(2, 1, 0, 30))
    await world.advance(16 * 60)
    assert await club.season() == 2
    await club.set("timezone", zone="new york")
    await world.advance(DAY)
    assert await club.season() == 2


@pytest.mark.parametrize("restart", [False, True])
async def test_a_wrong_date_ends_no_season_however_long_it_lasts(world, club, monkeypatch, restart):
    await club.set("season", every="month")
    with monkeypatch.context() as patch:
        move_the_hosts_date(patch, 400)
        if restart:
            await world.restart()
        await world.advance(2 * DAY)
        assert "clock of the machine" in (await club.set("show")).text
        assert times_in((await club.set("season", every="quarter")).text) == [berlin(4, 1)]
    assert await club.season() == 1
    assert club.sent("checking the date") and not club.showing("checking the date")


async def test_a_role_is_refused_if_it_grants_anything_or_is_not_the_admins_to_give(world, club):
    async def answer(role):
        return (await club.set("champion", role=role)).text

    role = world.server.create_role("Champion")
    assert "could not give" in await answer(role)
    club.permit("Admin", manage_guild=True, manage_roles=True)
    for name in ("@everyone", "Kings Corner"):
        assert "Nobody can give" in await answer(world.server.roles[name])
    assert "could not give" in await answer(world.server.create_role("High", position=50))
    club.permit("Champion", add_reactions=True)
    assert "grants permissions," in await answer(role)
    club.permit("Champion")
    lounge, seeing = world.add_channel(), discord.Permissions(view_channel=True).value
    club.backend.set_overwrite(lounge.id, Overwrite(role.id, OverwriteType.ROLE, allow=seeing))
    assert f"grants permissions in <#{lounge.id}>" in await answer(role)
    assert "`/kings-calendar champion` turns it on" in (await club.set("show")).text
    world.delete(lounge)
    link = (await answer(role)).partition("permissions=")[2].partition("&")[0]
    assert discord.Permissions(int(link)).manage_roles


@pytest.mark.parametrize(
    ("changed", "change", "why"),
    [
        ("Champion", {"permissions": 8}, "grants permissions"),
        ("Champion", {"position": 50}, "no longer below"),
        ("Kings Corner", {"permissions": 0}, "Manage Roles"),
    ],
)
async def test_the_role_is_checked_again_when_it_is_given(
    world, club, ann, bob, changed, change, why
):
    crown, role = club.crown(), world.server.roles[changed]
    await club.set("champion", role=crown)
    before = {
        name: getattr(club.backend.get_role(world.server.id, role.id), name) for name in change
    }
    club.edit(role, **change)
    await club.win(ann, bob)
    await club.end_season()
    await world.advance(HOUR)
    assert not [request for request in world.gate.requests if "/roles/" in request.path]
    assert len(club.sent("could not give the champion")) == 1
    assert why in (await club.set("show")).text
    club.edit(role, **before)
    await world.advance(2)
    assert club.holders(crown) == {ann.id}


async def test_the_role_leaves_whoever_is_beaten_forgotten_or_excluded(world, club, ann, bob, cat):
    async def champion_after(winner, loser):
        await club.win(winner, loser)
        await club.end_season()
        await world.advance(15)
        return club.holders(crown)

    crown = club.crown()
    await club.set("champion", role=crown)
    world.fail("PUT", "*/roles/*")
    assert await champion_after(ann, bob) == {ann.id}
    (export,) = (await ann.slash("kings-settings export")).message.files.values()
    assert json.loads(export)["champion_roles"][0]["role_id"] == str(crown.id)
    await club.end_season()
    assert club.holders(crown) == {ann.id}
    world.ban(cat)
    assert await champion_after(cat, bob) == set()
    assert await champion_after(bob, ann) == {bob.id}
    await bob.slash("kings-settings forget")
    await bob.click("Yes, forget me")
    assert club.holders(crown) == set()
    assert await champion_after(ann, bob) == {ann.id}
    for button, holders in (("Exclude them", set()), (None, {ann.id})):
        question = await club.admin.slash("kings-admin exclude", player=ann)
        await club.admin.click(button or question.message.labels[0])
        assert club.holders(crown) == holders
    await club.set("show")
    await club.admin.choose("Champion's role")
    assert club.holders(crown) == set()
