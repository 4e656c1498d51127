"""Start a game night of 64 on the stand-in, and time the hands: `python -m benchmarks.night`."""

import asyncio
import sys
import tempfile
import time
from pathlib import Path

import click

from bot.features.nights.rules.draw import table_sizes
from bot.features.nights.rules.model import MOST_PEOPLE
from tests.support.wire.club import Club
from tests.support.wire.night import Crowd
from tests.support.wire.stand_in import StandIn, until

LONGEST_WAIT = 10.0
LATENCY = 0.1
HELD_UP = 300


async def run(folder, *, threads_held_up):
    async with StandIn(latency=LATENCY) as discord:
        crowd, arrived = Crowd(discord, MOST_PEOPLE), {}

        def note_hand(message):
            if "Your cards" in message.text and message.attachments:
                arrived.setdefault(message.channel.id, time.monotonic())

        for player in crowd.players:
            player.dm.watchers.append(note_hand)
        if threads_held_up:
            discord.fail("POST .*/threads", 429, times=None, retry_after=HELD_UP)
        async with Club(discord, folder).bot() as bot:
            await crowd.sign_up()
            started = time.monotonic()
            crowd.start()
            await until(lambda: len(arrived) == MOST_PEOPLE, "everyone's hand")
            boards = "none"
            if not threads_held_up:
                threads, tables = crowd.guild.threads, len(table_sizes(MOST_PEOPLE))
                await until(lambda: sum(bool(t.messages) for t in threads) == tables, "the boards")
                boards = f"{time.monotonic() - started:.1f} s"
    waits = sorted(at - started for at in arrived.values())
    refused = sum(request.over_global_limit for request in discord.requests)
    print(
        f"threads {'held up' if threads_held_up else 'as usual'}: hands after "
        f"{waits[len(waits) // 2]:.1f} s (median) and {waits[-1]:.1f} s (last; target "
        f"{LONGEST_WAIT:.0f}), global 429s {refused} (target 0), last board {boards}"
    )
    return waits[-1] > LONGEST_WAIT or bool(refused) or "Traceback" in bot.output


@click.command()
def main():
    """The exit status is 1 if a target is missed."""
    missed = False
    for held_up in (False, True):
        with tempfile.TemporaryDirectory(prefix="kings-night-") as folder:
            missed |= asyncio.run(run(Path(folder), threads_held_up=held_up))
    sys.exit(missed)


if __name__ == "__main__":
    main()
