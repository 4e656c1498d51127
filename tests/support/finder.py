"""Getting a table from `/kings find`, and playing it, by what is on the screen."""

from tests.support.play import press_next


async def look(*people, **options):
    for person in people:
        await person.slash("kings find", **options)


async def find_table(world, *people, **options):
    """Each looks, and then each presses Ready. Gives their table."""
    await look(*people, **options)
    for person in people:
        await person.click("Ready")
    return found_table(world, people[0])


def found_table(world, person):
    tables = world.bot.services.tables.of_user(person.id)
    return next((table for table in reversed(tables) if table.format.name == "found"), None)


async def play_out(world, *people):
    for _ in range(1000):
        if not found_table(world, people[0]):
            return
        if not any([await press_next(person) for person in people]):
            await world.advance(3)
    raise AssertionError("the game did not end")
