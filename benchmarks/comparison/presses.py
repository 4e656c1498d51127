"""One side of a CPU trial: a stand-in, the real process, and the same presses for each seed.

It prints a line when the bot is ready, waits for a line, presses, and prints its figures as JSON.
"""

import asyncio
import gc
import json
import os
import sys
import tempfile
import time
from pathlib import Path

import psutil

from tests.support.wire.club import Club
from tests.support.wire.seeding import anywhere
from tests.support.wire.stand_in import StandIn, until

TABLES, SIZES = 60, (2, 3, 4, 1)
SECONDS_A_LAP = 4
"""Each table is pressed once a lap. The gap is long enough for every redraw, and the rate is
under Discord's limits, so how much the bot does for a press does not depend on its speed."""
_QUIET_SECONDS = 2


async def trial(seed, laps):
    cores = os.sched_getaffinity(0)
    bots_core = {max(cores)}
    with tempfile.TemporaryDirectory(prefix="kings-cpu-") as folder:
        async with StandIn(deadline=30) as discord:
            club = Club(discord, Path(folder), seed)
            await club.seed(TABLES, sizes=SIZES, stage=anywhere)
            os.sched_setaffinity(0, bots_core)  # For the bot to inherit.
            async with club.bot() as bot:
                os.sched_setaffinity(0, cores - bots_core or cores)
                await until(lambda: "Backed up" in bot.output, "the last chore of a start")
                await _press(club, laps=1)  # Fills the caches of fonts, sprites and statements.
                print("ready", flush=True)
                if await asyncio.to_thread(sys.stdin.readline):
                    print(json.dumps(await _measure(club, bot, laps)), flush=True)


async def _measure(club, bot, laps):
    process, requests = psutil.Process(bot.pid), club.discord.requests
    cpu_before, requests_before, began = _cpu(process), len(requests), time.monotonic()
    await _press(club, laps)
    presses = [press for press in club.presses if press.interaction.sent_at >= began]
    assert "Traceback" not in bot.output, "the bot logged an error"
    assert not any(press.interaction.replies for press in presses), "the bot refused a move"
    return {
        "cpu": _cpu(process) - cpu_before,
        "requests": len(requests) - requests_before,
        "moves": [f"{press.offer.table_id} {press.offer.move}" for press in presses],
    }


async def _press(club, laps):
    """It waits for the last redraw, so work that the bot puts off still counts."""
    began, requests = time.monotonic(), club.discord.requests

    async def play(number, party):
        party.rematches = False  # A new deal would not be seeded.
        for lap in range(laps):
            await asyncio.sleep(began + (lap + number / TABLES) * SECONDS_A_LAP - time.monotonic())
            await until(lambda: party.choices() or party.finished, "a move to be offered")
            party.press_next()
        await until(lambda: party.choices() or party.finished, "the last move to be shown")

    await asyncio.gather(*(play(number, party) for number, party in enumerate(club.parties)))
    await until(lambda: time.monotonic() - requests[-1].at > _QUIET_SECONDS, "the last redraw")


def _cpu(process):
    family = [process, *process.children(recursive=True)]
    return sum(sum(member.cpu_times()[:4]) for member in family)


def main(seed, laps):
    gc.disable()  # A collection would stop the stand-in, and bunch up the bot's work.
    asyncio.run(trial(seed, laps))
