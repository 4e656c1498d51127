"""Five minutes of setting up, and then a year in Berlin, whose clocks change twice."""

import random
from datetime import date, datetime, timedelta

from bot.tables.steady_date import SETTLE_SECONDS
from tests.support.calendar import BERLIN, DAY, HOUR, berlin, sent_at, times_in

DAYS = [date(2026, 1, 1) + timedelta(number) for number in range(365)]
SUNDAYS = [berlin(day.month, day.day, 20) for day in DAYS if day.weekday() == 6]
POSTS = [berlin(day.month, day.day, 2, 30) for day in DAYS]  # Skipped in March, twice in October.
ENDS = [*(berlin(month, 1) for month in range(2, 13)), berlin(1, 1, year=2027)]
LONGEST_STOP = 5 * HOUR


def stops(rng):
    """Each a time and a length: across a thing's moment, just after it, or in a repeated hour."""
    moments = [*rng.sample(POSTS[2:], 4), *rng.sample(ENDS[:-1], 4)]
    moments += [start - DAY for start in rng.sample(SUNDAYS, 4)]
    chosen = [
        (moment - 30, rng.choice((60, LONGEST_STOP))) if number % 2 else (moment + 0.01, 0)
        for number, moment in enumerate(moments)
    ]
    return [*chosen, (berlin(10, 25, 2, 45), 1800), (berlin(3, 29, 1, 50), 1800)]


async def test_each_night_season_and_daily_post_comes_exactly_once(world, club, ann, bob, cat, dan):
    crown, people = club.crown(), (ann, bob, cat, dan)
    await club.set("night", day="sunday", time="8pm", rounds=1)
    await club.set("season", every="month")
    await club.set("puzzle", time="2.30")
    await club.set("champion", role=crown)
    for person in people:
        await person.slash("kings-settings preferences", pictures=False)

    async def sign_up(_):
        for person in people:
            await person.slash("kings-night join", wait=0)

    async def finish_night(_):
        (table,) = world.bot.services.tables
        await club.admin.slash("kings-admin end", table=table.id)
        await club.admin.click("End it")

    async def play(month):
        assert club.holders(crown) == ({people[(month - 1) % 4].id} if month > 1 else set())
        await club.win(people[month % 4], people[(month + 1) % 4])

    async def restart(downtime):
        await world.restart(downtime)
        ups.append(world.now)

    ups = []
    played = SUNDAYS[2::3]  # Two in three have nobody, which is not quite enough to stop them.
    plan = [
        *((start - HOUR, sign_up, None) for start in played),
        *((start + 20, finish_night, None) for start in played),
        *((berlin(month, 15, 12), play, month) for month in range(1, 13)),
        *((at, restart, length) for at, length in stops(random.Random(1))),
    ]
    for at, act, argument in sorted(plan, key=lambda step: step[0]):
        await club.until(max(at, world.now))
        await act(argument)
    await club.until(ENDS[-1] + 60)

    def on_time(messages, moments):
        """To the second or, after a restart, as soon as the date is believed."""
        sent = zip(map(sent_at, messages), moments, strict=True)
        return all(
            -1 < at - due < 5 or any(due <= up <= at + 3 < up + SETTLE_SECONDS + 90 for up in ups)
            for at, due in sent
        )

    pings = [message for message in club.sent("") if club.players.id in message.pinged]
    for messages in (club.sign_ups, pings):
        assert [times_in(message.text) for message in messages] == [[at] for at in SUNDAYS]
        assert on_time(messages, [start - DAY for start in SUNDAYS])
    assert len(club.sent("The game night is over")) == len(played)
    assert not club.sent("I have stopped")

    assert on_time(club.posts, POSTS)
    assert [datetime.fromtimestamp(sent_at(post), BERLIN).date() for post in club.posts] == DAYS
    assert [post.buttons[-1].custom_id[-10:] for post in club.posts] == list(map(str, DAYS))

    podiums = club.sent("The podium of season")
    assert on_time(podiums, ENDS)
    for month, podium in enumerate(podiums, 1):
        assert f"season {month} ({date(2026, month, 1):%B} 2026)" in podium.text
        assert f"🥇 **{people[month % 4].name}**" in podium.text
    assert list((await world.bot.services.servers.past_seasons(world.server.id)).values()) == ENDS
    assert club.holders(crown) == {ann.id}
    assert len(club.showing("Leaderboard")) == 1 and not club.showing("checking the date")
