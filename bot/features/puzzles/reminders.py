"""The preference `puzzle_reminder`: one DM on a day when a streak is about to end."""

import logging
from datetime import date

from bot.features.puzzles import sql
from bot.features.puzzles.rules.attempts import DAY, day_at, start_of
from bot.features.puzzles.screens import daily_button
from bot.league.preferences import Preference
from bot.results.people import Person
from bot.text.language import Phrase, ngettext, use_language
from bot.text.panel import relative_time
from bot.ui.league.settings import turn_off_button
from bot.ui.pages import Page
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.services import Services
from bot.ui.trouble import FAILURES, describe
from bot.workers import Workers

log = logging.getLogger(__name__)

NOTICE_SECONDS = 3 * 3600
_TOO_LATE_SECONDS = 10 * 60
REMINDER = Preference(
    name="puzzle_reminder",
    description=Phrase("True for a DM when your puzzle streak is about to end"),
    heading=Phrase("Puzzle reminder"),
    when_on=Phrase(
        "You get one DM three hours before your puzzle streak would end, and none without a streak."
    ),
    when_off=Phrase("You are not reminded of the daily puzzle."),
    turn_off=Phrase("No reminder"),
)


class Reminders:
    def __init__(self, services: Services) -> None:
        self._services, self._database = services, services.database
        self._clock = services.tables.clock
        self.workers = Workers[None]("the puzzle's reminders", self._clock.steady, self._work)
        services.preferences.add(REMINDER)
        services.on_stop.push_async_callback(self.workers.close, 5)
        services.on_stop.callback(self._stop)
        self._stopping = False

    def _stop(self) -> None:
        self._stopping = True

    async def _work(self, _: None) -> None:
        """It looks again and again until the day ends, for those who have only just asked."""
        today = day_at(self._clock.date.now())
        due = start_of(today + DAY) - NOTICE_SECONDS
        if not self._clock.date.wait_for(due):
            for key in await self._database.read(sql.streaks_at_risk, REMINDER.name, today):
                await self._remind(key, today)
            due = self._clock.date.now() + NOTICE_SECONDS
        self.workers.run_at(None, self._clock.steady() + self._clock.date.wait_for(due))

    async def _remind(self, key: int, day: date) -> None:
        if self._stopping or self._clock.date.now() > start_of(day + DAY) - _TOO_LATE_SECONDS:
            return
        # Stored first: a failure may lose a reminder, but never allows a second.
        if claimed := await self._database.write(sql.claim_reminder, REMINDER.name, day, key):
            try:
                await self._send(*claimed, day)
            except FAILURES as error:
                log.warning("a puzzle reminder was not delivered: %s", describe(error))

    async def _send(self, person: Person, streak: int, day: date) -> None:
        if person.user_id is None:
            return
        with use_language(self._services.languages.of_user(person.user_id, person.locale)):
            text = ngettext(
                "🧩 Your puzzle streak of {count} day ends {when}, unless you solve today's.",
                "🧩 Your puzzle streak of {count} days ends {when}, unless you solve today's.",
                streak,
                when=relative_time(start_of(day + DAY)),
            )
            page = Page(text, rows=((daily_button(), turn_off_button(REMINDER)),))
        sender = self._services.publisher.sender
        channel_id = person.dm_channel_id or await sender.open_dm(person.user_id, person.key)
        await sender.post(channel_id, page, Priority.TIDYING)
