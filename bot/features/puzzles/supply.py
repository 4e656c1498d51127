"""Gives each day's puzzle: from storage, or made in a process of its own and then stored."""

import asyncio
import json
import logging
from concurrent.futures import BrokenExecutor
from datetime import date
from functools import lru_cache, partial

from bot.engine.moves import parse_move
from bot.engine.records import record_from_json, record_to_json
from bot.engine.rounds import replay
from bot.features.puzzles.rules.generator import Puzzle, generate
from bot.features.puzzles.rules.refusals import PuzzleRefusal
from bot.features.puzzles.sql import read_puzzle, store_puzzle
from bot.players.worker import Worker
from bot.refusals import Refused
from bot.storage.database import Database, StorageError

log = logging.getLogger(__name__)
_MOST_WAITING = 8


def encode(puzzle: Puzzle) -> str:
    solution = [str(move) for move in puzzle.solution]
    return json.dumps({"record": record_to_json(puzzle.start.record), "solution": solution})


@lru_cache(maxsize=32)
def decode(stored: str) -> Puzzle:
    data = json.loads(stored)
    start = replay(record_from_json(data["record"]))
    return Puzzle(start, tuple(map(parse_move, data["solution"])))


class PuzzleSupply:
    """The process is not the computer players', and runs only while there is a puzzle to make."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._worker = Worker()
        self._making: dict[date, asyncio.Task[str | None]] = {}
        self._closed = False

    async def get(self, day: date, *, urgent: bool = False) -> Puzzle:
        """Unless it is `urgent`, it is refused while many others wait."""
        stored = await self._read(day)
        if not stored and (urgent or len(self._making) < _MOST_WAITING):
            making = self._start(day)
            stored = await asyncio.shield(making) if making else None
        if not stored:
            raise Refused(PuzzleRefusal.NOT_READY)
        return decode(stored)

    async def prepare(self, day: date) -> None:
        """Start on a puzzle that will be asked for, and do not wait for it."""
        if not await self._read(day):
            self._start(day)

    async def close(self) -> None:
        self._closed = True
        await self._worker.close()
        await asyncio.gather(*self._making.values(), return_exceptions=True)

    async def _read(self, day: date) -> str | None:
        return await self._database.read(read_puzzle, day)

    def _start(self, day: date) -> asyncio.Task[str | None] | None:
        if day not in self._making and not self._closed:
            self._making[day] = asyncio.create_task(self._make(day))
        return self._making.get(day)

    async def _make(self, day: date) -> str | None:
        try:
            if self._closed:
                return None
            puzzle = await self._worker.run(partial(generate, day))
            return await self._database.write(store_puzzle, day, encode(puzzle))
        except (BrokenExecutor, OSError, StorageError) as error:
            if not self._closed:
                log.warning("the puzzle for %s could not be made: %s", day, error)
            return None
        finally:
            del self._making[day]
            if not self._making:
                self._worker.stop()
