"""Titles and limits that cannot be bent, and moderation that reaches a night."""

from bot.features.nights.rules import scoring
from bot.features.nights.rules.model import Stage
from bot.features.nights.service import Nights
from bot.tables import absence
from tests.support.nights import pings
from tests.support.releases import start_from


async def lead_after_one_game(evening):
    await evening.open(4, rounds=2, target=0)
    await evening.start()
    await evening.play_game()
    return evening.person(scoring.standings(evening.night)[0].player)


async def test_two_table_winners_share_the_title(world, evening):
    await evening.open(8, rounds=1, target=0)
    await evening.start()
    await evening.play_game()
    (ending,) = evening.said("share the title")
    assert ending.text.count("🥇") == ending.text.count("**12**") == 2 and "🥈" not in ending.text
    winners = await evening.titles()
    assert len(winners) == 2 and all(f"🥇 {name}" in ending.text for name in winners)


async def test_a_win_by_forfeit_gives_no_title(world, evening):
    await evening.open(4, rounds=1, target=0)
    await evening.start()
    (table,), (farmer, *friends) = evening.tables, evening.people
    change = evening.services.tables.change
    await world.as_bot(change(table.id, lambda t, _: t.with_all_seats(turns=2)))
    for friend in friends:
        await friend.slash("kings leave", where=friend.dm)
    await world.as_bot(change(table.id, lambda t, at: absence.claim(t, at, farmer.id)))
    await world.advance(4)
    assert "by forfeit" in farmer.dms[-1].text
    assert evening.said("no champion") and not await evening.titles()


async def test_a_title_and_points_from_1_1_0_are_kept(world, ann, bob, cat, admin):
    await start_from(world, "1.1.0", "UPDATE nights SET title = 1, put_away = 1")
    assert "1 title" in (await ann.slash("stats")).text
    assert "title" not in (await bob.slash("stats")).text
    async with world.bot.services.database.snapshot() as session:
        rows = await session.all("SELECT points FROM night_players ORDER BY player")
    assert [points for (points,) in rows] == [0, 8, 4, 12]


async def test_being_forgotten_ends_an_empty_sign_up_and_resets_no_limit(world, evening, ann):
    pest, channels = evening.opener, [world.add_channel(f"c{n}") for n in range(5)]
    for channel in channels[:3]:
        await pest.slash("kings-night new", hours=168, where=channel)
    for channel in channels[:2]:
        await ann.slash("kings-night join", where=channel)
    await evening.forget(pest)
    assert "its opener has left" in world.messages(channels[2])[0].text
    await evening.restart()
    assert "is open" in (await pest.slash("kings-night new", where=channels[3])).text
    assert "at once: 3" in (await pest.slash("kings-night new", where=channels[4])).text
    await ann.slash("kings-night leave", where=channels[0])
    assert "is open" in (await pest.slash("kings-night new", where=channels[4])).text


async def test_a_member_s_night_makes_way_for_an_admin_s(world, evening, admin, ann):
    await evening.opener.slash("kings-night new", hours=168)
    await ann.slash("kings-night join")
    question = await admin.slash("kings-night new", rounds=5)
    assert "cancels it" in question.text and evening.night.id == 1
    assert "is open" in (await admin.click("Open mine instead")).text
    assert (evening.night.id, evening.night.game_count) == (2, 5)
    assert "an admin has opened another" in pings(world, ann)[0].text
    for person in (admin, ann):
        assert "already" in (await person.slash("kings-night new")).text

    await ann.slash("kings-night new", where=(other := world.add_channel()))
    assert "is open" in (await admin.slash("kings-night new", where=other)).text


async def test_an_excluded_leader_is_no_champion(world, evening, admin):
    leader = await lead_after_one_game(evening)
    await admin.slash("kings-admin exclude", player=leader)
    await admin.click("Exclude them", wait=4)
    assert f"`–` {leader.name}" in evening.message.text
    await evening.next_game()
    await evening.play_game()
    (ending,) = evening.said("The game night is over")
    assert leader.name not in ending.text and leader.id not in ending.pinged
    assert (titled := await evening.titles()) and leader.name not in titled


async def test_nobody_is_dealt_in_who_is_gone_or_timed_out(world, evening):
    await evening.open(6, rounds=2, target=0)
    gone, muted, *others = evening.people
    world.env.backend.remove_member(world.server.id, gone.id)
    await world.advance(61)
    await evening.start()
    assert not evening.table_of(gone) and evening.table_of(muted)
    await evening.play_game()
    world.time_out(muted)
    await evening.next_game()
    assert not evening.table_of(muted) and all(map(evening.table_of, others))


async def test_removing_someone_from_a_sign_up(world, evening):
    await evening.open(2)
    pest, guest = evening.people
    assert "opener or an admin" in (await pest.slash("kings-night remove", player=guest)).text
    await evening.opener.slash("kings-night remove", player=pest)
    assert pest.name not in evening.message.text and "removed" in pings(world, pest)[0].text
    assert "not in this" in (await evening.opener.slash("kings-night remove", player=pest)).text
    await evening.forget(pest)
    assert "were removed" in (await pest.slash("kings-night join")).text


async def test_an_admin_removes_a_leader_from_their_table_and_can_undo_it(world, evening, admin):
    leader = await lead_after_one_game(evening)
    assert "only an admin" in (await evening.opener.slash("kings-night remove", player=leader)).text
    await evening.next_game()
    thread = evening.thread_of(evening.tables[0])
    answer = await admin.slash("kings-night remove", player=leader, wait=20)
    assert len(evening.tables[0].present) == 3 and "were removed" in leader.dms[-1].text
    assert f"`–` {leader.name}" in evening.message.text
    assert "were removed" in (await leader.slash("kings join", where=thread)).text
    assert "were removed" in (await leader.slash("kings-night join")).text
    await admin.click("Let them back in", answer.messages[0], wait=4)
    assert f"`1` {leader.name}" in evening.message.text
    assert evening.services[Nights].get(1).stage == Stage.PLAYING
