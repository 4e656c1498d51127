"""One side of the count of taps: two people make given moves with the controls on their screens.

It prints, for each round, the kind of each control that they used.
"""

import asyncio
import json

from benchmarks.comparison.people import gather, hand
from bot.storage.rounds import read_round
from tests.support.play import start_game, table_at
from tests.support.simulation.world import SimulatedDiscord

_LONGEST_WAIT = 10
"""Seconds, for a draw that the bot has promised."""


async def play(deck, entries):
    async with SimulatedDiscord() as world:
        people, used = gather(world, "Ann Bob"), []
        for person in people:
            await person.slash("kings-settings preferences", pictures=False)
            if person.button("Auto-draw"):
                await person.click("Auto-draw")
        await start_game(world, *people, deck=deck)
        table_id = table_at(world).id
        while table := table_at(world):
            seats, moves = zip(
                *(e.split(":") for e in entries[len(table.round.moves) :]), strict=True
            )
            person = people[int(seats[0])]
            if "for you in a moment" in hand(person).text:
                await _wait_for_a_move(world, table)
            else:
                used.append(await _tap(person, moves))
        async with world.bot.services.database.snapshot() as session:
            record = await read_round(session, table_id, 1)
        assert list(map(str, record.moves)) == entries, "the round went another way"
        return used


async def _wait_for_a_move(world, table):
    for _ in range(_LONGEST_WAIT):
        await world.advance(1)
        if table_at(world) is None or table_at(world).revision != table.revision:
            return await world.advance(world.wait)
    raise AssertionError("the promised draw did not come")


async def _tap(person, moves):
    """Use the control that makes the most of the next moves, in their order, and say its kind."""
    shown = hand(person)
    offered = [(_moves_of(button), button) for button in shown.buttons if not button.disabled]
    fitting = [(made, button) for made, button in offered if made and made == moves[: len(made)]]
    if fitting:
        made, button = max(fitting, key=lambda offer: len(offer[0]))
        await person.click(button)
        return "run" if len(made) > 1 else "move" if ">" in made[0] else "draw or pass"
    await person.choose(moves[0], shown)  # With so few moves, only an empty side has a menu.
    return "menu"


def _moves_of(button):
    match button.custom_id.split(":"):
        case [_, "move", _, _, _, token]:
            return (token.partition("@")[0],)
        case [_, "run", _, _, _, token, others]:
            first = token.partition("@")[0]
            return (first, *(f"{card}>{first.partition('>')[2]}" for card in others.split(",")))
    return ()


def main(rounds):
    print(json.dumps([asyncio.run(play(deck, entries.split())) for deck, entries in rounds]))
