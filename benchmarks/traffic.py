"""The presses that the load benchmark makes, and when."""

import asyncio
import time

from tests.support.wire.players import offer_of
from tests.support.wire.stand_in import until

_TABLES_TO_TRY = 50


async def arrivals(rate, seconds, rng):
    """Wake at random moments, `rate` a second, on a timetable that a slow bot cannot hold back."""
    start = time.monotonic()
    for offset in sorted(rng.uniform(0, seconds) for _ in range(round(rate * seconds))):
        await asyncio.sleep(start + offset - time.monotonic())
        yield


async def crowd(club, rate, seconds):
    """Each press is at a random table. A finished one goes first, so that the count holds.

    When nobody can be found with anything to press, someone asks the board for their hand.
    """
    ended = []
    for party in club.parties:
        party.channel.watchers.append(
            lambda _, party=party: ended.append(party) if party.finished else None
        )
    async for _ in arrivals(rate, seconds, club.rng):
        if ended and ended.pop().press_next():
            continue
        tried = club.rng.choices(club.parties, k=_TABLES_TO_TRY)
        if not any(party.press_next() for party in tried):
            _ask_for_a_hand(club, tried)


def _ask_for_a_hand(club, parties):
    for party in parties:
        if offer := offer_of(party.board, "hand"):
            party.glance(club.rng.choice(party.players), offer)
            return


async def whole_games(club, gap):
    """Every table plays its game out, with `gap` seconds between its presses."""

    async def play(party):
        party.rematches = False
        await asyncio.sleep(club.rng.uniform(0, gap))
        while not party.finished:
            party.press_next()
            await asyncio.sleep(gap)

    await asyncio.gather(*map(play, club.parties))


async def echo(club, rate, seconds):
    """Presses of the same kind and size, for a bot that makes nothing of them."""
    async for _ in arrivals(rate, seconds, club.rng):
        party = club.rng.choice(club.parties)
        party.give_up_waiting()
        party.press_next()


async def quiet(discord, seconds=5.5):
    """Wait until the bot has made no request for longer than any rate limit would hold it."""
    await until(lambda: time.monotonic() - discord.requests[-1].at > seconds, "quiet", 600)
