"""Posts each day's puzzle, and collects on that post the results that people share."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

import discord

from bot.features.announcements.channels import lacking
from bot.features.announcements.leaderboards import LiveLeaderboards
from bot.features.calendar import obstacles, rules, screens
from bot.features.calendar import sentences as words
from bot.features.calendar.agenda import LOOK_AGAIN_SECONDS, Agenda
from bot.features.calendar.dates import Dates
from bot.features.calendar.rules import Post
from bot.features.calendar.service import Calendars
from bot.features.puzzles.rules.attempts import DAY, day_at
from bot.features.puzzles.service import DailyPuzzles
from bot.features.puzzles.sql import Shared
from bot.results.people import Person
from bot.text.names import escaped_names
from bot.ui.membership import A_MOMENT
from bot.ui.pages import Page
from bot.ui.publishing.message import Desired, Message
from bot.ui.services import Services

_NAMED_FOR_EACH_RESULT = 10
_SECONDS_BETWEEN_EDITS = 5
_SECONDS_BETWEEN_QUESTIONS = 3600
"""About whether someone on a post has been banned."""


class DailyPosts:
    def __init__(self, services: Services) -> None:
        self._services, self._puzzles = services, services[DailyPuzzles]
        self._calendars, self._dates = services[Calendars], services[Dates]
        self._bulletins, self._steady = services.publisher.bulletins, services.tables.clock.steady
        self._named: dict[int, set[int] | None] = {}
        """By server, the keys of the people on its posts; None while that is not known."""
        self._shared_in: set[int] = set()
        self._edited_at: dict[int, float] = {}
        self._trusted_until: dict[int, dict[int, float]] = {}
        """By server and user."""

    def collects(self, guild_id: int, day: date) -> str | None:
        calendar, guild = self._calendars.get(guild_id), self._services.client.get_guild(guild_id)
        if calendar.daily is None or guild is None:
            return None
        for post in (post for post in calendar.posts if post.day == day):
            channel = _channel(guild, post)
            if channel and not self._bulletins.is_refused(_name(guild_id, post)):
                return words.shared_to_post(channel.mention)
        due = rules.next_post(calendar, self._services.servers.zone(guild_id), self._dates.now())
        channel = obstacles.channel_of(self._services, guild)
        if due and channel and day_at(due) == day:
            return words.shared_to_coming_post(channel.mention, due)
        return None

    def on_shared(self, guild_id: int, user_id: int) -> None:
        self._shared_in.add(guild_id)
        self._trusted_until.setdefault(guild_id, {})[user_id] = self._steady() + A_MOMENT
        soon = self._edited_at.get(guild_id, 0) + _SECONDS_BETWEEN_EDITS
        self._services[Agenda].look(guild_id, soon)

    def on_person(self, user_id: int, person: Person) -> None:
        """Someone was renamed or forgotten."""
        for guild_id, named in self._named.items():
            if named is None or person.key in named:
                self._trusted_until.get(guild_id, {}).pop(user_id, None)
                self._services[Agenda].look(guild_id)

    async def attend(self, guild: discord.Guild) -> float | None:
        calendar, zone = self._calendars.get(guild.id), self._services.servers.zone(guild.id)
        now, channel = self._dates.now(), obstacles.channel_of(self._services, guild)
        due = rules.next_post(calendar, zone, now)
        has_come = due is not None and not self._dates.wait_for(due)
        new = Post(due, channel.id) if due and has_come and channel else None
        # One that lies far ahead was posted under a wrong date.
        horizon = now + 2 * DAY.total_seconds()
        old = [post for post in calendar.posts if post.closes_at <= now or post.due_at > horizon]
        for post in old:
            self._bulletins.release(_name(guild.id, post))
        if old or new:

            def change(latest: rules.Calendar) -> rules.Calendar:
                latest = replace(latest, posts=tuple(p for p in latest.posts if p not in old))
                return rules.with_post(latest, zone, new) if new else latest

            calendar = await self._calendars.change(guild.id, change)
            due = rules.next_post(calendar, zone, now)
        if new:  # Results that were shared before it are about to be shown.
            self._shared_in.add(guild.id)
        await self._update(guild, calendar.posts)
        if has_come and not new:
            return now + LOOK_AGAIN_SECONDS
        return due or min((post.closes_at for post in calendar.posts), default=None)

    async def _update(self, guild: discord.Guild, posts: Sequence[Post]) -> None:
        """A post that is still right costs no request."""
        self._named[guild.id], named = None, set[int]()
        if has_news := guild.id in self._shared_in:
            self._shared_in.remove(guild.id)
            self._edited_at[guild.id] = self._steady()
        for post in posts:
            results, people = await self._puzzles.shared(guild.id, post.day, _NAMED_FOR_EACH_RESULT)
            if has_news and await self._drop_barred(guild.id, post.day, people):
                results, people = await self._puzzles.shared(
                    guild.id, post.day, _NAMED_FOR_EACH_RESULT
                )
            named |= people.keys()
            self._show(guild, post, results, people)
        self._named[guild.id] = named
        trusted = self._trusted_until.pop(guild.id, {})
        if trusted := {user: until for user, until in trusted.items() if until > self._steady()}:
            self._trusted_until[guild.id] = trusted

    async def _drop_barred(self, guild_id: int, day: date, people: Mapping[int, Person]) -> bool:
        """Asked only when the post is to be edited anyway, and no other request is waiting."""
        trusted, now = self._trusted_until.setdefault(guild_id, {}), self._steady()
        keys = {person.user_id: key for key, person in people.items() if person.user_id}
        unknown = [user_id for user_id in keys if trusted.get(user_id, 0) <= now]
        if len(self._services.publisher.limiter):
            return False
        trusted |= dict.fromkeys(unknown, now + _SECONDS_BETWEEN_QUESTIONS)
        barred = await self._services.membership.barred(guild_id, unknown)
        for user_id in barred:
            await self._puzzles.unshare(guild_id, day, keys[user_id])
        return bool(barred)

    def _show(
        self, guild: discord.Guild, post: Post, results: list[Shared], people: Mapping[int, Person]
    ) -> None:
        def compose() -> Page:
            return screens.puzzle_post(post.day, results, escaped_names(people.values(), guild.id))

        if channel := _channel(guild, post):
            page = self._services[LiveLeaderboards].page_for(channel, compose)
            desired = partial(self._desired, post, page)
            self._bulletins.show(_name(guild.id, post), channel.id, desired, gives_way=True)

    def _desired(self, post: Post, page: Page, message: Message) -> Desired | None:
        if not message.posted.message_id and self._dates.now() >= post.worth_sending_until:
            return None
        return Desired("post", "", page.as_text if message.as_text else lambda: page)


def _channel(guild: discord.Guild, post: Post) -> discord.TextChannel | None:
    channel = guild.get_channel(post.channel_id)
    return channel if isinstance(channel, discord.TextChannel) and not lacking(channel) else None


def _name(guild_id: int, post: Post) -> str:
    """`sql.KEPT` knows how this starts, to delete it along with the server's data."""
    return f"puzzle {guild_id} {int(post.due_at)}"
