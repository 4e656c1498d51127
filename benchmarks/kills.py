"""`kill -9` the real process at random moments under play: `python -m benchmarks.kills`."""

import asyncio
import sys
import tempfile
from pathlib import Path

import click

from tests.support.wire import audit
from tests.support.wire.club import Club
from tests.support.wire.feature_parties import FoundParty, NightParty
from tests.support.wire.process import Process
from tests.support.wire.seeding import anywhere
from tests.support.wire.stand_in import StandIn

TABLES, SOLO_GAMES, SIX_SEATS, AT_A_NIGHT = 6, 3, 2, 6
LONGEST_LIFE = 4.0
"""Seconds of play. It reaches past the catching up, which begins two seconds after connecting."""
SHARE_IN_START_UP, START_UP = 0.1, 1.5


async def one_life(club):
    """Start the bot and kill it. Returns its log, and whether it died with a press in hand."""
    if club.rng.random() < SHARE_IN_START_UP:
        async with Process(club.discord, club.folder, "run") as bot:
            await asyncio.sleep(club.rng.uniform(0, START_UP))
        return bot.output, False
    earlier = {press.interaction for press in club.presses}
    async with club.bot() as bot:
        for party in club.parties:
            if party.watches_boards and not party.table_ids:
                party.open_table()
        playing = asyncio.create_task(club.play_until(lambda: False))
        await asyncio.sleep(club.rng.uniform(0, LONGEST_LIFE))
        assert bot.running, "the bot died by itself"
        playing.cancel()
    moves = {press.interaction for press in club.presses if press.offer.is_move} - earlier
    return bot.output, not all(each.answered for each in moves)


async def gather(club):
    """By kind of table, the parties who play it. Each night and search has a server to itself."""
    discord = club.discord
    kinds = {
        "channel": await club.seed(TABLES, stage=anywhere),
        "solo": await club.seed(SOLO_GAMES, sizes=(1,), stage=anywhere),
        "chips at six seats": club.gather(SIX_SEATS, sizes=(6,)),
        "night": [NightParty.gather(discord, discord.add_guild(), AT_A_NIGHT)],
        "found": [FoundParty.gather(discord, discord.add_guild(), 2) for _ in range(2)],
    }
    for party in kinds["chips at six seats"]:
        party.options = {"scoring": "chips", "must_play_kings": True, "target": 25}
    kinds["found"][0].options = {"anywhere": True}
    club.parties += kinds["night"] + kinds["found"]
    return kinds


async def run(kills, seed, folder):
    async with StandIn() as discord:
        club, faults, caught, tracebacks = Club(discord, folder, seed), set(), 0, 0
        kinds = await gather(club)
        with click.progressbar(range(kills), label="Killing", file=sys.stderr) as lives:
            for _ in lives:
                log, in_mid_press = await one_life(club)
                caught += in_mid_press
                tracebacks += log.count("Traceback")
                faults.update(await club.losses())
        async with club.bot():
            await club.play_for(LONGEST_LIFE)
            wrong = await club.out_of_step()
        stored = await audit.read_wreck(club.data_dir, club.parties)
        faults.update(await club.losses())

    print(f"{kills} kills, {caught} of them with a move pressed but unanswered")
    print(f"{club.confirmed_moves} confirmed moves, {stored.results} results")
    results = {
        kind: sum(bool(stored.tables[id_].closure) for party in parties for id_ in party.table_ids)
        for kind, parties in kinds.items()
    }
    print("tables that ended:", ", ".join(f"{count} {kind}" for kind, count in results.items()))
    print(f"moves lost or results miscounted, checked after every kill: {len(faults)}")
    print(f"tables shown wrongly after the last start: {len(wrong)}")
    print(f"tracebacks logged: {tracebacks}")
    for fault in [*sorted(faults), *wrong][:20]:
        print(f"  {fault}")
    return bool(faults or wrong or tracebacks or not all(results.values()))


@click.command()
@click.option("--kills", default=300)
@click.option("--seed", default=1)
def main(kills, seed):
    """The exit status is 1 if anything was lost, miscounted or left wrong, or if some kind of
    table never ended."""
    with tempfile.TemporaryDirectory(prefix="kings-kills-") as folder:
        sys.exit(asyncio.run(run(kills, seed, Path(folder))))


if __name__ == "__main__":
    main()
