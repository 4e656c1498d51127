"""Seeded tables, their people and a bot's data folder: where the wire tests are played."""

import asyncio
import random
import time
from contextlib import asynccontextmanager

from tests.support.wire import audit
from tests.support.wire.process import Process
from tests.support.wire.seeding import Seeding, gather, introduce, seed
from tests.support.wire.stand_in import PATIENCE, until


class Club:
    def __init__(self, discord, folder, seed=0):
        self.discord, self.folder, self.data_dir = discord, folder, folder / "data"
        self.rng = random.Random(seed)
        self.parties = []

    async def seed(self, tables=1, **choices):
        """See `Seeding`. Returns the new parties."""
        parties = await seed(self.discord, self.data_dir, Seeding(tables, **choices), self.rng)
        self.parties += parties
        return parties

    def gather(self, tables=1, sizes=(2, 3, 4)):
        """Parties whom the bot has never met, in channels with no table."""
        parties = list(gather(self.discord, tables, sizes))
        self.parties += parties
        return parties

    async def introduce(self, parties):
        """Let these people have played before, so that the bot knows their DMs."""
        await introduce(self.data_dir, parties)

    @asynccontextmanager
    async def bot(self, **options):
        """`kings-corner run`, connected. Whatever was pressed before it is given up for lost."""
        async with Process(self.discord, self.folder, "run", **options) as process:
            await process.connected()
            for party in self.parties:
                party.give_up_waiting()
            yield process

    @property
    def presses(self):
        return [press for party in self.parties for press in party.presses]

    @property
    def confirmed_moves(self):
        return sum(press.offer.is_move and press.confirmed for press in self.presses)

    async def play_until(self, condition, what=None):
        """Everyone presses as soon as they can."""

        def press_and_check():
            if not (value := condition()):
                for party in self.parties:
                    party.press_next()
            return value

        return await until(press_and_check, what)

    async def play(self, moves):
        goal = self.confirmed_moves + moves
        await self.play_until(lambda: self.confirmed_moves >= goal, f"{moves} moves")

    async def play_for(self, seconds):
        end = time.monotonic() + seconds
        await self.play_until(lambda: time.monotonic() >= end)

    async def stored(self):
        return await audit.read(self.data_dir, self.parties)

    async def losses(self):
        """With the bot dead: every move that is lost and every result that is miscounted."""
        stored = await audit.read_wreck(self.data_dir, self.parties)
        return audit.lost_moves(stored, self.parties) + stored.miscounts

    async def out_of_step(self):
        """With the bot running: the screens that are still wrong when patience runs out."""
        give_up = time.monotonic() + PATIENCE
        while faults := audit.wrong_screens(await self.stored(), self.parties):
            if time.monotonic() > give_up:
                break
            await asyncio.sleep(0.25)
        return faults

    async def in_step(self):
        """Wait until every screen is right, and return what is stored."""
        faults = await self.out_of_step()
        assert not faults, faults
        return await self.stored()
