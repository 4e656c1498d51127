"""What happens to the bot and to the people: time, restarts, Discord's failures and moderators."""

import asyncio

from simcord.http.client import FakeHTTPClient, FakeWebhookAdapter

MINUTE, HOUR, DAY = 60, 3600, 86400
_FAILURES = (
    *({"status": status} for status in (500, 503, 429)),
    {"status": 403, "code": 50013},
    {"error": ConnectionResetError()},
    {"error": TimeoutError()},
)
_PERMISSIONS = (
    *("view_channel", "send_messages", "attach_files", "embed_links"),
    *("create_public_threads", "send_messages_in_threads"),
)


def slow_down_discord(monkeypatch, rng):
    """simcord answers at once. Here some answers take time, so that things happen meanwhile."""

    def delayed(request):
        async def late(transport, route, *arguments, **keywords):
            response = await request(transport, route, *arguments, **keywords)
            if route.path.startswith(("/channels", "/webhooks", "/users/@me/", "/guilds")):
                await asyncio.sleep(rng.choice((0, 0, 0, 0, 0, 0.1, 0.3, 1)))
            return response

        return late

    for transport in (FakeHTTPClient, FakeWebhookAdapter):
        monkeypatch.setattr(transport, "request", delayed(transport.request))


async def leap(world, seconds):
    """As when the host is suspended: each timer fires once, late. Days pass cheaply so."""
    world.env.backend.advance_clock(seconds)
    await world.advance(10 * MINUTE)


class Mishaps:
    def __init__(self, town, rng, note):
        self.town, self.world, self.rng, self.note = town, town.world, rng, note
        self._repairs = []
        self.weights = {
            self.discord_fails: 12,
            self.repair: 16,
            self.short_wait: 8,
            self.restart: 3,
            self.delete_message: 6,
            self.delete_channel: 2,
            self.close_thread: 2,
            self.deny_permission: 3,
            self.server_outage: 1,
            self.close_dms: 2,
            self.ban: 2,
            self.time_out: 2,
            self.rename: 2,
        }
        self.upheavals = {self.long_wait: 1, self.clock_leaps: 0.5, self.remove_bot: 0.3}

    async def repair(self):
        """Undo the oldest ban, denial or the like."""
        if self._repairs:
            self.note("a repair")
            self._repairs.pop(0)()

    async def repair_all(self):
        while self._repairs:
            self._repairs.pop(0)()

    async def discord_fails(self):
        path = self.rng.choice(("/channels/*", "/channels/*", "/webhooks/*", "/*"))
        failure, times = self.rng.choice(_FAILURES), self.rng.randint(1, 8)
        self.note(f"{path} fails {times} times with {failure}")
        self._repairs.append(self.world.fail("*", path, times=times, **failure).clear)

    async def short_wait(self):
        await self._wait((10, 30, 2 * MINUTE))

    async def long_wait(self):
        await self._wait((20 * MINUTE, 2 * HOUR, DAY))

    async def clock_leaps(self):
        days = self.rng.choice((1, 8, 35))
        self.note(f"the clock leaps {days} days")
        await leap(self.world, days * DAY)

    async def _wait(self, spans):
        seconds = self.rng.choice(spans)
        self.note(f"{seconds} seconds pass")
        await self.world.advance(seconds)

    async def restart(self):
        downtime = self.rng.choice((0, 0, MINUTE, HOUR, DAY, 21 * DAY))
        self.note(f"the bot restarts after {downtime} seconds")
        async with self.world.stopped():
            await self.world.advance(downtime)
            for fault in self.world.gate.faults:  # A bot that cannot log in rightly gives up.
                if fault.path == "/*":
                    fault.clear()
            if self.rng.random() < 0.3:
                await self.rng.choice((self.delete_channel, self.delete_message, self.ban))()

    async def delete_message(self):
        places = [*self.town.channels(), *(person.dm for person in self.town.people)]
        shown = [message for place in places for message in self._latest(place)]
        if shown:
            doomed = self.rng.choice(sorted(shown, key=lambda message: message.id)[-8:])
            self.note(f"message {doomed.id} in {doomed.channel_id} is deleted")
            self.world.delete(doomed)

    def _latest(self, place):
        return [
            message
            for message, _ in zip(self.world.newest_first(place, None), range(3), strict=False)
        ]

    async def delete_channel(self):
        """Its threads go with it, and a new channel takes its place."""
        doomed = self.rng.choice(self.town.channels())
        self.note(f"channel {doomed.id} is deleted")
        if not self.town.is_thread(doomed):
            self.world.add_channel("new", doomed.guild)
        for channel in self.town.channels(doomed.guild):
            if self.town.backend.get_channel(channel.id).parent_id == doomed.id:
                self.world.delete(channel)
        self.world.delete(doomed)

    async def close_thread(self):
        if threads := list(filter(self.town.is_thread, self.town.channels())):
            thread, locked = self.rng.choice(threads[-4:]), self.rng.random() < 0.3
            self.note(f"thread {thread.id} is archived; locked: {locked}")
            self.world.set_thread(thread, archived=True, locked=locked)

    async def deny_permission(self):
        channels = [each for each in self.town.channels() if not self.town.is_thread(each)]
        where, permission = self.rng.choice(channels), self.rng.choice(_PERMISSIONS)
        self.note(f"the bot loses {permission} in {where.id}")
        self.world.deny(permission, where=where)
        channels_now = self.town.backend.channels
        self._repairs.append(lambda: where.id in channels_now and self.world.deny(where=where))

    async def server_outage(self):
        server = self.rng.choice(self.town.servers).handle
        self.note(f"server {server.id} is unavailable")
        self.world.set_outage(server, down=True)
        await self._wait((5, 5 * MINUTE))
        self.world.set_outage(server, down=False)

    async def remove_bot(self):
        """Its people move to a new server."""
        await self.repair_all()
        server = self.rng.choice(self.town.servers)
        self.note(f"the bot is removed from {server.handle.id}")
        self.town.replace(server)

    async def close_dms(self):
        person, code = self.rng.choice(self.town.people), self.rng.choice((50007, 50278, 40003))
        self.note(f"{person}'s DMs give {code}")
        self._repairs.append(person.close_dms(code).clear)

    async def ban(self):
        if not (found := self._member()):
            return
        server, person = found
        backend, ids = self.town.backend, (server.handle.id, person.id)
        self.note(f"{person} is banned from {server.handle.id}")
        backend.apply_ban(*ids, None)

        def let_back_in():
            backend.remove_ban(*ids)
            backend.add_member(*ids, roles=server.roles[person])

        self._repairs.append(let_back_in)

    async def time_out(self):
        if found := self._member():
            server, person = found
            self.note(f"{person} is timed out in {server.handle.id}")
            self.world.time_out(person, self.rng.choice((MINUTE, 5 * MINUTE)), server.handle)

    async def rename(self):
        if found := self._member():
            server, person = found
            nickname = self.rng.choice((None, "Ann", "<@1> `_", "\u200b", "🃏" * 32))
            self.note(f"{person} is now {nickname!r} in {server.handle.id}")
            self.world.set_nickname(person, nickname, server.handle)

    def _member(self):
        server = self.rng.choice(self.town.servers)
        person = self.rng.choice(list(server.roles))
        return (server, person) if person.id in server.handle.member_ids() else None
