"""Tables in mid-game, written straight to storage, with their messages already posted."""

import time
from dataclasses import dataclass
from itertools import cycle, islice

from bot.engine.moves import Entry
from bot.engine.views import seat_view
from bot.features.solo.rules import SoloChoice
from bot.players import easy
from bot.results.people import Profile
from bot.results.scope import Scope
from bot.storage.opening import open_database
from bot.storage.people import people_by_key, set_dm_channel
from bot.storage.tables import write_displays
from bot.tables import lobby, play, store
from bot.tables.clock import TableClock
from bot.tables.match import apply_entry
from bot.tables.model import Moment, Stamp
from bot.tables.modes import SPEED
from bot.tables.options import Options, Pace
from bot.tables.places import InChannel
from bot.ui.components import as_view
from bot.ui.publishing.desired import Surroundings, desired_for
from bot.ui.publishing.display import Display, Shown
from tests.support.league import store_person
from tests.support.wire.players import Party

DAILY = Options(pace=Pace.DAILY)
TABLES_PER_SERVER = 10


def as_dealt(states, rng):
    return states[0]


def anywhere(states, rng):
    return rng.choice(states)


def one_press_from_the_end(states, rng):
    return states[-1]


@dataclass(frozen=True)
class Seeding:
    tables: int = 1
    sizes: tuple = (2, 3, 4)
    """Taken in turn. One person plays a solo game."""
    options: Options = DAILY
    stage: object = as_dealt
    """Picks the state to store, from all the unfinished ones of a game played as `easy` does."""
    shard: int = 0


def gather(discord, tables, sizes, shard=0):
    for number, size in enumerate(islice(cycle(sizes), tables)):
        if number % TABLES_PER_SERVER == 0:
            guild = discord.add_guild(shard)
        yield Party.gather(discord, guild, size)


async def seed(discord, data_dir, seeding, rng):
    """Fill a data folder that no bot is using, and return a `Party` for each table."""
    database, clock, parties = await open_database(data_dir), TableClock(time.time), []
    try:
        for party in gather(discord, seeding.tables, seeding.sizes, seeding.shard):
            parties.append(party)
            async with database.transaction() as session:
                people = [await _person(session, player) for player in party.players]
            states = _game(party.channel, people, seeding.options, Moment(clock.now(), rng))
            table = await store.save(database, clock, None, seeding.stage(states, rng))
            async with database.transaction() as session:
                await write_displays(session, [(table.id, _post(discord, table))])
    finally:
        await database.close()
    return parties


async def introduce(data_dir, parties):
    database = await open_database(data_dir)
    try:
        async with database.transaction() as session:
            for party in parties:
                for player in party.players:
                    await _person(session, player)
    finally:
        await database.close()


async def _person(session, player):
    key = (
        await store_person(
            session,
            Profile(player.user.id, player.user.name, locale="en-US", username=player.user.name),
        )
    ).key
    await set_dm_channel(session, key, player.dm.id)
    return (await people_by_key(session, [key]))[key]


def _game(channel, people, options, moment):
    """Every state of one game in which a person may move."""
    table, states = _deal(channel, people, options, moment), []
    while not table.closure:
        seats = moment.rng.sample(range(len(table.seats)), len(table.seats))
        seat, move = next((s, m) for s in seats for m in easy.plan(seat_view(table.round, s)))
        if person := table.person_at(seat):
            states.append(table)
            seen = Stamp(table.round_number, table.revision)
            table = play.press(table, moment, person.user_id, move, seen)
        else:
            table = apply_entry(table, moment, Entry(seat, move))
    return states or _game(channel, people, options, moment)


def _deal(channel, people, options, moment):
    host, *guests = people
    if not guests:
        choice = SoloChoice(options=options.amended(pace=Pace.LIVE))
        return lobby.as_dealt(choice.table_for(host, Scope(channel.guild_id)), moment)
    table = lobby.new_table(InChannel(channel.id), Scope(channel.guild_id), options, [host])
    table = lobby.as_lobby(table, moment)
    for guest in guests:
        table = lobby.join(table, moment, guest)
    table = lobby.start(table, moment, host.user_id)
    return SPEED.end_countdown(table, moment) if options.rules.speed else table


def _post(discord, table):
    """Put up the table's messages, less their pictures, and return the bot's note of them."""
    display = Display(table, Shown(version=table.version))
    for message in display:
        if desired := desired_for(display, message, Surroundings(time.time())):
            page = desired.page()
            body = {
                "content": page.as_text().content,
                "components": as_view(page.rows).to_components(),
            }
            sent = discord.messages.create(discord.channels[display.channel_of(message)], body)
            message.mark_sent(sent.id, desired, page)
    return display.shown.to_json()
