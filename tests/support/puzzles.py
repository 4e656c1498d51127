"""Playing a daily puzzle on the simulated Discord, whose clock starts on 1 January 2026."""

from datetime import date, timedelta
from functools import cache

from bot.engine.moves import Entry
from bot.features.puzzles.rules.generator import Puzzle, generate
from bot.features.puzzles.supply import encode
from tests.support.databases import query

FIRST_DAY = date(2026, 1, 1)


@cache
def whole_puzzle():
    return generate(date(2026, 1, 2))


@cache
def puzzle():
    """The last five moves of a real puzzle, which keeps the tests short."""
    whole, start = whole_puzzle(), whole_puzzle().start
    for move in whole.solution[:-5]:
        start = start.after(Entry(whole.seat, move))
    return Puzzle(start, whole.solution[-5:])


def store_puzzles(world, days=range(-2, 6)):
    """Store `puzzle()` for each of these days, so that no process has to start."""
    rows = ", ".join(f"('{FIRST_DAY + timedelta(day)}', '{encode(puzzle())}')" for day in days)
    query(world.data_dir / "kings.db", f"INSERT INTO puzzles VALUES {rows}")


def shown(person):
    """The newest position on a person's screen."""
    return next(m for m in person.screen() if m.private and m.buttons and "·" in m.text)


def offered(message):
    """The control of each move on offer, by its notation."""
    buttons = {
        b.custom_id.split(":")[-1]: b
        for b in message.buttons
        if "-move:" in b.custom_id and not b.disabled
    }
    menus = [menu for menu in message.selects if not menu.disabled]
    return buttons | {value: menu for menu in menus for value in menu.options.values()}


async def press_move(person, move, on=None, **keywords):
    control = offered(on or shown(person))[str(move)]
    if hasattr(control, "options"):
        return await person.choose(str(move), control, **keywords)
    return await person.click(control, **keywords)


async def solve(person, start=0):
    for move in puzzle().solution[start:]:
        await press_move(person, move)


async def get_stuck(person):
    """Press the first move on offer until none is left. That never solves `puzzle()`."""
    while moves := list(offered(shown(person))):
        await press_move(person, moves[0])


async def fail(person):
    for _ in range(3):
        await press_move(person, puzzle().solution[0])
        await person.click(shown(person).buttons[-1])
