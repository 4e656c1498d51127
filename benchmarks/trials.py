"""One trial of the load benchmark: seed tables, start the real process, press, and audit."""

import asyncio
import gc
import math
import tempfile
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks import traffic
from benchmarks.lags import Lags
from tests.support.wire import audit
from tests.support.wire.club import Club
from tests.support.wire.process import Process
from tests.support.wire.seeding import anywhere
from tests.support.wire.stand_in import StandIn, until


@dataclass(frozen=True)
class Trial:
    """Times are in seconds, one for each press; infinite where the thing never happened."""

    presses: int
    moves: int
    acknowledgements: list
    hands: list
    boards: list
    alerts: list
    refused: int
    """Moves that the bot said it was too busy for."""
    lost: list
    wrong: list
    global_429s: int
    busiest_second: int
    """The most bot-token requests in any one second."""
    requests_a_second: float
    cores: float
    """The bot's CPU while presses came, as a share of one core."""
    cpu_a_press: float
    """Up to the last redraw, so work that is put off still counts."""
    resident: int
    catching_up: float
    open_tables: int
    finished: int


@asynccontextmanager
async def new_club(setup):
    """`setup` has the benchmark's options."""
    gc.collect()
    with tempfile.TemporaryDirectory(prefix="kings-load-", dir=setup.folder) as folder:
        async with StandIn(latency=setup.latency) as discord:
            yield Club(discord, Path(folder), setup.seed)


async def crowded(setup, tables, rate, seconds):
    async with new_club(setup) as club:
        await club.seed(tables, stage=anywhere)
        discord, lags = club.discord, Lags(club.parties)
        async with club.bot() as bot:
            await _started(bot)
            process, earlier = psutil.Process(bot.pid), len(discord.requests)
            began, cpu_at_start = time.monotonic(), _cpu(process)
            peak = [0]
            watching = asyncio.create_task(_watch_memory(process, peak))
            await traffic.crowd(club, rate, seconds)
            ended, cpu_at_end = time.monotonic(), _cpu(process)
            await traffic.quiet(discord)
            cpu_in_all = _cpu(process) - cpu_at_start
            watching.cancel()
        # The bot has been killed, so the audit sees only what it had committed.
        played = [party for party in club.parties if party.presses]
        stored = await audit.read_wreck(club.data_dir, played)
    interactions = [press.interaction for press in club.presses]
    moves = [press.interaction for press in club.presses if press.offer.is_move]
    spent = [request.at for request in discord.requests[earlier:] if request.uses_bot_token]
    boards, alerts = lags.measure(stored)
    return Trial(
        presses=len(interactions),
        moves=club.confirmed_moves,
        acknowledgements=[_wait(each, each.acknowledged_at) for each in interactions],
        hands=[_wait(each, each.redrawn_at) for each in moves],
        boards=boards,
        alerts=alerts,
        refused=sum(bool(each.replies) for each in moves),
        lost=audit.lost_moves(stored, played) + stored.miscounts + _ignored(club),
        wrong=audit.wrong_screens(stored, played),
        global_429s=sum(request.over_global_limit for request in discord.requests),
        busiest_second=_busiest_second(spent),
        requests_a_second=sum(at < ended for at in spent) / (ended - began),
        cores=(cpu_at_end - cpu_at_start) / (ended - began),
        cpu_a_press=cpu_in_all / len(interactions),
        resident=peak[0],
        catching_up=max(discord.requests[-1].at - ended, 0),
        open_tables=stored.open_tables,
        finished=stored.results,
    )


async def bare(setup, tables, rate, seconds):
    """The times to acknowledge of a bot that does nothing else."""
    async with new_club(setup) as club:
        await club.seed(tables, stage=anywhere)
        async with Process(club.discord, club.folder, program="benchmarks.bare_bot:main") as bot:
            await bot.connected()
            await asyncio.sleep(3)  # discord.py is ready two seconds after the last server.
            await traffic.echo(club, rate, seconds)
            await traffic.quiet(club.discord, 1)
    return [_wait(press.interaction, press.interaction.acknowledged_at) for press in club.presses]


async def requests_a_turn(setup, tables_of_each_size):
    """By table size: bot-token requests for each turn of whole games, their endings included."""
    async with new_club(setup) as club:
        await club.seed(3 * tables_of_each_size, sizes=(2, 3, 4))
        async with club.bot() as bot:
            await _started(bot)
            await traffic.whole_games(club, gap=1.0)
            await traffic.quiet(club.discord)
        stored = await audit.read_wreck(club.data_dir, club.parties)
    requests, turns = dict.fromkeys((2, 3, 4), 0), dict.fromkeys((2, 3, 4), 0)
    for party in club.parties:
        size = len(party.players)
        turns[size] += sum(seat.turns for seat in stored.tables[party.table_ids[0]].seats)
        for channel in party.channels:
            requests[size] += sum(f"/{channel.id}/" in each.line for each in club.discord.requests)
    return {size: (requests[size] / turns[size], turns[size]) for size in turns}


async def _started(bot):
    """The day's backup is the last thing that a start does."""
    await until(lambda: "Backed up" in bot.output, "the first backup")
    await asyncio.sleep(1)


def _family(process):
    return [process, *process.children(recursive=True)]


def _cpu(process):
    return sum(sum(member.cpu_times()[:2]) for member in _family(process))


async def _watch_memory(process, peak):
    while True:
        peak[0] = max(peak[0], sum(member.memory_info().rss for member in _family(process)))
        await asyncio.sleep(1)


def _wait(interaction, until_time):
    return math.inf if until_time is None else until_time - interaction.sent_at


def _ignored(club):
    unanswered = [press.offer for press in club.presses if not press.interaction.answered]
    return [f"table {each.table_id} ignored {each.move}" for each in unanswered if each.is_move]


def _busiest_second(times):
    most = first = 0
    for last, at in enumerate(times):
        while at - times[first] >= 1:
            first += 1
        most = max(most, last - first + 1)
    return most
