"""Each server's lobbies, and which of them a member may join."""

from collections import defaultdict

import discord

from bot.features.finder.rules import FOUND
from bot.features.finder.sentences import FinderRefusal
from bot.refusals import Refusal, Refused
from bot.results.people import Person
from bot.results.scope import Scope
from bot.tables import lobby
from bot.tables.model import Moment, Phase, Table
from bot.ui.access import can_see
from bot.ui.permissions import guild_of
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.services import Services
from bot.ui.trouble import FAILURES
from bot.watchers import Watchers

MOST_LISTED = 10


class Lobbies:
    def __init__(self, services: Services) -> None:
        self.opened = Watchers[Scope]()
        self.seated = Watchers[int, bool]()
        """Told of each user who joins someone's lobby, or is dealt into a game with a clock,
        and whether they chose the moment: a deal is up to its host."""
        self._services = services
        self._by_server: defaultdict[int, dict[int, Table]] = defaultdict(dict)
        for table in services.tables:
            self._follow(table)
        services.tables.saved.add(self._follow)

    def newest(self, guild_id: int | None) -> int:
        return max(self._by_server.get(guild_id or 0, ()), default=0)

    async def open_to(self, member: discord.Member, after: int = 0) -> list[tuple[Table, str]]:
        """The fullest first, each with the name of its channel. `after` is a table's id."""
        person = await self._services.people.find(member.id) or Person(0, member.id, "")
        tables = self._by_server.get(member.guild.id, {}).values()
        found: list[tuple[Table, str]] = []
        for table in sorted(tables, key=lambda table: (-len(table.present), -table.id)):
            wanted = table.id > after and len(found) < MOST_LISTED and self._has_seat(table, person)
            if wanted and (channel := await self.channel_seen(table, member)):
                found.append((table, channel))
        return found

    async def channel_seen(self, table: Table, member: discord.Member) -> str | None:
        """The name of the table's channel, if the member is known to see it."""
        channel = member.guild.get_channel_or_thread(table.channel_id or 0)
        if channel is None or (isinstance(channel, discord.Thread) and channel.parent is None):
            return None
        return channel.name if await can_see(self._services, channel, member) else None

    def _has_seat(self, table: Table, person: Person) -> bool:
        """Nobody is led back to a lobby from which its host has removed them."""
        if person.key in table.removed or table.seat_of_key(person.key) is not None:
            return False
        tables = self._services.tables
        try:
            lobby.join(table, Moment(tables.clock.now(), tables.rng), person)
        except Refused:
            return False
        return True

    def _follow(self, table: Table) -> None:
        guild_id = table.guild_id or 0
        before = self._by_server.get(guild_id, {}).pop(table.id, None)
        seated = {table.key_at(seat) for seat in table.present}
        if table.phase == Phase.LOBBY:
            self._by_server[guild_id][table.id] = table
            seated -= {seat.player for seat in (before or table).seats}
            if before is None:
                self.opened.tell(table.scope)
        elif not self._by_server.get(guild_id):
            self._by_server.pop(guild_id, None)
        just_dealt = table.under_way and (before or table.version == 1)
        timed = table.format.clocked and table.format.name != FOUND.name
        host = before.key_at(before.host or 0) if before and just_dealt else None
        for key in seated if table.phase == Phase.LOBBY or (just_dealt and timed) else ():
            self.seated.tell(table.people[key].user_id or 0, not just_dealt or key == host)


async def member_of(services: Services, guild_id: int | None, user_id: int) -> discord.Member:
    """For someone who is not acting in that server. In doubt they are refused."""
    if (guild := guild_of(services.client, guild_id)) is None:
        raise Refused(FinderRefusal.NOT_THERE)
    try:
        await services.publisher.limiter.wait(Priority.HAND)
        member = await guild.fetch_member(user_id)
    except discord.NotFound:
        raise Refused(FinderRefusal.NOT_THERE) from None
    except FAILURES:
        raise Refused(Refusal.BUSY) from None
    services.membership.saw(member)
    if member.is_timed_out():
        raise Refused(FinderRefusal.NOT_THERE)
    return member
