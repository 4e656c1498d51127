"""A stand-in for Discord on loopback, with enough gateway and REST to run the real process."""

import asyncio
import time

from aiohttp import web

from tests.support.wire.faults import Fault
from tests.support.wire.gateway import Gateway
from tests.support.wire.interactions import Interaction, Interactions, command_data, press_data
from tests.support.wire.limits import PER_CHANNEL
from tests.support.wire.messages import Messages
from tests.support.wire.payloads import Channel, Guild, User, snowflake
from tests.support.wire.rest import PREFIX, Rest

TOKEN = "stand-in.token.that-is-good-nowhere-else"
PATIENCE = 60.0
"""Seconds. Only a failing test waits this long."""


async def until(condition, what=None, patience=PATIENCE):
    """Wait for `condition()` to be true, and return its value."""
    give_up = time.monotonic() + patience
    while not (value := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"waited {patience:.0f} s for {what or condition}")
        await asyncio.sleep(0.02)
    return value


class StandIn:
    """Use as `async with StandIn() as discord`, and give the bot `discord.api_base`."""

    def __init__(self, *, shards=1, deadline=3.0, per_channel=PER_CHANNEL, latency=0.0):
        self.token = TOKEN
        self.per_channel = per_channel
        self.latency = latency
        """Seconds that each REST response is held back."""
        self.guilds, self.channels, self.dms = [], {}, {}
        self.commands, self.faults, self.requests = [], [], []
        self.application = {}
        """What has been chosen in the Developer Portal."""
        self.strays = []
        """Requests for routes that the stand-in lacks, or that ignored `api_base`."""
        self.messages = Messages()
        self.interactions = Interactions(self.messages, deadline)
        self.gateway = Gateway(TOKEN, shards, self.guilds)

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.add_routes([web.get("/gateway", self.gateway.serve), *Rest(self).routes()])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.address = "{}:{}".format(*self._runner.addresses[0])
        self.api_base = f"http://{self.address}{PREFIX}"
        self.gateway.url = f"ws://{self.address}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def add_guild(self, shard=0):
        guild = Guild(snowflake())
        guild.id += (shard - self.gateway.shard_of(guild.id)) << 22
        self.guilds.append(guild)
        self.gateway.dispatch(guild.id, "GUILD_CREATE", guild.json())
        return guild

    def add_channel(self, guild):
        channel = Channel(guild.id)
        guild.channels.append(channel)
        self.channels[channel.id] = channel
        self.gateway.dispatch(guild.id, "CHANNEL_CREATE", channel.json())
        return channel

    def add_user(self, name, **details):
        user = User(name, **details)
        dm = self.dms[user.id] = Channel(recipient=user)
        self.channels[dm.id] = dm
        return user

    def command(self, user, channel, name, **options):
        return self.deliver(Interaction(user, channel, command_data(name, options)))

    def press(self, user, message, control, value=None):
        """Press one of `message.controls`, as it is now or as it was. A select takes a value."""
        return self.deliver(Interaction(user, message.channel, press_data(control, value), message))

    def deliver(self, interaction):
        """Send the event. Discord may do so twice, and so may a test."""
        self.interactions.by_token[interaction.token] = interaction
        guild_id = interaction.channel.guild_id
        self.gateway.dispatch(guild_id, "INTERACTION_CREATE", interaction.json())
        return interaction

    def fail(self, pattern, status, **details):
        """Fail the next request that matches. See `Fault`."""
        self.faults.append(Fault(pattern, status, **details))
        return self.faults[-1]

    def requests_like(self, start):
        return [request for request in self.requests if request.line.startswith(start)]
