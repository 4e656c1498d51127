"""What people do in each scenario. Every world deals the same cards, so each run is the same."""

import re
import shutil

from benchmarks.comparison.people import (
    can_press,
    finish_a_round,
    gather,
    hand,
    has_a_play,
    move,
    moves,
    play,
    said,
    set_match,
    use,
)

MINUTE, HOUR, DAY = 60, 3600, 86400
_LESSON = (
    *("7♣", "7♥", "Next", "K♦ to corner", "Next", "W pile", "Next", "A♥ to empty", "Next"),
    *("Draw", "6♣ on 7♥", "5♥ on 6♣", "Next", "K♠", "Draw"),
)


async def match(world):
    """Two people and a computer play a match in a channel, with all that can interrupt one."""
    ann, bob, cat = gather(world, "Ann Bob Cat")
    await ann.slash("kings new", jokers=True)
    await ann.choose_user(bob)
    await bob.click("Join")
    await ann.click("Add computer")
    await ann.choose("Computer: hard")
    await set_match(ann, "House rules", "face", 100)
    await ann.click("Start")

    await play(world, [ann, bob], has_a_play(ann))
    await ann.click("Hint")
    await ann.click("Show the hint")
    await move(ann)
    await ann.click("Undo")
    await ann.slash("kings play", move=next(iter(await ann.autocomplete("kings play", "move"))))
    await ann.slash("kings play", move="queen of nowhere")
    await bob.slash("kings draw")
    await cat.click("My hand")
    await cat.click("How to play")
    await world.advance(2 * MINUTE)
    assert said(world, "ran out of time")

    await bob.slash("kings leave")
    await world.advance(5)
    await bob.click("Take my seat back")
    await ann.slash("kings pause")
    await bob.click("Pause too")
    await world.restart(downtime=HOUR)
    for person in (ann, bob):
        await person.click("Resume")
    await cat.slash("kings board")

    await play(world, [ann, bob], can_press(ann, "Ready"))
    await ann.click("Review")
    await ann.click("Ready")
    await world.advance(MINUTE)
    await play(world, [ann, bob], can_press(ann, "Rematch"))
    await bob.click("Rematch")
    await ann.click("Join")
    await bob.click("Start")
    await ann.slash("kings leave")
    await bob.click("End the game")


async def troubles(world):
    """Closed DMs, two languages, a second table in a thread, a lost channel, an admin's ending."""
    ann, bob, mod = gather(world, "Ann Bob Mod")
    bob.close_dms()
    await ann.slash("kings new", pace="relaxed", pairs=True)
    await bob.click("Join")
    await ann.submit(await ann.click("House rules"), {"Pace": "live"})
    await bob.click("Agree")
    await ann.click("Start")
    await ann.click("Fill with computers and start")
    await bob.click("My hand")
    await play(world, [ann], has_a_play(bob))
    await move(bob)

    await ann.slash("kings new", queens=True, draw="start", rated=False)
    await ann.click("Open it in a new thread")
    [thread] = threads(world)
    await mod.slash("kings join", where=thread)
    await ann.slash("kings start", where=thread)
    await ann.slash("kings hand", where=ann.dm)
    await ann.click(ann.dms[-1].buttons[-1])
    world.delete(thread)
    await world.advance(5)
    await world.restart()
    await play(world, [ann], has_a_play(mod))
    await mod.slash("kings leave", where=mod.dm)

    ann.locale = "fr"
    await mod.slash("kings-admin language", language="de")
    await ann.slash("kings hand")
    question = await mod.slash("kings-admin end")
    if mod.button("End it", question.message):  # 1.1.0 did not ask.
        await mod.click("End it", question.message)
    await world.advance(10 * MINUTE)


async def speed(world):
    ann, bob = gather(world, "Ann Bob")
    world.wait = 1.0
    await ann.slash("kings new", speed=True)
    await bob.click("Join")
    await ann.click("Add computer")
    await ann.click("Start")
    await ann.slash("kings pause")
    await play(world, [], can_press(ann, "Still here"))
    await ann.click("Still here")
    await play(world, [ann, bob], can_press(ann, "Rematch"))
    await world.advance(5)


async def solo(world):
    ann, bob = gather(world, "Ann Bob")
    await ann.slash("kings solo", level="medium")
    await ann.click("Play here instead")
    await play(world, [], has_a_play(ann))
    await move(ann)
    await ann.slash("kings solo")
    await ann.slash("kings pause")
    await world.advance(2 * HOUR + MINUTE)
    await move(ann)
    await world.restart(downtime=2 * HOUR)
    await ann.autocomplete("kings play", "move")
    await play(world, [ann], can_press(ann, "Play again"))
    await ann.click("Play again")
    await play(world, [], lambda: moves(ann))
    await ann.click("Give up")
    await ann.click("Give it up")
    await ann.slash("leaderboard", against="medium")

    bob.channel = bob.dm
    await bob.slash("kings new")
    await bob.slash("kings solo", opponents=3, scoring="kings")
    await world.restart()
    await bob.slash("kings board")
    await bob.slash("kings rules")
    await play(world, [bob], can_press(bob, "Play again"))
    await bob.click("Play again")
    await world.advance(2 * HOUR + MINUTE)
    await bob.slash("stats")
    await bob.slash("history")
    await bob.slash("kings-settings export")
    await bob.slash("kings-settings forget")
    await bob.click("Yes, forget me")
    await bob.slash("stats")


async def night(world):
    """Six people, of whom Fay never comes, play two rounds."""
    mod, *guests, fay = gather(world, "Mod Ann Bob Cat Dan Eve Fay")
    ann = guests[0]
    await mod.slash("kings-night new", rounds=2, minutes=30)
    await set_match(mod, "House rules", "face", 0)
    for person in (*guests, fay):
        await person.click("Join")
    await world.advance(30 * MINUTE)
    assert len(threads(world)) == 2
    await ann.click("My hand")
    await ann.slash("kings pause", where=ann.dm)
    await play(world, guests, lambda: moves(fay))
    await world.advance(2 * MINUTE)
    await world.restart(downtime=HOUR)
    await play(world, guests, lambda: "The next round starts" in world.messages()[0].text)
    await ann.slash("kings-night standings")
    await guests.pop().slash("kings-night leave")
    await world.advance(MINUTE)
    await mod.slash("kings-admin status")
    await play(world, guests, lambda: "is the champion" in world.messages()[-1].text)
    await world.advance(2 * MINUTE)
    for person in guests:
        await person.slash("stats")
    await ann.slash("kings-settings export")
    await ann.slash("kings-settings forget")
    await ann.click("Yes, forget me")
    await fay.slash("kings-night standings")
    await fay.slash("kings-night new")
    await fay.click("Start")
    await fay.slash("kings-night cancel")
    await world.advance(10)


async def puzzle(world):
    """Ann fails, and reads out the solution for Bob."""
    ann, bob = gather(world, "Ann Bob")
    await world.restart(downtime=5 * DAY)  # The puzzles around this day are quick to make.
    shown = (await ann.slash("kings daily")).message
    for label in ("Restart (uses a try)", "Restart (uses a try)", "Give up"):
        shown = (await ann.click(shown.buttons[0])).message
        shown = (await ann.click(label, shown)).message
    await ann.click("Share")
    shown, solution = (await ann.click("Solution")).message, []
    while found := re.search(r"Move \d+ of \d+: \*\*(.+)\*\*", shown.text):
        solution.append(found[1])
        shown = (await ann.click("Next", shown)).message
    await ann.click("Back to the result")
    await ann.click("Practise the day before")
    await ann.autocomplete("kings daily", "date", "jan")
    await ann.slash("kings daily", date="2027-01-01")

    shown = (await bob.click("Today's puzzle")).message
    await world.restart()
    for label in solution:
        shown = (await use(bob, label, shown)).message
    assert "Solved" in shown.text
    await bob.click("Share", shown)
    await bob.click("Server's results")
    await bob.slash("kings daily", where=bob.dm)
    await bob.click("Share")
    await bob.slash("stats")
    await bob.slash("kings-settings export")
    await bob.slash("kings-settings forget")
    await bob.click("Yes, forget me")
    await ann.click("Server's results")


async def lesson(world):
    [ann] = gather(world, "Ann")
    await ann.slash("kings rules")
    await ann.slash("kings help")
    shown = (await ann.click("Learn to play")).message
    for start in _LESSON:
        label = next(label for label in shown.labels if label.startswith(start))
        shown = (await ann.click(label, shown)).message
    await ann.click(shown.labels[0], shown)
    assert hand(ann)


async def league(world):
    """Announcements, standings, corrections and a person's data, around one game."""
    ann, bob, cat, mod = gather(world, "Ann Bob Cat Mod")
    news, role = world.add_channel("news"), world.server.create_role("Kings", mentionable=True)
    await ann.slash("leaderboard")
    await mod.slash("kings-admin announce", channel=news, role=role)
    await mod.slash("kings-admin defaults")
    await set_match(mod, "Change", "kings", 0)
    await cat.slash("kings-settings preferences", pictures=False)
    await finish_a_round(world, ann, bob, cat)
    await world.advance(MINUTE)
    assert role.id in world.messages(news)[-1].pinged

    await ann.slash("stats", player=bob)
    await ann.slash("leaderboard", by="penalty")
    shown = (await ann.click("Other boards")).message
    await ann.choose("Rating", shown)
    shown = (await ann.slash("history")).message
    await ann.choose(next(iter(shown.selects[0].options)), shown)
    for label in ("Turn »", "Last", "Download", "Back"):
        await ann.click(label)
    await mod.slash("kings-admin export")
    await mod.slash("kings-admin void", table=1)
    await mod.click("Void it")
    await mod.click("Undo")
    await mod.slash("kings-admin exclude", player=bob)
    await mod.click("Exclude them")
    await world.restart()

    world.set_nickname(ann, "Annie")
    await ann.slash("kings-settings preferences", hands="channel")
    await ann.slash("kings-night new")
    await ann.slash("kings new")
    await world.advance(MINUTE)
    await mod.slash("kings-admin status")
    await mod.slash("kings-admin season")
    await mod.click("Start season 2")
    assert said(world, "🥇")
    await ann.autocomplete("leaderboard", "season")
    await ann.slash("leaderboard", season="1")
    await ann.click("Export my data")
    await ann.click("Forget me")
    await ann.click("Yes, forget me")
    await cat.slash("history")
    await mod.slash("kings-admin announce")
    await mod.click("Stop announcing")


async def commands(world):
    """The commands that the bot registers on an empty data folder. A restart sends none."""
    async with world.stopped():
        shutil.rmtree(world.data_dir)
    await world.restart()


def threads(world):
    channels = world.env.backend.channels.values()
    return [world.channel_with_id(channel.id) for channel in channels if channel.thread_metadata]


SCENARIOS = {
    scenario.__name__: scenario
    for scenario in (commands, match, troubles, speed, solo, night, puzzle, lesson, league)
}
