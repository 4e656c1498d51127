"""Set 2,000 servers to the same minute, and time turn alerts: `python -m benchmarks.calendars`.

The real process runs against the stand-in for Discord, while slow tables play throughout. Every
server's season is due as it starts. Later each has its sign-up, its ping and its puzzle at once.
"""

import asyncio
import statistics
import sys
import tempfile
import time
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import click

from bot.features.announcements.rules import Announcements
from bot.features.announcements.sql import write_announcements
from bot.features.calendar import sql
from bot.features.calendar.rules import Calendar, Daily, Every, Seasons, Weekly
from bot.storage.opening import open_database
from tests.support.wire.club import Club
from tests.support.wire.payloads import Guild, snowflake
from tests.support.wire.stand_in import StandIn, until

LATENCY = 0.1
TABLES, SECONDS_BETWEEN_PRESSES = 400, 80
"""At each table. Someone who has pressed within a minute would see their turn with no request."""
QUIET_SECONDS = 30
LONGEST_ALERT = 2.0
"""At the 99th percentile. Behind the calendars, one would wait for about a minute."""


class GuildWithRole(Guild):
    def json(self):
        described = super().json()
        role = {"id": str(self.id + 1), "name": "Players", "mentionable": True, "position": 1}
        return described | {"roles": [*described["roles"], described["roles"][0] | role]}


async def set_calendars(discord, folder, count, due):
    at, channels = datetime.fromtimestamp(due, UTC), []
    database = await open_database(folder)
    async with database.transaction() as session:
        for _ in range(count):
            discord.guilds.append(guild := GuildWithRole(snowflake()))
            channels.append(channel := discord.add_channel(guild))
            await write_announcements(session, Announcements(guild.id, channel.id, guild.id + 1))
            calendar = Calendar(
                guild_id=guild.id,
                weekly=Weekly((at.weekday() + 1) % 7, at.time()),
                seasons=Seasons(Every.MONTH, datetime.now(UTC).date().replace(day=1)),
                daily=Daily(at.time(), time.time()),
            )
            sql.save(session, calendar)
    await database.close()
    return channels


def time_alerts(parties):
    """A list that gains, for each new DM that offers a move, when it came and how long it took."""
    alerts, seen = [], set()

    def note(party, message):
        is_hand = any(":move:" in control["custom_id"] for control in message.controls)
        if message.id not in seen and is_hand and party.presses and party.presses[-1].offer.is_move:
            now = time.monotonic()
            alerts.append((now, now - party.presses[-1].interaction.sent_at))
        seen.add(message.id)

    for party in parties:
        for player in party.players:
            seen.update(player.dm.messages)
            player.dm.watchers.append(partial(note, party))
    return alerts


async def keep_playing(parties):
    while True:
        for party in parties:
            party.press_next()
            await asyncio.sleep(SECONDS_BETWEEN_PRESSES / len(parties))


async def note_stalls(stalls):
    """When the stand-in itself is held up, it counts requests as closer together than they came."""
    while True:
        before = time.monotonic()
        await asyncio.sleep(0.02)
        stalls.append((time.monotonic(), time.monotonic() - before))


async def run(folder, servers):
    async with StandIn(latency=LATENCY) as discord:
        club = Club(discord, folder)
        parties = await club.seed(TABLES, sizes=(2,))
        due = int(time.time()) + 40 + servers // 15 + QUIET_SECONDS
        channels = await set_calendars(discord, club.data_dir, servers, due)
        alerts, new_seasons, spells = time_alerts(parties), set(), {}
        for channel in channels:
            channel.watchers.append(
                lambda m: "season 2" in m.text and new_seasons.add(m.channel.id)
            )

        async def spell(name, is_over):
            began = time.monotonic()
            await until(is_over, name, patience=120 + servers / 4)
            spells[name] = (began, time.monotonic())

        async with club.bot() as bot:
            await until(
                lambda: any(channel.messages for channel in channels), "the bot to be ready"
            )
            stalls = []
            playing = asyncio.gather(keep_playing(parties), note_stalls(stalls))
            await spell("seasons ending", lambda: len(new_seasons) == servers)
            await spell("quiet", lambda: time.time() >= due)
            await spell("the same minute", lambda: all(len(c.messages) >= 4 for c in channels))
            await asyncio.sleep(3)
            playing.cancel()
            await asyncio.gather(playing, return_exceptions=True)

    missed = "Traceback" in bot.output
    for name, (began, ended) in spells.items():
        waits = sorted(wait for at, wait in alerts if began <= at < ended)
        made = sum(r.uses_bot_token and began <= r.at < ended for r in discord.requests)
        slow = waits[len(waits) * 99 // 100]
        missed |= slow > LONGEST_ALERT
        print(
            f"{name}: {ended - began:.0f} s, {made / (ended - began):.0f} requests a second; "
            f"{len(waits)} turn alerts after {statistics.median(waits):.2f} s (median) and "
            f"{slow:.2f} s (99th percentile; target {LONGEST_ALERT:.0f})"
        )
    refused = sum(request.over_global_limit for request in discord.requests)
    for at in (request.at for request in discord.requests if request.over_global_limit):
        stall = max((length for end, length in stalls if at - 1.2 < end < at + 0.1), default=0)
        print(f"a global 429, in a second when the stand-in stalled for up to {stall:.2f} s")
    wrong = sum(len(channel.messages) != 4 for channel in channels)
    print(f"global 429s {refused}, servers with a message too many or too few {wrong} (targets 0)")
    return missed or bool(refused or wrong)


@click.command()
@click.option("--servers", default=2000, show_default=True)
def main(servers):
    """The exit status is 1 if a target is missed."""
    with tempfile.TemporaryDirectory(prefix="kings-calendars-") as folder:
        sys.exit(asyncio.run(run(Path(folder), servers)))


if __name__ == "__main__":
    main()
