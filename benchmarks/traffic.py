"""The presses that the load benchmark makes, and when."""

import asyncio
import heapq
import itertools
import time
from contextlib import suppress
from statistics import mean

from tests.support.wire.players import offer_of
from tests.support.wire.stand_in import until

_TABLES_TO_TRY = 50
_MOST_OVERTIME = 5
BETWEEN_PRESSES, TO_NOTICE = (0.8, 2.4), (1.0, 5.0)
"""Seconds: from one press to a person's next, and what is added when it is someone else's go."""
SLOW_TO_NOTICE = (20.0, 20.0)
_PRESSES_A_TURN = 3.4
MATCH, TABLES_FOR_EACH_MATCH = {"target": 25}, 4
_LOOK_AGAIN, _STEPS = 0.5, 30


def seconds_a_press(to_notice):
    """What the pauses come to at one table, on the whole."""
    return mean(BETWEEN_PRESSES) + mean(to_notice) / _PRESSES_A_TURN


async def arrivals(rate, seconds, rng):
    """Wake at random moments, `rate` a second, on a timetable that a slow bot cannot hold back.

    If the people themselves cannot keep to it, they stop soon after the time is up, and say so.
    """
    start = time.monotonic()
    timetable = sorted(rng.uniform(0, seconds) for _ in range(round(rate * seconds)))
    for made, offset in enumerate(timetable):
        await asyncio.sleep(start + offset - time.monotonic())
        if time.monotonic() > start + seconds + _MOST_OVERTIME:
            print(f"        the stand-in fell behind, and made {made} of {len(timetable)} presses")
            return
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
        if party.boards and (offer := offer_of(party.board, "hand")):
            party.glance(club.rng.choice(party.players), offer)
            return


class Rhythm:
    """Tables at which people take their time. Each press goes to whoever is next to be ready.

    The timetable fixes the rate, so the pauses all stretch or shrink a little to fit it.
    """

    def __init__(self, club, to_notice):
        self._club, self._to_notice = club, to_notice
        self._queue, self._order, self._last = [], itertools.count(), {}

    async def fill(self, rate, seconds):
        """Open the tables a few at a time while the others play, so that they end out of step."""
        for step in range(_STEPS):
            for party in self._club.parties[step::_STEPS]:
                party.open_table()
                self._add(party, self._queue[0][0] if self._queue else 0, TO_NOTICE)
            await self.play(rate * (step + 0.5) / _STEPS, seconds / _STEPS)

    async def play(self, rate, seconds):
        async for _ in arrivals(rate, seconds, self._club.rng):
            if not any(self._try_next() for _ in range(_TABLES_TO_TRY)):
                _ask_for_a_hand(self._club, [party for _, _, party in self._queue])

    def _try_next(self):
        ready_at, _, party = heapq.heappop(self._queue)
        pause, pressed = _take_a_step(party, self._last, self._to_notice)
        self._add(party, ready_at, pause)
        return pressed

    def _add(self, party, after, pause):
        ready_at = after + self._club.rng.uniform(*pause)
        heapq.heappush(self._queue, (ready_at, next(self._order), party))


def _take_a_step(party, last, to_notice):
    """Press, or notice that it is one's go. Gives the pause that follows, and which it was."""
    if not (choices := party.choices()):
        return (_LOOK_AGAIN, _LOOK_AGAIN), False
    player, offer = choices[0]
    if last.get(party) is not player:
        last[party] = player
        return to_notice if offer.is_move else TO_NOTICE, False
    party.press(player, offer)
    return BETWEEN_PRESSES, True


async def whole_games(club, within, slow):
    """Each party opens a table some time `within` so many seconds, and plays to the end."""

    async def play(party):
        party.rematches, last = False, {}
        await asyncio.sleep(club.rng.uniform(0, within))
        party.open_table()
        while not party.finished:
            pause, _ = _take_a_step(party, last, SLOW_TO_NOTICE if slow else TO_NOTICE)
            await asyncio.sleep(club.rng.uniform(*pause))

    await asyncio.gather(*map(play, club.parties))


async def echo(club, rate, seconds):
    """Presses of the same kind and size, for a bot that makes nothing of them."""
    async for _ in arrivals(rate, seconds, club.rng):
        party = club.rng.choice(club.parties)
        party.give_up_waiting()
        party.press_next()


async def quiet(discord, seconds=5.5, longest=600):
    """Wait until the bot has made no request for longer than any rate limit would hold it."""
    with suppress(TimeoutError):  # Whatever is still undone then counts against the bot.
        await until(lambda: time.monotonic() - discord.requests[-1].at > seconds, None, longest)
