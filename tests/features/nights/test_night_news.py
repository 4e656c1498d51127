"""What a night's people are told, whatever Discord and the host do."""

import logging

import pytest

from bot.features.nights.messages import ENDING_WAIT_SECONDS
from bot.features.nights.rules.model import Stage
from bot.features.nights.service import Nights
from bot.tables.clock import TableClock
from tests.support.nights import pings

DAY = 86400


async def test_a_cancelled_night_tells_its_people_once(world, evening):
    await evening.open(4, minutes=10)
    await world.advance(400)
    await evening.opener.slash("kings-night cancel")
    await evening.restart()
    await world.advance(120)
    for person in evening.people:
        reminder, news = pings(world, person)
        assert "needs" not in reminder.text and "Opener cancelled" in news.text
    assert "Opener cancelled" in (await evening.people[0].slash("kings-night standings")).text


async def test_too_few_are_told_how_many_are_needed_and_then_why_it_is_off(world, evening):
    await evening.open(2, minutes=10)
    await world.advance(300)
    assert evening.said("needs 2 more players")
    await evening.newcomer().slash("kings-night join", wait=4)
    assert evening.said("needs 1 more player,")
    await world.advance(300)
    assert all("fewer than 4" in pings(world, person)[-1].text for person in evening.people)


async def test_a_night_that_the_bot_slept_through_says_so(world, evening):
    await evening.open(4, minutes=10)
    await evening.restart(downtime=2 * 3600)
    assert "I was offline" in pings(world, evening.people[0])[-1].text


async def test_a_sign_up_whose_channel_is_deleted_is_called_off_by_a_silent_dm(world, evening):
    await evening.open(1, hours=5)
    world.delete(world.channel)
    await world.advance(120)
    _greeting, news = evening.people[0].dms
    assert "channel is gone" in news.text and news.silent


@pytest.mark.parametrize("refused_for", [600, 2 * ENDING_WAIT_SECONDS])
async def test_a_champion_s_message_outlasts_a_channel_that_refuses_it(world, evening, refused_for):
    await evening.open(4, rounds=1, target=0)
    await evening.start()
    path = f"/channels/{world.channel.id}/messages*"
    fault = world.fail("*", path, status=403, code=50001, times=None)
    await evening.play_game()
    await world.advance(refused_for)
    await evening.restart()
    fault.clear()
    await world.advance(600)
    by_dm = ["is the champion" in person.dms[-1].text for person in evening.people]
    in_time = refused_for < ENDING_WAIT_SECONDS
    assert len(evening.said("is the champion")) == in_time and by_dm == [not in_time] * 4
    assert not list(evening.services[Nights])


@pytest.mark.parametrize("games", [1, 2])
async def test_leaving_the_night_and_the_table_and_joining_gives_the_seat_back(evening, games):
    await evening.open(4, rounds=games)
    await evening.start()
    person = evening.people[0]
    await person.slash("kings-night leave")
    await person.slash("kings leave", where=person.dm)
    assert "Your cards" in (await person.slash("kings-night join")).text
    assert len(evening.tables[0].present) == len(evening.night.to_seat) == 4


async def test_a_table_has_one_number_and_its_players_are_in_its_thread(world, evening, admin):
    await evening.open(4, rounds=2, target=0)
    await evening.start()
    await evening.play_game()
    await evening.next_game()
    thread = evening.thread_of(evening.tables[0])
    assert f"Table 2 · <#{thread.id}>" in evening.message.text and thread.name.endswith("Table 2")
    assert "Table 2" in (await admin.slash("kings-admin status")).text
    question = (await admin.slash("kings-admin end", table=2)).text
    assert all(person.name in question for person in evening.people)
    call = world.messages(thread)[0]
    assert call.silent and call.pinged == {person.id for person in evening.people}
    assert not pings(world, evening.people[0])


async def test_a_missing_permission_is_named(world, evening):
    world.deny("view_channel")
    assert "**View Channel**" in (await evening.opener.slash("kings-night new")).text


async def test_lobbies_nights_and_admins_nights_each_have_an_hourly_ping(world, ann, admin):
    news, role = world.add_channel("news"), world.server.create_role("Kings", mentionable=True)
    await admin.slash("kings-admin announce", channel=news, role=role)
    await ann.slash("kings new")
    counts = []
    for person in (ann, ann, admin, admin):
        await person.slash("kings-night new", where=world.add_channel())
        counts.append(sum(bool(message.pinged) for message in world.messages(news)))
        await world.restart()
    assert counts == [2, 2, 3, 3]


async def test_a_sign_up_follows_a_new_name_and_a_new_language(world, evening, admin):
    await evening.open(1, minutes=2)
    await world.advance(60)
    world.set_nickname(evening.people[0], "Queenie")
    await evening.people[0].slash("kings help", wait=4)
    assert "Queenie" in evening.message.text
    await admin.slash("kings-admin language", language="de", wait=4)
    assert len(evening.said("Spieleabend")) == 2 and not evening.said("ame night")


async def test_a_thread_deleted_while_the_bot_is_down_leaves_no_dead_link(world, evening):
    await evening.open(4, target=0)
    await evening.start()
    deleted = evening.thread_of(evening.tables[0])
    async with world.stopped():
        world.delete(deleted)
        await world.advance(60)
    await world.advance(10)
    assert f"<#{deleted.id}>" not in evening.message.text
    await evening.play_game()
    await evening.next_game()
    assert f"<#{evening.thread_of(evening.tables[0]).id}>" in evening.message.text


@pytest.mark.parametrize("error", [DAY, -DAY])
async def test_a_night_starts_on_time_though_the_date_is_briefly_wrong(
    world, evening, monkeypatch, error
):
    starts_at = world.now + 1800
    await evening.open(3, minutes=30)
    date = evening.services.tables.clock.date
    with monkeypatch.context() as patch:
        patch.setattr(date, "_wall", lambda: world.now + error)
        await evening.newcomer().slash("kings-night join", wait=400)
    await world.advance(starts_at - 5 - world.now)
    assert evening.night.stage == Stage.SIGN_UP
    await world.advance(10)
    assert evening.tables


async def test_a_start_under_a_wrong_date_cancels_no_night(world, evening, monkeypatch):
    starts_at = world.now + 1800
    await evening.open(4, minutes=30)
    error, real = [DAY], TableClock.__init__
    monkeypatch.setattr(
        TableClock, "__init__", lambda clock, wall: real(clock, lambda: wall() + error[0])
    )
    await evening.restart(downtime=60)
    await world.advance(300)
    error[0] = 0
    await world.advance(starts_at - 5 - world.now)
    assert evening.night.stage == Stage.SIGN_UP
    await world.advance(10)
    assert evening.tables


async def test_a_night_stalled_by_a_full_disk_logs_one_traceback(world, evening, errors, caplog):
    async def run(sql):
        async with evening.services.database.transaction() as session:
            await session.run(sql)

    await evening.open(4, target=0)
    await evening.start()
    await evening.play_game()
    await run("CREATE TRIGGER no BEFORE UPDATE ON nights BEGIN SELECT raise(ABORT, 'full'); END")
    with errors.expect("night=1 moving on failed"):
        await world.advance(2400)
    logged = [record for record in caplog.records if record.levelno >= logging.WARNING]
    assert [bool(record.exc_info) for record in logged] == [True, False, False, False]
    assert "8 times in a row" in logged[-1].getMessage()
    await run("DROP TRIGGER no")
    await world.advance(640)
    assert len(evening.night.games) > 1
