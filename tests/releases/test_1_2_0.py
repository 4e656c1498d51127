"""The database of 1.2.0 opens whole, and all that was under way in it goes on."""

import pytest

from bot.tables.model import Closure
from tests.support.calendar import Club, berlin
from tests.support.finder import found_table
from tests.support.play import board, hand, play_on, table_at
from tests.support.puzzles import solve
from tests.support.releases import start_from

STOPPED_AFTER = 166
PLAYERS_ROLE, CHAMPION_ROLE = 1456074443980800020, 1456074485923840000


@pytest.fixture
async def club(world, ann, bob, cat, dan):
    """On Discord, roles and DM channels keep their ids. Here they are made anew."""
    club = Club(world)
    club.champion = club.crown()
    dms = "".join(
        f"UPDATE players SET dm_channel_id = {person.dm.id} WHERE name = '{person.name}';"
        for person in (ann, bob, cat, dan, club.admin)
    )
    new_ids = f"""
        {dms}
        UPDATE searches SET facts = json_set(facts, '$.dm_channel_id', {club.admin.dm.id});
        UPDATE announcements SET role_id = {club.players.id} WHERE role_id = {PLAYERS_ROLE};
        UPDATE calendars SET facts = replace(facts, '{CHAMPION_ROLE}', '{club.champion.id}');
    """
    await world.advance(STOPPED_AFTER)
    await start_from(world, "1.2.0", new_ids)
    return club


async def test_six_seats_play_on_for_chips(world, club, ann, bob):
    await ann.slash("kings board")
    shown = await ann.click_id("k1:hand:5", board(world))
    assert "The pot has 6 chips" in shown.text and "Computer 4" in shown.text
    for old in ("k1:move:5:1:23:7H>N@8C", "k1:move:5:1:23:AD>W@2C"):
        await ann.click_id(old, hand(ann))
    assert list(map(str, table_at(world).round.moves[22:])) == ["0:7H>N", "0:AD>W"]

    await play_on(world, [ann, bob], until=lambda table: table.sheet)
    assert len(table_at(world).totals) == 6 and max(table_at(world).totals) > 0


async def test_a_found_game_is_played_out_by_dm(world, club, cat, dan):
    await cat.slash("kings menu")
    await cat.click_id("k1:hand:4", cat.ephemerals[-1])
    await cat.click_id("k1:run:4:1:1:7H>N@8S:6S,5H,4S,3H,2S", hand(cat))
    ended = await world.as_bot(world.bot.services.tables.recall(4))
    assert ended.closure == Closure.PLAYED_OUT
    assert "Cat wins" in dan.dms[-1].text and "Play again" in dan.dms[-1].labels


async def test_a_search_finds_its_game(world, club):
    eve = world.add_member("Eve")
    await eve.slash("kings find")
    await club.admin.click_id("k1:find-ready:1767225752000:1", club.admin.dms[-1])
    await eve.click("Ready")
    assert set(found_table(world, eve).user_ids) == {eve.id, club.admin.id}


async def test_the_ladder_a_shared_win_and_preferences_are_kept(world, club, ann, bob, cat):
    ladder = await cat.slash("kings ladder")
    assert "Play rung 2" in ladder.message.labels
    assert "already" in (await cat.click_id("k1:solo-share:1", ladder.message)).text
    await cat.click_id("k1:hand:3", ladder.message)
    await cat.click_id("k1:move:3:1:1:draw", hand(cat))
    assert str(world.bot.services.tables.get(3).round.moves[0]) == "0:draw"

    assert "You get one DM" in (await ann.slash("kings-settings preferences")).text
    chosen = (await bob.slash("kings-settings preferences")).text
    assert "I draw or pass for you" in chosen and "I DM you when someone" in chosen


async def test_the_daily_post_goes_on_collecting_results(club, bob):
    await bob.slash("kings daily")
    await solve(bob)
    await bob.click("Share")
    await club.world.advance(60)
    (post,) = club.showing("Can you play all your cards")
    assert "Ann" in post.text and "Bob" in post.text


async def test_the_calendar_and_a_night_keep_their_times(club):
    shown = (await club.set("show")).text
    parts = ("Europe/Berlin", "Friday · 20:00", "2 games · Classic", "by rating", "**01:01**")
    assert [part for part in parts if part not in shown] == []
    assert f"{club.champion.mention} goes to the season's winner" in shown

    await club.down_until(berlin(1, 1, 17, 59))
    assert not club.night.games
    await club.until(berlin(1, 1, 18))
    ((table,),) = club.night.games
    assert len(table.players) == 4
    await club.admin.slash("kings-night cancel")

    await club.down_until(berlin(1, 1, 20, 1))
    assert club.night.starts_at == berlin(1, 2, 20)

    await club.down_until(berlin(2, 1) - 60)
    await club.until(berlin(2, 1, 0, 20))
    await club.set("show")
    assert await club.season() == 2
