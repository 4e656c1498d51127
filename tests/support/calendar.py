"""A server with a calendar, on the simulated Discord, which starts on Thursday 1 January 2026."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import discord

from bot.features.nights.service import Nights
from tests.support.league import keys_of, league_in

BERLIN = ZoneInfo("Europe/Berlin")
HOUR, DAY = 3600, 86400


def berlin(month, day, hour=0, minute=0, year=2026):
    return datetime(year, month, day, hour, minute, tzinfo=BERLIN).timestamp()


def times_in(text):
    return [int(at) for at in re.findall(r"<t:(\d+):F>", text)]


def sent_at(message):
    return discord.utils.snowflake_time(message.id).timestamp()


def move_the_hosts_date(patch, days):
    """Discord's own clock stays right."""
    utcnow = discord.utils.utcnow
    patch.setattr(discord.utils, "utcnow", lambda: utcnow() + timedelta(days=days))


class Club:
    def __init__(self, world):
        self.world, self.backend = world, world.env.backend
        self.admin = world.add_member("Mod", admin=True)
        self.players = world.server.create_role("Players", mentionable=True)

    async def set_up(self):
        await self.admin.slash(
            "kings-admin announce", channel=self.world.channel, role=self.players
        )
        await self.set("timezone", zone="Europe/Berlin")
        return self

    async def set(self, command, **options):
        return await self.admin.slash(f"kings-calendar {command}", **options)

    async def until(self, unix_time):
        assert unix_time >= self.world.now
        await self.world.advance(unix_time - self.world.now)

    async def down_until(self, unix_time):
        await self.world.restart(downtime=unix_time - self.world.now)

    def sent(self, words):
        """Each message that was ever posted in a server with these words, as it was first."""
        first = {}
        for version in self.world.gate.versions:
            first.setdefault(version.id, version)
        return [m for m in first.values() if words in m.text and not m.private]

    def showing(self, words):
        return [message for message in self.world.messages() if words in message.text]

    @property
    def sign_ups(self):
        return self.sent("It starts by itself")

    @property
    def posts(self):
        return self.sent("Can you play all your cards")

    @property
    def night(self):
        return self.world.bot.services[Nights].in_channel(self.world.channel.id)

    async def season(self):
        return await self.world.bot.services.servers.season(self.world.server.id)

    async def win(self, winner, loser, times=1):
        keys = await keys_of(self.world, winner, loser)
        await league_in(self.world).play(*keys, times=times, ended_at=self.world.now)

    async def end_season(self):
        await self.admin.slash("kings-admin season")
        await self.admin.click(f"Start season {await self.season() + 1}")

    def permit(self, role_name, **flags):
        role = self.world.server.roles[role_name]
        self.edit(role, permissions=discord.Permissions(**flags).value)

    def edit(self, role, **changes):
        self.backend.edit_role(self.world.server.id, role.id, changes)

    def crown(self):
        """A role that both the admin and the bot can give."""
        self.permit("Admin", manage_guild=True, manage_roles=True)
        self.permit("Kings Corner", manage_roles=True)
        return self.world.server.create_role("Champion")

    def holders(self, role):
        members = self.backend.get_guild(self.world.server.id).members
        return {user_id for user_id, member in members.items() if role.id in member.role_ids}
