"""The preference `puzzle_reminder`."""

from tests.support.puzzles import solve, store_puzzles

HOUR, DAY = 3600, 86400


async def test_one_dm_comes_when_a_streak_is_about_to_end(monkeypatch, world, ann, bob, cat, dan):
    def reminders(person):
        return [message for message in person.dms if "Your puzzle streak" in message.text]

    async def play(*people):
        for person in people:
            await person.slash("kings daily")
            await solve(person)

    monkeypatch.setattr("cogs.upkeep._CHORE_SECONDS", DAY)
    store_puzzles(world)
    midnight = world.now // DAY * DAY
    for person in (ann, bob, dan):
        await person.slash("kings-settings preferences", puzzle_reminder=True)
    closed = dan.close_dms()
    await play(ann, bob, cat, dan)
    await world.advance(DAY)
    await play(bob)
    await world.advance(midnight + 45 * HOUR - 60 - world.now)
    assert not reminders(ann)
    await world.advance(120)
    await world.restart()
    (reminder,) = reminders(ann)
    assert f"1 day ends <t:{int(midnight + 2 * DAY)}:R>" in reminder.text
    assert not reminders(bob) and not reminders(cat)
    await world.advance(2 * DAY)
    assert [len(reminders(person)) for person in (ann, bob, cat)] == [1, 1, 0]
    assert closed.hits == 1
    assert "not reminded" in (await ann.click("No reminder")).text
