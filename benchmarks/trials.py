"""One trial of the load benchmark: seed tables, start the real process, press, and audit."""

import asyncio
import gc
import math
import shutil
import tempfile
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

import psutil

from benchmarks import traffic
from benchmarks.bare_bot import PICTURE
from benchmarks.lags import Lags
from benchmarks.old_solo_games import seed_old_solo_games
from bot.engine.views import seat_view
from bot.storage.backups import backups_folder
from bot.ui.screens.pictures import seated_hand_picture
from tests.support.wire import audit
from tests.support.wire.club import Club
from tests.support.wire.players import confirmed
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
    pauses: list
    """Between one press and the next at the same table."""
    refused: int
    """Moves that the bot said it was too busy for."""
    lost: list
    wrong: list
    global_429s: int
    busiest_second: int
    """The most bot-token requests in any one second."""
    requests_a_second: float
    edits_a_press: float
    """Through interactions' tokens."""
    cores: float
    """The bot's CPU while presses came, as a share of one core."""
    cpu_a_press: float
    """Up to the last redraw, so work that is put off still counts."""
    resident: int
    resident_by_second: list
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
    """Seeded `daily` tables, pressed at random."""
    async with new_club(setup) as club:
        await club.seed(tables, stage=anywhere)
        return await _trial(club, partial(traffic.crowd, club, rate, seconds))


async def live(setup, rate, seconds):
    """As many `live` tables as make that rate at a human rhythm, all opened by their people."""
    to_notice = traffic.SLOW_TO_NOTICE if setup.slow else traffic.TO_NOTICE
    async with new_club(setup) as club:
        parties = club.gather(round(rate * traffic.seconds_a_press(to_notice)))
        await club.introduce(parties)
        for party in parties[:: traffic.TABLES_FOR_EACH_MATCH]:
            party.options = traffic.MATCH
        rhythm = traffic.Rhythm(club, to_notice)
        return await _trial(
            club, partial(rhythm.play, rate, seconds), partial(rhythm.fill, rate, setup.warm_up)
        )


async def _trial(club, press, warm_up=None):
    """The warm-up is left out of the times and the rates, but not out of the audit."""
    discord, lags = club.discord, Lags(club.parties)
    async with club.bot() as bot:
        await started(bot)
        if warm_up:
            await warm_up()
        process, earlier = psutil.Process(bot.pid), len(discord.requests)
        began, cpu_at_start, resident = time.monotonic(), cpu_seconds(process), []
        watching = asyncio.create_task(_watch_memory(process, resident))
        await press()
        ended, cpu_at_end = time.monotonic(), cpu_seconds(process)
        while_pressed = list(resident)
        # Live tables that are left for long are never quiet: their turns start to time out.
        await traffic.quiet(discord, longest=45 if warm_up else 600)
        cpu_in_all = cpu_seconds(process) - cpu_at_start
        watching.cancel()
    # The bot has been killed, so the audit sees only what it had committed.
    played = [party for party in club.parties if party.presses]
    stored = await audit.read_wreck(club.data_dir, played)
    presses = [press for press in club.presses if press.interaction.sent_at >= began]
    interactions = [press.interaction for press in presses]
    moves = [press.interaction for press in presses if press.offer.is_move]
    spent = [request.at for request in discord.requests[earlier:] if request.uses_bot_token]
    boards, alerts = lags.measure(stored, began)
    if lost := audit.lost_moves(stored, played) + stored.miscounts + _ignored(club, stored):
        _keep_evidence(club, lost)
    return Trial(
        presses=len(interactions),
        moves=sum(press.offer.is_move and press.confirmed for press in presses),
        acknowledgements=[_wait(each, each.acknowledged_at) for each in interactions],
        hands=[_wait(each, each.redrawn_at) for each in moves],
        boards=boards,
        alerts=alerts,
        pauses=[
            after.interaction.sent_at - before.interaction.sent_at
            for party in played
            for before, after in pairwise(party.presses)
            if after.interaction.sent_at >= began
        ],
        refused=sum(bool(each.replies) for each in moves),
        lost=lost,
        wrong=audit.wrong_screens(stored, played),
        global_429s=sum(request.over_global_limit for request in discord.requests),
        busiest_second=_busiest_second(spent),
        requests_a_second=sum(at < ended for at in spent) / (ended - began),
        edits_a_press=sum(
            request.line.startswith("PATCH /webhooks") and request.at < ended
            for request in discord.requests[earlier:]
        )
        / len(interactions),
        cores=(cpu_at_end - cpu_at_start) / (ended - began),
        cpu_a_press=cpu_in_all / len(interactions),
        resident=max(resident),
        resident_by_second=while_pressed,
        catching_up=max(discord.requests[-1].at - ended, 0),
        open_tables=stored.open_tables,
        finished=stored.results,
    )


def _keep_evidence(club, lost):
    """The database and the bot's log, with each loss, press and request by the same clock."""
    kept = shutil.copytree(club.folder, club.folder.with_name(f"{club.folder.name}-evidence"))
    (kept / "lost.txt").write_text("\n".join(lost), "utf-8")
    presses = (
        f"{each.interaction.sent_at:.3f} {each.interaction.id} {each.interaction.token}"
        f" {each.offer.control['custom_id']} {each.offer.value or ''}"
        for each in club.presses
    )
    requests = (f"{r.at:.3f} {r.line} {r.status} {r.code}" for r in club.discord.requests)
    (kept / "traffic.txt").write_text("\n".join(sorted([*presses, *requests])), "utf-8")
    print(f"        the evidence for what was lost is in {kept}")


async def bare(setup, tables, rate, seconds, program="main"):
    """A bare bot's times to acknowledge, and its CPU for each press."""
    async with new_club(setup) as club:
        await club.seed(tables, stage=anywhere)
        table = (await club.stored()).tables.popitem()[1]
        (club.folder / PICTURE).write_bytes(
            seated_hand_picture(table, seat_view(table.round, 0)).draw()
        )
        program = f"benchmarks.bare_bot:{program}"
        async with Process(club.discord, club.folder, program=program) as bot:
            await bot.connected()
            await asyncio.sleep(3)  # discord.py is ready two seconds after the last server.
            cpu_at_start = cpu_seconds(process := psutil.Process(bot.pid))
            await traffic.echo(club, rate, seconds)
            await traffic.quiet(club.discord, 1)
            cpu = cpu_seconds(process) - cpu_at_start
    waits = [_wait(press.interaction, press.interaction.acknowledged_at) for press in club.presses]
    return waits, cpu / len(waits)


async def starts(setup, solo_games, times):
    """Start by turns without and with so many old solo games. Gives `_start`s for each."""
    async with new_club(setup) as without, new_club(setup) as club:
        sleeper = club.discord.add_user("Ann", id=await seed_old_solo_games(club, solo_games))
        for each in (without, club):
            await each.seed(times)
        runs = [[await _start(each, n) for each in (without, club)] for n in range(times)]
        async with club.bot():  # The games are not merely forgotten.
            asked = club.discord.command(sleeper, club.parties[0].channel, "kings solo")
            await until(lambda: asked.answered, "an old game")
            assert "You have this game in hand" in asked.original.text
    return zip(*runs, strict=True)


async def _start(club, number):
    """The seconds until a move is made, and the most memory until the first chores are done."""
    shutil.rmtree(backups_folder(club.data_dir), ignore_errors=True)
    began, readings = time.monotonic(), []
    async with club.bot() as bot:
        watching = asyncio.create_task(_watch_memory(psutil.Process(bot.pid), readings))
        await confirmed(club.parties[number].press_next())
        wait = time.monotonic() - began
        await started(bot)
        watching.cancel()
        await bot.stop()
    return wait, max(readings)


async def started(bot):
    """The day's backup is the last thing that a start does."""
    await until(lambda: "Backed up" in bot.output, "the first backup")
    await asyncio.sleep(1)


def _family(process):
    return [process, *process.children(recursive=True)]


def cpu_seconds(process):
    return sum(sum(member.cpu_times()[:2]) for member in _family(process))


def _resident(process):
    return sum(member.memory_info().rss for member in _family(process))


async def _watch_memory(process, readings):
    while True:
        readings.append(_resident(process))
        await asyncio.sleep(1)


def _wait(interaction, until_time):
    return math.inf if until_time is None else until_time - interaction.sent_at


def _ignored(club, stored):
    """Moves that were neither answered nor made.

    Presses that were never acknowledged are counted apart: Discord shows them as failed.
    """
    taken = [press for press in club.presses if press.interaction.acknowledged]
    silent = [press for press in taken if press.offer.is_move and not press.interaction.answered]
    unmade = [press for press in silent if not audit.was_made(stored, press)]
    return [f"table {p.offer.table_id} ignored {audit.describe(stored, p)}" for p in unmade]


def _busiest_second(times):
    most = first = 0
    for last, at in enumerate(times):
        while at - times[first] >= 1:
            first += 1
        most = max(most, last - first + 1)
    return most
