"""Who is banned, gone or timed out in a server. Only a privileged intent would be told, so this
asks Discord, and as seldom as it can."""

import asyncio
from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol

import discord

from bot.ui.publishing.rate_limiter import Priority, RateLimiter
from bot.ui.trouble import FAILURES

A_MOMENT = 60.0
"""For so many seconds, what was seen of someone is taken to hold."""
A_WHILE = 120.0
"""The same, for what is asked as often as a move."""
_PATIENCE, _PATIENCE_IN_PLAY = 5.0, 1.0
_NOT_A_MEMBER = (10007, 10013)  # Unknown member, and unknown user.

_Who = tuple[int, int]
"""A server and a user."""


class _Sighting(NamedTuple):
    at: float
    barred: bool


class Membership:
    def __init__(
        self, client: discord.Client, limiter: RateLimiter, now: Callable[[], float]
    ) -> None:
        self._client, self._limiter, self._now = client, limiter, now
        self._seen: dict[_Who, _Sighting] = {}
        """Oldest first."""
        self._asking: dict[_Who, asyncio.Task[None]] = {}

    def saw(self, member: discord.Member) -> None:
        self._note((member.guild.id, member.id), barred=member.is_timed_out())

    async def barred(self, guild_id: int | None, user_ids: Iterable[int | None]) -> set[int]:
        return await self._find(guild_id, user_ids, A_MOMENT, _PATIENCE, ask=True)

    async def barred_lately(self, guild_id: int | None, user_ids: Iterable[int | None]) -> set[int]:
        """Cheaper and less sure: it asks more seldom, and never while other requests queue."""
        idle = not len(self._limiter)
        return await self._find(guild_id, user_ids, A_WHILE, _PATIENCE_IN_PLAY, ask=idle)

    async def _find(
        self,
        guild_id: int | None,
        user_ids: Iterable[int | None],
        within: float,
        patience: float,
        *,
        ask: bool,
    ) -> set[int]:
        guild = self._client.get_guild(guild_id) if guild_id else None
        if guild is None or guild.unavailable:
            return set()
        people = [(guild.id, user_id) for user_id in user_ids if user_id is not None]
        since = self._now() - within
        # Even without asking, wait for an answer that is coming, so that presses keep their order.
        unknown = (who for who in people if not self._last(who, since))
        if asking := [self._ask(guild, who) for who in unknown if ask or who in self._asking]:
            # Never cancelled: discord.py would not lift a pause for the global rate limit.
            await asyncio.wait(asking, timeout=patience)
        return {who[1] for who in people if (seen := self._last(who, since)) and seen.barred}

    def _last(self, who: _Who, since: float) -> _Sighting | None:
        seen = self._seen.get(who)
        # A timeout may be lifted at any time, so it is never believed for long.
        stale = seen and (seen.at < since or (seen.barred and seen.at < self._now() - A_MOMENT))
        return None if stale else seen

    def _ask(self, guild: discord.Guild, who: _Who) -> asyncio.Task[None]:
        if who not in self._asking:
            task = self._asking[who] = asyncio.create_task(self._look_up(guild, who))
            task.add_done_callback(lambda _: self._asking.pop(who))
        return self._asking[who]

    async def _look_up(self, guild: discord.Guild, who: _Who) -> None:
        await self._limiter.wait(Priority.HAND)
        try:
            self.saw(await guild.fetch_member(who[1]))
        except FAILURES as error:
            self._note(who, barred=getattr(error, "code", None) in _NOT_A_MEMBER)

    def _note(self, who: _Who, *, barred: bool) -> None:
        now = self._now()
        self._seen.pop(who, None)
        self._seen[who] = _Sighting(now, barred)
        while self._seen[oldest := next(iter(self._seen))].at < now - A_WHILE:
            del self._seen[oldest]


class _Services(Protocol):
    membership: Membership


async def barred(
    services: _Services, guild_id: int | None, user_ids: Iterable[int | None]
) -> set[int]:
    """Which of these people are banned, gone or timed out there. In doubt, nobody is.

    It may wait for Discord for a few seconds, so never call it under a lock.
    """
    return await services.membership.barred(guild_id, user_ids)
