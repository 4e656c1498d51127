"""Whatever one player does, their loss and the other's win stand. Seeded random play."""

import random
from contextlib import suppress

import pytest

from bot.engine.views import seat_view
from bot.players import easy
from bot.players.levels import Level
from bot.refusals import Refused
from bot.results.people import Profile
from bot.results.scope import Scope
from bot.tables import absence, play
from bot.tables.lobby import new_table
from bot.tables.model import Phase
from bot.tables.options import Options
from bot.tables.places import InChannel

SORE, HONEST = 0, 1


def next_move(table, moment, user_id):
    if table.phase == "between rounds":
        return play.ready(table, moment, user_id, table.round_number)
    seat = table.seat_of(user_id)
    for move in easy.plan(seat_view(table.round, seat)):
        if table.phase == Phase.PLAYING and move in seat_view(table.round, seat).legal:
            table = play.make_move(table, moment, user_id, lambda _, move=move: move, None)
    return play.count_activity(table, moment, user_id)


def take_hint(table, moment, user_id):
    play.hinted_seat(table, user_id)
    return play.count_hint(table, moment, user_id)


@pytest.mark.parametrize("seed", range(12))
async def test_a_losing_player_acting_alone_erases_nothing(world, ann, bob, seed):
    rng, people = random.Random(seed), []
    for user in (ann, bob):
        await user.slash("kings-settings preferences", pictures=False, wait=0)
        people.append(await world.bot.services.people.find(user.id))
    world.deny("attach_files")
    world.bot.services.tables.rng = rng
    options = Options(target=25 * (seed % 4 == 1)).amended(speed=seed % 4 == 2)
    players = [*people, Level.EASY] if seed % 3 else people
    table = new_table(InChannel(world.channel.id), Scope(world.server.id), options, players)
    await world.as_bot(world.bot.services.tables.deal(table))

    async def act(user, action):
        with suppress(Refused):
            tables = world.bot.services.tables
            await world.as_bot(tables.change(1, lambda t, moment: action(t, moment, user.id)))

    async def come_back():
        async with world.bot.services.people.acting(Profile(ann.id, ann.name)) as person:
            with suppress(Refused):
                await world.as_bot(world.bot.services.seating.join(1, person))

    async def delete_channel():
        if world.channel.id in world.env.backend.channels:
            world.delete(world.channel)

    async def idle():
        for _ in range(5):
            await world.advance(25)
            await act(bob, next_move)

    tricks = [
        *[lambda: act(ann, next_move)] * 5,
        *(lambda a=action: act(ann, a) for action in (take_hint, absence.leave, absence.claim)),
        *(come_back, delete_channel, idle, world.restart),
    ]
    while world.bot.services.tables.get(1):
        await rng.choice(tricks)()
        await act(bob, next_move)
        await world.advance(3)

    table = await world.bot.services.tables.recall(1)
    async with world.bot.services.database.snapshot() as session:
        sore, honest, *_ = await session.all("SELECT * FROM results ORDER BY seat")
    lowest = min(table.totals)
    assert not honest["forfeit"]
    assert sore["won"] == (table.totals[SORE] == lowest and not sore["forfeit"])
    assert sore["counted"] == (not (sore["won"] and table.seats[SORE].hinted))
    if table.totals[HONEST] == lowest:
        assert honest["won"] and honest["counted"]
