"""Game nights on the simulated Discord. Tables are played by service, as presses are slow."""

import random

from simcord import ChannelHandle

from bot.engine.moves import Entry
from bot.engine.views import seat_view
from bot.features.nights.rules.progress import BREAK_SECONDS
from bot.features.nights.service import Nights
from bot.players import easy
from bot.tables import absence, match, play
from bot.tables.model import Phase


def play_deal(table, moment, absent=()):
    """Everyone plays as `easy` does, but for the users in `absent`, whose clocks run out."""
    if table.phase == Phase.BETWEEN_ROUNDS:
        table = match.deal_round(table, moment)
    while table.phase == Phase.PLAYING:
        seat = table.round.state.turn
        user_id = (person := table.person_at(seat)) and person.user_id
        move = easy.plan(seat_view(table.round, seat))[0]
        if table.seats[seat].away or not person:
            table = match.apply_entry(table, moment, Entry(seat, move))
        elif user_id in absent:
            table = absence.time_out(table, moment, seat)
        else:
            table = play.make_move(table, moment, user_id, lambda _, move=move: move, None)
    return table


def pings(world, person):
    """The channel messages that have notified them. An edit or a silent one notifies nobody."""
    first = {}
    for version in world.gate.versions:
        first.setdefault(version.id, version)
    return [m for m in first.values() if person.id in m.pinged and not (m.in_dm or m.silent)]


class Evening:
    def __init__(self, world):
        self.world, self.people = world, []
        self.opener = world.add_member("Opener")

    @property
    def services(self):
        return self.world.bot.services

    @property
    def night(self):
        return max(self.services[Nights], key=lambda night: night.id)

    @property
    def tables(self):
        return sorted(
            (t for t in self.services.tables if t.format.event_id), key=lambda table: table.id
        )

    @property
    def message(self):
        return next(m for m in self.world.messages() if "Game night" in m.text)

    @property
    def threads(self):
        channels = self.world.env.backend.channels.values()
        return [channel for channel in channels if channel.thread_metadata]

    def thread_of(self, table):
        channel = self.world.env.backend.get_channel(table.channel_id)
        return ChannelHandle(self.world.env, self.world.server, channel)

    def table_of(self, person):
        return next((t for t in self.tables if t.seat_of(person.id) is not None), None)

    def person(self, key):
        return next(each for each in self.people if each.id == self.night.people[key].user_id)

    async def forget(self, person):
        key = (await self.services.people.find(person.id)).key
        await self.world.as_bot(self.services.people.forget(person.id, key))
        await self.world.advance(4)

    async def titles(self):
        """The names of those whose `/stats` show one."""
        return [p.name for p in self.people if "title" in (await p.slash("stats", wait=0)).text]

    def said(self, text):
        return [message for message in self.world.messages() if text in message.text]

    async def open(self, count, *, target=None, **options):
        """Sign `count` people up. Nobody gets pictures, which are slow to draw."""
        await self.opener.slash("kings-night new", **options)
        self.world.deny("attach_files")
        if target is not None:
            await self.set_rules({"match": f"face {target}"})
        for _ in range(count):
            await self.newcomer().click("Join", self.message, wait=0)
        await self.world.advance(6)
        async with self.services.database.transaction() as session:
            await session.run("UPDATE players SET pictures = 0")

    def newcomer(self):
        self.people.append(self.world.add_member(f"Guest{len(self.people):02}"))
        return self.people[-1]

    async def set_rules(self, answers):
        return await self.opener.submit(await self.opener.click("House rules"), answers)

    async def start(self, seed=1):
        self.services.tables.rng = random.Random(seed)
        await self.opener.slash("kings-night start", wait=6)

    async def finish(self, table, absent=()):
        tables, away = self.services.tables, [person.id for person in absent]
        while tables.get(table.id):
            await self.world.as_bot(tables.change(table.id, lambda t, m: play_deal(t, m, away)))

    async def play_game(self, absent=()):
        for table in self.tables:
            await self.finish(table, absent)
        await self.world.advance(4)

    async def next_game(self):
        await self.world.advance(BREAK_SECONDS + 3)

    async def restart(self, downtime=0):
        await self.world.restart(downtime)
        self.services.tables.rng = random.Random(len(self.people))
