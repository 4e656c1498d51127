"""The daily puzzle's service: opening it, each press, streaks, sharing and a server's results."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import date

from bot.engine.moves import parse_move
from bot.features.puzzles import sql
from bot.features.puzzles.rules.attempts import (
    DAY,
    Attempt,
    Outcome,
    can_go_on,
    day_at,
    is_late,
    start_of,
)
from bot.features.puzzles.rules.generator import Puzzle
from bot.features.puzzles.rules.refusals import PuzzleRefusal
from bot.features.puzzles.supply import PuzzleSupply
from bot.league.people import People
from bot.refusals import Refused
from bot.results.people import Person, Profile
from bot.results.scope import Scope
from bot.storage.database import Database, Session
from bot.storage.people import find_person, people_by_key, save_person
from bot.storage.tallies import Tally
from bot.watchers import Watchers

PRACTICE_DAYS = 365
_NAMES_LISTED = 15
_TRIED = Tally("puzzle")
"""The day of a puzzle in which someone has moved, so that it counts once if they are forgotten."""


@dataclass(frozen=True, slots=True)
class Progress:
    """Where one person stands with one puzzle."""

    puzzle: Puzzle
    attempt: Attempt
    late: bool
    """It was left unfinished until its day was over."""
    streak: int
    streak_that_day: int
    """As it stood once this puzzle was decided, whatever has happened since."""
    tried_before: bool
    """It is today's, but only practice: they tried it, and were then forgotten."""

    @property
    def finished(self) -> bool:
        return self.late or self.attempt.outcome != Outcome.OPEN


@dataclass(frozen=True, slots=True)
class DayResults:
    day: date
    played: int
    solved: int
    best: Sequence[tuple[int, int]]
    """The key and the number of tries of the first few who solved it, fewest tries first."""
    people: Mapping[int, Person]


class DailyPuzzles:
    def __init__(self, database: Database, people: People, now: Callable[[], float]) -> None:
        self._database = database
        self._people = people
        self._now = now
        self.supply = PuzzleSupply(database)
        self.collectors: list[Callable[[int, date], str | None]] = []
        """Each may take a server's shared results for a day, so that they make no message of their
        own. It then gives the sentence that tells a sharer where to look."""
        self.collected = Watchers[int, int]()
        """Told a server and a user, once their result has been shared in that way."""

    @property
    def today(self) -> date:
        return day_at(self._now())

    async def open(self, profile: Profile, day: date | None = None) -> Progress:
        """Today's puzzle, or practice at an earlier one, from wherever the person left it."""
        today = self.today
        day = day or today
        if day > today:
            raise Refused(PuzzleRefusal.NOT_YET)
        if (today - day).days > PRACTICE_DAYS:
            raise Refused(PuzzleRefusal.TOO_OLD)
        puzzle = await self.supply.get(day, urgent=day == today)
        await self.supply.prepare(today + DAY)
        async with self._people.acting(profile) as person, self._database.transaction() as session:
            await save_person(session, person, only_if_new=True)
            attempt = await _read(session, person.key, day, practice=False)
            if day < today:
                # Practice ends in the solution, so it waits while the real attempt can count.
                practice = not (attempt and can_go_on(attempt, self._now()))
            else:
                practice = not attempt and await self._has_tried(session, profile.user_id, day)
            if practice:
                attempt = await _read(session, person.key, day, practice=True)
            attempt = attempt or Attempt(day, practice)
            await _save(session, person.key, attempt, profile.guild_id)
            return await self._progress(session, person.key, puzzle, attempt)

    async def press(
        self,
        profile: Profile,
        shown: Attempt,
        change: Callable[[Attempt, Puzzle], Attempt],
    ) -> Progress:
        """Make a change, if the attempt is still at the version that the control was `shown` for.

        So an old message is no undo, and a double tap or a second device acts once.
        """
        puzzle = await self._puzzle_opened(profile.user_id, shown)
        async with self._database.transaction() as session:
            key, attempt = await _find(session, profile.user_id, shown)
            if attempt.version == shown.version and not is_late(attempt, self._now()):
                attempt = change(attempt, puzzle)
                await _save(session, key, attempt, profile.guild_id)
                await self._note_tried(session, profile.user_id, attempt)
            return await self._progress(session, key, puzzle, attempt)

    async def finished(self, user_id: int, shown: Attempt) -> Progress:
        """Refuses while a try is left, as the solution may be shown on the strength of it."""
        puzzle = await self._puzzle_opened(user_id, shown)
        async with self._database.snapshot() as session:
            key, attempt = await _find(session, user_id, shown)
            progress = await self._progress(session, key, puzzle, attempt)
        if not progress.finished:
            raise Refused(PuzzleRefusal.UNFINISHED)
        return progress

    @asynccontextmanager
    async def sharing(self, user_id: int, guild_id: int, day: date) -> AsyncIterator[Progress]:
        """Post inside the block: once in each server, unless the block fails."""
        progress = await self.finished(user_id, Attempt(day, practice=False))
        if day < self.today - DAY:
            raise Refused(PuzzleRefusal.TOO_LATE_TO_SHARE)
        async with self._database.transaction() as session:
            key, _attempt = await _find(session, user_id, progress.attempt)
            await sql.enter_in_server(session, guild_id, day, key)
            if not await sql.set_shared(session, guild_id, day, key, shared=True):
                raise Refused(PuzzleRefusal.SHARED_ALREADY)
        try:
            yield progress
        except Exception:
            await self._database.write(sql.set_shared, guild_id, day, key, shared=False)
            raise

    async def results(self, guild_id: int, day: date) -> DayResults:
        async with self._database.snapshot() as session:
            played, solved = await sql.count_results(session, guild_id, day)
            best = await sql.best_results(session, guild_id, day, _NAMES_LISTED)
            people = await people_by_key(session, [key for key, _tries in best])
        return DayResults(day, played, solved, best, people)

    async def shared(
        self, guild_id: int, day: date, most: int
    ) -> tuple[list[sql.Shared], Mapping[int, Person]]:
        async with self._database.snapshot() as session:
            results = await sql.shared_results(session, guild_id, day, most)
            return results, await people_by_key(session, [each.player for each in results])

    async def unshare(self, guild_id: int, day: date, key: int) -> None:
        await self._database.write(sql.set_shared, guild_id, day, key, shared=False)

    async def streak(self, user_id: int, viewer_id: int, guild_id: int | None) -> int | None:
        """None for someone with no result. Others see it only in a server where it was played."""
        async with self._database.snapshot() as session:
            person = await find_person(session, user_id)
            where = None if user_id == viewer_id else Scope(guild_id).key
            if person is None or not await sql.has_played(session, person.key, where):
                return None
            return await self._streak(session, person.key)

    async def todays_attempt(self, user_id: int) -> tuple[Attempt | None, int]:
        """With their streak. It stores nothing, and makes no puzzle."""
        async with self._database.snapshot() as session:
            if (person := await find_person(session, user_id)) is None:
                return None, 0
            attempt = await _read(session, person.key, self.today, practice=False)
            return attempt, await self._streak(session, person.key)

    async def _has_tried(self, session: Session, user_id: int, day: date) -> bool:
        days = await _TRIED.of(session, self._database.digest(user_id), self._now())
        return day.toordinal() in days

    async def _note_tried(self, session: Session, user_id: int, attempt: Attempt) -> None:
        """Until midnight, after which the day opens only as practice in any case."""
        day = attempt.day
        if attempt.practice or day != self.today or await self._has_tried(session, user_id, day):
            return
        who = self._database.digest(user_id)
        await _TRIED.add(session, who, day.toordinal(), until=start_of(day + DAY))

    async def _puzzle_opened(self, user_id: int, shown: Attempt) -> Puzzle:
        """The attempt is looked for first, so that no control can have a new puzzle made."""
        await self._database.read(_find, user_id, shown)
        return await self.supply.get(shown.day)

    async def _progress(
        self, session: Session, key: int, puzzle: Puzzle, attempt: Attempt
    ) -> Progress:
        streak = await self._streak(session, key)
        that_day = await sql.streak_on(session, key, attempt.day) or 0
        late = is_late(attempt, self._now())
        tried_before = attempt.practice and attempt.day == self.today
        return Progress(puzzle, attempt, late, streak, that_day, tried_before)

    async def _streak(self, session: Session, key: int) -> int:
        """Yesterday's streak stands until today's puzzle is decided."""
        streak = await sql.streak_on(session, key, self.today)
        if streak is None:
            streak = await sql.streak_on(session, key, self.today - DAY)
        return streak or 0


async def _find(session: Session, user_id: int, shown: Attempt) -> tuple[int, Attempt]:
    person = await find_person(session, user_id)
    attempt = person and await _read(session, person.key, shown.day, practice=shown.practice)
    if not (person and attempt):
        raise Refused(PuzzleRefusal.NOT_OPEN)
    return person.key, attempt


async def _read(session: Session, key: int, day: date, *, practice: bool) -> Attempt | None:
    row = await sql.read_attempt(session, key, day, practice=practice)
    if row is None:
        return None
    tries = tuple(tuple(map(parse_move, moves)) for moves in row.tries)
    return Attempt(day, practice, tries, Outcome(row.outcome), row.version)


async def _save(session: Session, key: int, attempt: Attempt, guild_id: int | None) -> None:
    tries = [[str(move) for move in moves] for moves in attempt.tries]
    row = sql.AttemptRow(tries, attempt.outcome, attempt.version)
    await sql.write_attempt(session, key, attempt.day, row, practice=attempt.practice)
    if attempt.practice:
        return
    if guild_id:
        await sql.enter_in_server(session, guild_id, attempt.day, key)
    if attempt.outcome == Outcome.SOLVED:
        # Just after midnight, the next day's puzzle may have been solved first.
        for day in (attempt.day, attempt.day + DAY):
            await sql.extend_streak(session, key, day)
