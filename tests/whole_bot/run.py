"""One seeded run of the whole bot: an action, a moment's wait and the checks, over and over."""

import hashlib
import logging
import random
import sqlite3
from collections import deque
from contextlib import asynccontextmanager, closing

import pytest
from simcord import BackendError
from simcord.http import router

from tests.support.simulation.world import SimulatedDiscord
from tests.whole_bot.answers import Answers
from tests.whole_bot.crowd import Crowd
from tests.whole_bot.hidden_cards import HiddenCards
from tests.whole_bot.leftovers import Leftovers
from tests.whole_bot.mishaps import DAY, HOUR, Mishaps, leap, slow_down_discord
from tests.whole_bot.one_thread import OneThread
from tests.whole_bot.recount import check_sums
from tests.whole_bot.tally import ENDINGS, Tally
from tests.whole_bot.town import Town

_ACTIONS_PER_RECOUNT, _ACTIONS_PER_BEGINNING = 25, 250
_ACTIONS_PER_SPELL = 200
_DAYS_TO_END = 70
"""The longest pause, and then the longest that a game is kept untouched."""


@asynccontextmanager
async def running(seed, errors):
    """A failure inside the block is given the seed and the last actions."""
    run, log = Run(seed, errors), logging.getLogger("bot")
    with pytest.MonkeyPatch.context() as monkeypatch:
        run.thread = OneThread(monkeypatch, lambda: run.actions)
        slow_down_discord(monkeypatch, random.Random(seed))
        async with SimulatedDiscord() as world:
            with (
                closing(sqlite3.connect(world.data_dir / "kings.db")) as database,
                pytest.MonkeyPatch.context() as spies,
            ):
                await run.set_up(world, database, spies)
                level = log.level
                log.setLevel(logging.DEBUG)
                log.addHandler(run.cards)
                try:
                    yield run
                except BaseException as failure:
                    failure.add_note("\n".join([f"Seed {seed}. The last actions:", *run.trail]))
                    raise
                finally:
                    log.removeHandler(run.cards)
                    log.setLevel(level)


class Run:
    def __init__(self, seed, errors):
        self.seed, self.errors, self.rng = seed, errors, random.Random(seed)
        self.actions = self._next_recount = 0
        self._next_beginning = dict.fromkeys(ENDINGS, 0)
        self.trail = deque(maxlen=40)
        self.digest = hashlib.blake2b(digest_size=6)
        """Of every action so far. Two runs with one seed have the same."""

    async def set_up(self, world, database, monkeypatch):
        self.world, self.database = world, database
        database.row_factory = sqlite3.Row
        world._dice.seed(self.seed)
        self.town, self.tally = Town(world), Tally(database)
        self.crowd = Crowd(self.town, self.rng, self.tally, self._note)
        self.mishaps = Mishaps(self.town, self.rng, self._note)
        self.answers, self.cards = Answers(world), HiddenCards(world, monkeypatch)
        self.leftovers = Leftovers(self.town, monkeypatch)
        monkeypatch.setattr(router, "dispatch", self._on_request)
        monkeypatch.setattr(world.env, "_notify_dispatch_observers", self.answers.on_interaction)
        await self.town.choose_text_only()

    async def act(self, *, wild=False):
        """People keep to their games until each ending has been seen. Then they stray more, and
        every third spell is wild."""
        crowd, calm = self.crowd, bool(self.tally.endings_missed)
        wild = wild or self.actions // _ACTIONS_PER_SPELL % 3 == 2
        weights = {
            self._play_on: 400 if calm else 15 if wild else 82,
            crowd.run_command: 6,
            crowd.run_command_together: 0.5,
            crowd.press_anything: 3,
            crowd.press_something_old: 3,
            crowd.press_twice: 2,
            crowd.press_at_once: 2,
            self._mishap: 3,
        }
        await self._pick(weights)()
        await self.world.advance(self.rng.choice((0, 0.2, 0.5, 1.5)))
        self.check()

    async def _play_on(self):
        """With nothing to press, wait for the computers, or begin something new."""
        if await self.crowd.play_on():
            return
        missed = self.tally.endings_missed
        wanted = [name for name in missed or ENDINGS if self._next_beginning[name] <= self.actions]
        if not wanted:
            await self.world.advance(3)
            return
        name = self.rng.choice(wanted)
        self._next_beginning[name] = self.actions + _ACTIONS_PER_BEGINNING
        if missed or self.rng.random() < 0.3:
            await self.crowd.begin_short(ENDINGS[name])
        else:
            await self.crowd.run(ENDINGS[name].command)

    async def _mishap(self):
        """What ends every game, such as a day's wait, comes only once each ending has been seen."""
        weights = self.mishaps.weights | (
            {} if self.tally.endings_missed else self.mishaps.upheavals
        )
        await self._suffer(self._pick(weights))

    async def do_the_rest(self):
        """Each command and mishap that has not come by chance, so that a short run has them all."""
        for name in self.crowd.commands():
            if not self.tally.commands[name]:
                await self.crowd.run(name)
        for mishap in self.mishaps.weights | self.mishaps.upheavals:
            if not self.tally.mishaps[mishap.__name__]:
                await self._suffer(mishap)
                for _ in range(6):
                    await self.act(wild=True)

    async def _suffer(self, mishap):
        self.tally.mishaps[mishap.__name__] += 1
        await mishap()

    def _pick(self, weights):
        return self.rng.choices(list(weights), list(weights.values()))[0]

    def check(self):
        logged, self.errors.unexpected = self.errors.unexpected, []
        assert not logged, f"An error was logged: {logged[0]}"
        self.cards.check()
        self.answers.check()
        if self.actions >= self._next_recount:
            self._next_recount = self.actions + _ACTIONS_PER_RECOUNT
            self.tally.take_stock()
            check_sums(self.database)

    async def leave_alone(self, days=_DAYS_TO_END):
        """With Discord working again and nobody acting, everything has to end by itself."""
        self.tally.take_stock()
        await self.mishaps.repair_all()
        self._note("everyone goes home")
        await self.world.advance(HOUR)
        for _ in range(0, days, 2):
            self.check()
            if not self.tally.unfinished():
                break
            await leap(self.world, 2 * DAY)
            self.tally.take_stock()
        self.check()
        assert not self.tally.unfinished(), f"Never ended: {self.tally.unfinished()}"
        services = self.world.bot.services
        assert not (len(services.tables) or services.publisher._displays), "Left in memory"
        self.leftovers.check(self.tally.found["closed untouched"])
        check_sums(self.database)

    def report(self):
        heading = f"Seed {self.seed}: {self.actions} actions, digest {self.digest.hexdigest()}"
        reached = self.tally.report(self.crowd.commands(), self.world.bot._router._routes)
        return f"{heading}\nSlow jobs done: {dict(self.thread.slow_jobs)}\n{reached}"

    def _note(self, action):
        self.actions += 1
        self.trail.append(f"{self.actions:6} {self.world.env.now():%m-%d %H:%M:%S} {action}")
        self.digest.update(self.trail[-1].encode())

    def _on_request(self, backend, method, path, **request):
        gate, delivered = self.world.gate, False
        hits = sum(fault.hits for fault in gate.faults)
        try:
            response = gate(backend, method, path, **request)
            delivered = True
            return response
        except BackendError as error:
            self.leftovers.on_refusal(path, error.status)
            raise
        finally:
            injected = sum(fault.hits for fault in gate.faults) > hits
            self.answers.on_request(path, delivered=delivered, injected=injected)
            self._look_at(path.strip("/").split("/"), request.get("json"))
            gate.faults[:] = [fault for fault in gate.faults if fault.times != 0]

    def _look_at(self, route, body):
        gate = self.world.gate
        token = route[2] if route[0] in ("interactions", "webhooks") else None
        if route[0] == "interactions" and (choices := body.get("data", {}).get("choices")):
            self.cards.on_suggestions(choices, self.town.backend.interactions[int(route[1])])
        for message in gate.versions:
            self.cards.on_message(message, token)
            self.crowd.see(message)
        gate.versions.clear()
        gate.requests.clear()
