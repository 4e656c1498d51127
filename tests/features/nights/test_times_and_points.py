"""A night at a day and a time, and the board that adds up night points."""

from datetime import UTC, datetime

from bot.features.nights.rules.scoring import standings


async def test_a_night_starts_at_a_day_and_time_in_the_servers_zone(world, evening, ann, admin):
    await world.bot.services.servers.set_zone(world.server.id, "America/New_York")
    for options, why in (
        ({"day": "friday"}, "Give a `time`"),
        ({"time": "8pm", "hours": 1}, "Give either"),
        ({"time": "late"}, "cannot read that"),
    ):
        assert why in (await ann.slash("kings-night new", **options)).text
    await ann.slash("kings-night new", day="friday", time="7:30")
    await ann.click("19:30")
    assert evening.night.starts_at == datetime(2026, 1, 3, 0, 30, tzinfo=UTC).timestamp()
    await evening.newcomer().click("Join")

    await admin.slash("kings-night new", time="8")
    late = admin.button("20:00")
    await admin.click("08:00")
    await world.advance(3600)
    await admin.click("Open mine instead")
    assert evening.night.starts_at == datetime(2026, 1, 1, 13, tzinfo=UTC).timestamp()
    assert "has passed" in (await admin.click(late)).text


async def test_the_board_adds_up_each_seasons_night_points(world, evening, admin):
    async def board(**options):
        return (await admin.slash("leaderboard", by="nights", **options)).text

    assert "are added here" in await board()
    await evening.open(4, target=0, rounds=1)
    points = dict.fromkeys((person.name for person in evening.people), 0)
    for number in (1, 2):
        await evening.start(number)
        await evening.play_game()
        for total in standings(evening.night):
            points[evening.person(total.player).name] += total.points
        world.deny()
        await evening.opener.slash("kings-night new", rounds=1)
        await evening.set_rules({"match": "face 0"})
        for person in evening.people:
            await person.slash("kings-night join", wait=0)
    shown = await board()
    assert all(f"{name}** · **{total} points**" in shown for name, total in points.items())
    assert shown.count("2 nights") == 4 and f"**1. {max(points, key=points.get)}**" in shown

    await admin.slash("kings-admin season")
    await admin.click("Start season 2")
    await evening.forget(evening.people[0])
    assert "are added here" in await board()
    await admin.click("Other boards")
    assert (await admin.choose("All time")).text.count("2 nights") == 3
    assert "by wins" in (await admin.choose("Wins")).text
    assert "2 nights" in (await admin.choose("Night points")).text
