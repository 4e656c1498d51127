"""The daily puzzle's post, and a calendar with nothing to do."""

import pytest

from bot.features.calendar.sql import KEPT
from bot.storage.retention import sweep
from tests.support.calendar import DAY, HOUR, berlin, times_in
from tests.support.league import league_in
from tests.support.play import CARD
from tests.support.puzzles import fail, solve, store_puzzles


@pytest.fixture
async def post(world, club):
    store_puzzles(world)
    assert times_in((await club.set("puzzle", time="9am")).text) == [berlin(1, 1, 9)]
    return lambda: club.showing("Can you play all")[-1]


async def share(person, play=solve):
    await person.slash("kings daily")
    await play(person)
    return await person.click("Share", wait=6)


async def test_results_are_collected_on_the_post_until_their_owner_goes(
    world, club, post, ann, bob, cat
):
    assert "will be on the puzzle's post" in (await share(ann)).text
    await club.until(berlin(1, 1, 9, 1))
    assert "1/3\nAnn" in post().text and not post().files and not CARD.search(post().text)
    assert "Try 1 of 3" in (await bob.click("Play")).text
    await world.restart()
    world.ban(ann)
    assert (await share(bob, fail)).private
    assert "❌❌❌ Not solved.\nBob" in post().text and "Ann" not in post().text
    assert "already shared" in (await bob.click("Share")).text
    await bob.slash("kings-settings forget")
    await bob.click("Yes, forget me")
    assert "Bob" not in post().text and len(world.messages()) == 2

    await club.set("puzzle", time="18:00")
    await club.until(berlin(1, 1, 19))
    await club.set("puzzle", time="off")
    await share(cat)
    await world.advance(3 * DAY)
    assert len(club.posts) == len(club.sent("Cat · ✅")) == 1
    assert not await league_in(world).count("notes WHERE key LIKE 'bulletin puzzle%'")


@pytest.mark.parametrize("denied", [(), ("embed_links",)])
async def test_hundreds_of_results_with_long_names_fit(world, club, post, denied):
    league = league_in(world)
    members = [world.add_member(f"Guest{number}") for number in range(300)]
    keys = [await league.person(m.id, f"{n:03}" + "_*🃏" * 10) for n, m in enumerate(members)]
    async with league.database.transaction() as session:
        for number, key in enumerate(keys):
            tries, outcome = [(1, "solved"), (2, "solved"), (3, "solved"), (3, "failed")][
                number % 4
            ]
            await session.run(
                "INSERT INTO puzzle_attempts (player, day, practice, tries, outcome, version,"
                " streak) VALUES (?, '2026-01-01', 0, ?, ?, 1, 1000)",
                (key, str([[]] * tries), outcome),
            )
        await session.run(
            "INSERT INTO puzzle_entries (guild_id, day, player, shared)"
            " SELECT ?, day, player, 1 FROM puzzle_attempts",
            (world.server.id,),
        )
    world.deny(*denied)
    await club.until(berlin(1, 1, 9, 1))
    assert post().text.count("🔥1000") == 4 * 4 and post().text.count("and 71 more") == 4
    assert "Press Share" in post().text and bool(post().embeds) != bool(denied)


async def test_a_post_that_discord_refuses_all_day_does_not_come_with_the_next(world, club, post):
    fault = world.fail("POST", f"/channels/{world.channel.id}/messages", times=None)
    await club.until(berlin(1, 2, 8))
    fault.clear()
    await club.until(berlin(1, 2, 10))
    assert ["2 Jan 2026" in each.text for each in club.posts] == [True]


async def test_an_idle_calendar_costs_no_request_even_across_a_restart(world, club, post, ann, bob):
    await club.set("night", day="sunday", time="20:00")
    await club.set("season", every="month")
    await club.set("champion", role=club.crown())
    await club.win(ann, bob)
    await club.end_season()
    await club.until(berlin(1, 1, 9, 1))
    await share(ann)
    made = len(world.gate.requests)
    await world.advance(6 * HOUR)
    await world.restart()
    await club.until(berlin(1, 2, 8, 59))
    assert [r.path for r in world.gate.requests[made:] if r.method != "GET"] == []
    assert not [
        r for r in world.gate.requests[made:] if r.path.startswith(("/guilds", "/channels"))
    ]


async def test_a_server_that_has_gone_leaves_no_calendar(world, club, post):
    await club.until(berlin(1, 1, 9, 1))
    league, kept = league_in(world), ("calendars", "notes WHERE key LIKE 'bulletin puzzle%'")
    assert [await league.count(rows) for rows in kept] == [1, 1]
    world.delete(world.server)
    await world.advance(2)
    await world.as_bot(sweep(league.database, world.now + 31 * DAY, [KEPT]))
    await world.advance(2 * DAY)
    assert [await league.count(rows) for rows in kept] == [0, 0]
