"""Who may do what at a night, and what happens when things go wrong."""

import json
import re
from dataclasses import replace

import pytest

from bot.engine.presets import PRESETS, Preset
from bot.features.nights import screens
from bot.features.nights.rules import entries, progress
from bot.features.nights.rules.model import NightTable, Score, Stage
from bot.features.nights.service import Nights
from bot.features.nights.sql import KEPT
from bot.results.people import Person
from bot.storage.database import StorageError
from bot.storage.retention import sweep
from bot.tables.options import Options
from bot.text.language import use_language
from tests.support.nights import pings, play_deal
from tests.support.play import hand
from tests.support.tables import at

DAY = 86400


async def test_who_may_open_start_and_cancel(world, evening, admin):
    opener = evening.opener
    world.deny("create_public_threads", "send_messages_in_threads")
    refusal = (await opener.slash("kings-night new")).text
    assert "Create Public Threads" in refusal and "Send Messages in Threads" in refusal
    world.deny()
    assert "text channel" in (await opener.slash("kings-night new", where=world.add_thread())).text
    assert "no game night" in (await opener.slash("kings-night join")).text
    assert not evening.said("Game night")

    await evening.open(3)
    guest = evening.people[0]
    assert evening.message.labels == ["Join", "Leave", "House rules", "Start"]
    assert "Match to 50" in evening.message.text and "2 minutes a turn" in evening.message.text
    assert len(guest.dms) == 1 and not opener.dms
    world.deny()
    assert "already" in (await guest.slash("kings-night new")).text
    world.deny("attach_files")
    assert "already" in (await guest.click("Join")).text
    for control in ("Start", "House rules"):
        assert "opener or an admin" in (await guest.click(control)).text
    assert "opener or an admin" in (await guest.slash("kings-night cancel")).text
    assert "fewest is 4" in (await opener.click("Start")).text
    assert "pairs" not in str((await opener.click("House rules")).form)
    stranger = world.add_member("Far", world.add_channel(server=world.add_server()))
    lobby = (await stranger.slash("kings help")).message
    assert "is over" in (await stranger.click_id("k1:night-join:1", lobby)).text

    await evening.newcomer().slash("kings-night join")
    await admin.slash("kings-night start")
    assert "only an admin" in (await opener.slash("kings-night cancel")).text
    assert "pause" in (await guest.slash("kings pause", where=guest.dm)).text.lower()
    await admin.slash("kings-night cancel", where=evening.thread_of(evening.tables[0]))
    assert "Mod cancelled" in evening.message.text and "finish and count" in evening.message.text
    await evening.play_game()
    await evening.next_game()
    assert not evening.tables and not evening.said("champion")
    assert "in 1 game" in (await guest.slash("stats")).text
    assert evening.threads[-1].thread_metadata.archived


async def test_the_server_s_role_is_pinged_when_a_night_opens(world, evening, admin):
    news, role = world.add_channel("news"), world.server.create_role("Kings", mentionable=True)
    await admin.slash("kings-admin announce", channel=news, role=role)
    await evening.open(0)
    (ping,) = (message for message in world.messages(news) if message.pinged)
    assert ping.pinged == {role.id} and f"sign-up in <#{world.channel.id}>" in ping.text


async def test_a_start_time_has_one_reminder_and_outlasts_downtime(world, evening):
    opened = world.now
    await evening.open(5, hours=1, minutes=30)
    await evening.people[4].click("Leave")
    await evening.restart(downtime=3600)
    await world.advance(opened + 4810 - world.now)
    await evening.restart()
    late = evening.newcomer()
    await late.click("Join")
    assert [len(pings(world, person)) for person in evening.people] == [1, 1, 1, 1, 0, 0]
    await world.advance(opened + 5390 - world.now)
    assert not evening.tables
    await world.advance(20)
    assert evening.table_of(late) and not evening.said("starts <t:")


async def test_a_sign_up_that_nobody_starts_frees_its_channel(world, evening):
    await evening.open(1)
    await world.advance(2 * 3600)
    assert "called off" in evening.message.text and not evening.message.buttons
    world.deny()
    assert "is open" in (await evening.opener.slash("kings-night new")).text


async def test_at_a_day_a_turn_the_sign_up_lasts_a_day_however_often_that_is_set(world, evening):
    await evening.open(1)
    for pace in ("daily", "live", "daily"):
        await evening.set_rules({"pace": pace})
    await world.restart()
    await world.advance(24 * 3600 - 120)
    assert "called off" not in evening.message.text
    await world.advance(180)
    assert "called off" in evening.message.text


async def test_a_night_is_played_in_chips_at_tables_of_three_and_four(world, evening):
    await evening.open(7, rounds=1)
    await evening.set_rules({"Preset": "Chips", "Scoring and length": "chips 25"})
    await evening.start()
    tables = evening.tables
    assert sorted(len(table.seats) for table in tables) == [3, 4]
    assert all(table.rules == PRESETS[Preset.CHIPS].rules for table in tables)
    await evening.play_game()
    for table in tables:
        ended = await world.as_bot(evening.services.tables.recall(table.id))
        richest = ended.person_at(ended.totals.index(max(ended.totals)))
        assert re.search(rf"{richest.name}\W+12\b", evening.message.text)


async def test_harder_rules_seat_only_those_who_join_again(world, evening):
    await evening.open(0)
    await evening.set_rules({"pace": "daily"})
    for _ in range(5):
        await evening.newcomer().click("Join", wait=0)
    for pace in ("relaxed", "daily", "live"):
        await evening.set_rules({"pace": pace})
    assert all(len(pings(world, person)) == 1 for person in evening.people)
    assert "Too few" in (await evening.opener.click("Start")).text
    for person in evening.people[:4]:
        await person.click("Join")
    await evening.start()
    assert [bool(evening.table_of(person)) for person in evening.people] == [True] * 4 + [False]
    assert "yet to agree" in evening.message.text


async def test_hands_do_not_wait_for_a_thread_and_nobody_is_left_uncalled(world, evening):
    await evening.open(3)
    shy, closed = evening.people[0], evening.newcomer()
    await shy.slash("kings-settings preferences", hands="channel")
    closed.close_dms()
    assert "will not come by DM" in (await closed.click("Join", evening.message)).text
    slow = world.fail("POST", "/channels/*/threads", status=503, times=None)
    await evening.start()
    for person in evening.people[1:3]:
        assert f"<#{world.channel.id}>" in hand(person).text
        assert "cannot post" not in hand(person).text
    await world.advance(30)
    await evening.restart()
    await world.advance(15)
    assert not hand(shy) and not evening.threads
    assert [len(pings(world, person)) for person in evening.people] == [1, 0, 0, 1]
    for person in (shy, closed):
        assert "Your cards" in (await person.click("My hand")).text
    assert "no table" in (await evening.opener.click("My hand")).text
    slow.clear()
    await world.advance(35)
    assert "Kings in the Corner" in world.messages(evening.thread_of(evening.tables[0]))[1].text
    assert len(evening.threads) == 1 and not evening.said("has no thread")


async def test_people_who_cannot_be_called_do_not_stall_a_night(world, evening):
    await evening.open(4)
    world.fail("POST", "/channels/*/threads", status=400, code=160006, times=None)
    for person in evening.people:
        person.close_dms()
    await evening.start()
    await world.advance(4 * 125)
    await evening.next_game()
    (ending,) = evening.said("no champion")
    assert "Too few players" in ending.text and not evening.tables
    assert "no game that counts" in (await evening.people[0].slash("stats")).text


async def test_a_night_of_speed_kings_that_everyone_ignores_ends(world, evening):
    await evening.open(4, rounds=1)
    await evening.set_rules({"extras": ["speed"]})
    for person in evening.people:
        await person.slash("kings-night join", wait=0)
    await evening.start()
    assert evening.tables[0].rules.speed
    await world.advance(300)
    assert evening.said("no champion")


async def test_a_table_s_last_deal_is_the_one_in_play_when_time_is_called(world, evening):
    await evening.open(4, rounds=1, target=100)
    await evening.start()
    (table,) = evening.tables
    assert f"<t:{int(table.format.last_deal_at)}:R>" in evening.message.text
    assert table.format.last_deal_at == pytest.approx(world.now + 1800, abs=10)
    late = evening.services.tables.change(
        table.id, lambda t, _: play_deal(t, at(table.format.last_deal_at))
    )
    await world.as_bot(late)
    await world.advance(3)
    assert "Time was called" in evening.people[0].dms[-1].text and evening.said("is the champion")


async def test_a_lost_thread_a_taken_thread_and_an_ended_table(world, evening, admin):
    await evening.open(6, rounds=2, target=0)
    await evening.start()
    lost, ended = evening.tables
    deleted, taken = evening.thread_of(lost), evening.thread_of(ended)
    world.delete(deleted)
    await world.as_bot(evening.services.tables.end_by_admin(ended.id, ended.person_at(0)))
    world.deny()
    await admin.slash("kings new", where=taken)
    world.deny("attach_files")
    assert evening.message.text.count("**6**") == 3
    assert f"<#{deleted.id}>" not in evening.message.text
    world.delete(evening.message)
    await evening.play_game()
    await evening.next_game()
    homes = {table.channel_id for table in evening.tables}
    assert len(homes - {None, deleted.id, taken.id}) == 2
    assert "last game" in (await evening.newcomer().slash("kings-night join")).text
    await evening.play_game()
    await evening.next_game()
    assert evening.said("🏆")
    assert {thread.id for thread in evening.threads if thread.thread_metadata.archived} == homes


async def test_a_result_is_saved_with_its_night_or_not_at_all(world, evening):
    async def run(sql):
        async with evening.services.database.transaction() as session:
            await session.run(sql)

    await evening.open(4, target=0)
    await evening.start()
    (table,) = evening.tables
    await run("CREATE TRIGGER no BEFORE UPDATE ON nights BEGIN SELECT raise(ABORT, 'no'); END")
    with pytest.raises(StorageError):
        await evening.finish(table)
    await run("DROP TRIGGER no")
    await evening.restart()
    assert evening.tables == [table] and evening.night.stage == Stage.PLAYING


async def test_a_table_that_cannot_be_read_does_not_stall_its_night(world, evening, errors):
    await evening.open(4)
    await evening.start()
    async with evening.services.database.transaction() as session:
        await session.run("DELETE FROM rounds")
    with errors.expect("set aside"):
        await evening.restart()
    await evening.next_game()
    assert "Game 2 of 3" in evening.message.text and evening.message.text.count("**6**") == 4


async def test_leaving_coming_back_and_too_few_left(world, evening):
    await evening.open(4, target=0)
    await evening.start()
    back, *others = evening.people
    await back.slash("kings leave", where=back.dm)
    await back.click("Join", evening.message)
    assert len(evening.tables[0].present) == 4
    for person in others:
        assert "plays on" in (await person.slash("kings-night leave")).text
    await evening.play_game()
    await evening.next_game()
    (ending,) = evening.said("is the champion")
    assert "Too few players" in ending.text


async def test_a_night_whose_channel_is_deleted_is_called_off_and_its_table_plays_on(
    world, evening
):
    await evening.open(4)
    await evening.start()
    world.delete(world.channel)
    await world.advance(5)
    assert evening.night.stage == Stage.CANCELLED and len(evening.tables) == 1
    await evening.play_game()
    await world.advance(120)
    assert not list(evening.services[Nights])


async def test_export_forgetting_and_retention(world, evening):
    async def rows(table):
        async with evening.services.database.snapshot() as session:
            return len(await session.all(f"SELECT 1 FROM {table}"))

    async def wait_out_retention():
        for days in (0, 31):
            await world.as_bot(sweep(evening.services.database, world.now + days * DAY, [KEPT]))

    await evening.open(5, rounds=1, target=0)
    await wait_out_retention()
    assert await rows("players WHERE user_id") == 6
    gone, people = evening.people[0], evening.services.people
    await evening.start()
    await world.as_bot(people.forget(gone.id, evening.night.key_of(gone.id)))
    await world.advance(3)
    assert gone.name not in evening.message.text and "Former player" in evening.message.text
    await evening.play_game()
    await evening.next_game()
    exported = [json.loads(await people.export(p.id))["nights"][0] for p in evening.people[1:]]
    assert [night["place"] for night in exported if night["title"]] == [1, 1]
    assert json.loads(await people.export(evening.opener.id))["nights"][0]["opened"]

    await evening.opener.slash("kings-night new", where=(other := world.add_channel()))
    await evening.opener.slash("kings-night cancel", where=other)
    await evening.next_game()
    assert await rows("nights") == 2 and not await rows("notes WHERE key LIKE '%night=%'")
    await wait_out_retention()
    assert await rows("nights") == 1 and await people.find(evening.opener.id) is None
    world.delete(world.server)
    await world.advance(3)
    await wait_out_retention()
    assert await rows("nights") == await rows("night_players") == 0


@pytest.mark.parametrize("name", ["*" * 32, "😀" * 32, "♠" * 32])
def test_every_message_fits_with_64_of_the_longest_names(name):
    people = [Person(n, 10**19 + n, name, username=f"{n:_>32}") for n in range(1, 65)]
    options = Options().amended(queens=True, jokers=True, must_play=True, rated=False)
    night = entries.scheduled(entries.new_night(1, 2, people[0], options, 10), 0, 0, 0)
    for person in people:
        night = entries.join(night, person)
    playing = progress.start(night, at(), 0, admin=True)
    scores = tuple(Score(person.key, 100, 1000, 7) for person in people)
    playing = replace(playing, games=((NightTable((), 1, scores, True),), playing.tables))
    threads = dict.fromkeys(range(16), 10**19)

    def length(text):
        return len(text.encode("utf-16-le")) // 2

    with use_language(None):
        for state in (night, playing):
            assert length(screens.night_page(state, threads, 0, as_text=False).panel.body) <= 4096
            plain = screens.night_page(state, threads, 0, as_text=True).as_text().content
            assert length(plain) <= 2000 and "`/kings-night standings` shows" in plain
        ending = screens.ending_page(replace(playing, stage=Stage.OVER))
        pages = [screens.standings_page(playing, number).as_text() for number in range(7)]
        assert all(length(page.content) <= 2000 for page in (*pages, ending.as_text()))
        assert sum(page.content.count("**100**") for page in pages) == 64
        assert 64 * len(f"<@{10**19}> ") + len(screens.consent_page(night).content) <= 2000
