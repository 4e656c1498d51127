"""The weekly game night, on the real bot."""

from tests.support.calendar import DAY, HOUR, berlin, move_the_hosts_date, times_in

FRIDAYS = [berlin(1, day, 20) for day in (2, 9, 16, 23, 30)]


async def test_it_opens_a_day_before_with_its_own_rules_for_admins_alone_to_run(world, club, ann):
    (command,) = (c for c in await world.as_bot(world.bot.tree.fetch_commands()) if "cal" in c.name)
    world.server.set_command_permissions(command.id, {ann.user: True})
    assert "Manage Server" in (await ann.slash("kings-calendar show")).text
    question = await club.set("night", day="friday", time="8", rounds=2, preset="classic")
    assert question.message.labels == ["08:00", "20:00"]
    answer = await club.admin.click("20:00")
    assert times_in(answer.text) == FRIDAYS[:1] and "2 games · Classic" in answer.text
    await club.until(FRIDAYS[0] - DAY - 5)
    assert not club.sign_ups
    await world.advance(10)
    (sign_up,), (ping,) = club.sign_ups, club.sent("Sign-up is open")
    assert "2 games" in sign_up.text and ping.pinged == {club.players.id} and not ping.silent
    assert club.night.options.target == 25

    await club.admin.submit(
        await club.admin.click("House rules", answer.message), {"Pace": "relaxed"}
    )
    assert club.night.options.pace == "relaxed"
    for command in ("start", "cancel"):
        assert "admin can" in (await ann.slash(f"kings-night {command}")).text
    await club.admin.slash("kings-night cancel")
    assert times_in((await club.set("night", day="friday", time="20h")).text) == FRIDAYS[1:2]
    assert len(club.sign_ups) == 1


async def test_it_stops_after_three_quiet_nights_and_says_so_once(world, club):
    await club.set("night", day="friday", time="20:00")
    await club.until(FRIDAYS[1] - HOUR)
    await club.down_until(FRIDAYS[1] + 2 * HOUR)  # Not for want of people.
    await club.until(FRIDAYS[2] + HOUR)
    assert not club.sent("I have stopped")
    world.fail("POST", f"/channels/{world.channel.id}/messages", times=2)
    await club.until(FRIDAYS[3] + HOUR)
    await world.restart()
    await club.until(FRIDAYS[4] + HOUR)
    assert len(club.sign_ups) == 4 and len(club.sent("I have stopped")) == 1
    assert "I have stopped" in (await club.set("show")).text
    await club.set("night", day="saturday", time="20:00")
    assert len(club.sign_ups) == 5


async def test_after_downtime_only_the_night_still_to_come_is_opened(world, club):
    await club.set("night", day="friday", time="20:00")
    await club.set("puzzle", time="09:00")
    await club.down_until(FRIDAYS[3] - 3 * HOUR)
    await world.advance(16 * 60)
    assert [times_in(each.text) for each in club.sign_ups] == [FRIDAYS[3:4]]
    (post,) = club.posts
    assert "23 Jan 2026" in post.text and len(club.sent("Sign-up is open")) == 1


async def test_a_new_time_replaces_an_empty_sign_up_but_not_one_with_people(world, club, ann):
    await club.set("night", day="thursday", time="20:00")
    await club.set("timezone", zone="London")
    assert club.night.starts_at == berlin(1, 1, 21) and len(club.showing("plans have changed")) == 1
    await ann.slash("kings-night join")
    answer = await club.set("night", day="thursday", time="22:00")
    assert "so it goes ahead" in answer.text and club.night.starts_at == berlin(1, 1, 21)
    await club.admin.slash("kings-night cancel")
    assert club.night.starts_at == berlin(1, 1, 23)
    assert "This is off" in (await club.admin.double_tap("Turn off")).text
    await world.advance(8 * DAY)
    assert club.night is None and len(club.sign_ups) == 3


async def test_a_members_sign_up_gives_way_and_an_admins_is_waited_for(world, club, ann):
    await club.admin.slash("kings-night new", day="thursday", time="10:00")
    assert "has another game night" in (await club.set("night", day="thursday", time="8pm")).text
    await club.until(berlin(1, 1, 10, 1))
    assert club.night.starts_at == berlin(1, 1, 20)
    await club.until(berlin(1, 7, 12))
    await ann.slash("kings-night new", hours=100)
    await club.until(berlin(1, 7, 20, 1))
    assert club.night.starts_at == berlin(1, 8, 20)


async def test_a_members_night_that_has_its_people_is_played_first(world, club, ann, bob, cat, dan):
    await ann.slash("kings-night new", day="thursday", time="21:00")
    for person in (ann, bob, cat, dan):
        await person.click("Join")
    await club.set("night", day="friday", time="8pm")
    await club.until(berlin(1, 1, 20, 30))
    assert club.night.starts_at == berlin(1, 1, 21)
    await ann.slash("kings-night cancel")
    await club.until(berlin(1, 1, 22))
    assert club.night.starts_at == berlin(1, 2, 20)


async def test_a_lost_role_or_permission_stops_only_what_needs_it(world, club):
    club.backend.delete_role(world.server.id, club.players.id)
    world.deny("create_public_threads")
    await club.set("puzzle", time="09:00")
    answer = await club.set("night", day="thursday", time="20:00")
    assert "Create Public Threads" in answer.text and "role that I pinged is gone" in answer.text
    await club.until(berlin(1, 1, 10))
    assert club.posts and not club.sign_ups
    world.deny()
    await world.advance(2)
    assert club.sign_ups and not club.sent("Sign-up is open")


async def test_a_wrong_date_leaves_no_night_years_ahead_and_repeats_nothing(
    world, club, monkeypatch
):
    await club.set("night", day="friday", time="20:00")
    await club.set("puzzle", time="09:00")
    await club.until(berlin(1, 1, 10))
    with monkeypatch.context() as patch:
        move_the_hosts_date(patch, 7 * 500 + 0.5)
        await world.restart()
        await world.advance(HOUR)
        assert club.night.starts_at > berlin(1, 1, year=2035)
    await world.restart()
    await world.advance(16 * 60)
    await club.set("show")
    await club.until(FRIDAYS[0] - HOUR)
    assert club.night.starts_at == FRIDAYS[0]
    assert [len(club.sent(f"Daily puzzle · {day} Jan 2026")) for day in (1, 2)] == [1, 1]
