"""The CPU for each person when 5,000 look for a game, against 500: `python -m benchmarks.finder`.

The real service, tables and database, with no Discord and so no messages. Everyone begins a
search before anyone presses Ready. A third look anywhere, a third look in servers of three, and a
third are alone in their servers and stay waiting.
"""

import asyncio
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.features.finder.rules import SEARCH_SECONDS
from bot.features.finder.service import Finder
from bot.results.people import Person
from bot.storage.opening import open_database
from bot.tables.clock import TableClock
from bot.tables.registry import Tables

FEW, MANY, REPEATS = 500, 5000, 3
MOST_RATIO = 1.1
"""The target is 1. The rest allows for noise."""


class StoppedClock(TableClock):
    """Or on a slow machine the first people would run out of time."""

    def steady(self) -> float:
        return 1e9


async def nobody_is_barred(_guild_id: int | None, _user_ids: list[int]) -> set[int]:
    return set()


def where(number: int) -> dict[str, int | bool | None]:
    guild_id = (None, 1 + number // 9, 1_000_000 + number)[number % 3]
    return {"guild_id": guild_id, "anywhere": guild_id is None}


async def seconds_for_each(people: int, folder: Path) -> tuple[float, float]:
    """To be matched, and then to be dealt."""
    database = await open_database(folder)
    finder = Finder(tables := Tables(database, StoppedClock(time.time)), nobody_is_barred, bool)
    now = finder.now()
    await finder.resume()
    start = time.process_time()
    for number in range(1, people + 1):
        person = Person(number, number, f"Player {number}")
        await finder.begin(
            finder.draft(person, number, until=now + SEARCH_SECONDS, **where(number))
        )
        await finder.workers.wait()
    matched = time.process_time()
    asked = [search for search in finder.pool if search.group]
    for search in asked:
        await finder.ready(search.user_id, search.id, search.asks)
        await finder.workers.wait()
    dealt = time.process_time()
    seated = sum(len(table.seats) for table in tables)
    await finder.workers.close()
    await database.close()
    if not seated == len(asked) >= people * 2 // 3 - 2:
        sys.exit(f"Of {people}, {len(asked)} were asked and {seated} were dealt.")
    return (matched - start) / people, (dealt - matched) / people


def measure(people: int) -> tuple[float, float]:
    with TemporaryDirectory() as folder:
        return asyncio.run(seconds_for_each(people, Path(folder)))


def main() -> None:
    measure(FEW)  # Warms the caches, which would otherwise flatter the larger run.
    runs = [(measure(FEW), measure(MANY)) for _ in range(REPEATS)]
    ratios = []
    for stage, name in enumerate(("Matching", "Ready and the deal")):
        few, many = (statistics.median(run[size][stage] for run in runs) for size in (0, 1))
        ratios.append(many / few)
        print(
            f"{name}: {few * 1000:.2f} ms each for {FEW}, {many * 1000:.2f} ms each for {MANY};"
            f" ratio {many / few:.2f}"
        )
    if max(ratios) > MOST_RATIO:
        sys.exit(f"Missed the target: a ratio of {MOST_RATIO}.")


if __name__ == "__main__":
    main()
