"""A dozen people in two servers, and where each of them can act."""

from dataclasses import dataclass
from datetime import datetime

import discord
from simcord.actors import _autocomplete_result, _resolve_visible_command
from simcord.backend.access import channel_accessible

from tests.support.simulation.users import SimulatedUser

_NAMES = (
    *("Ann", "Bob", "Cat", "Dan", "Ève", "Фёдор"),
    *("**Gus**", "@everyone", "=1+1", "x'); --", "Ann", "W" * 32),
)
_LOCALES = {4: "fr", 5: "ru", 7: "de", 8: "es-ES", 9: "pt-BR", 10: "ja"}
_ADMINS, _WITH_PICTURES, _DMS_CLOSED = (0, 11), (0, 4, 9), (3, 10)
_MEMBERS = (range(8), range(5, 12))


class Person(SimulatedUser):
    """Waits for no answer, and lets no time pass. `Answers` checks on each interaction later."""

    async def _act(self, action, wait):
        return await action

    def check_offered(self, command, where):
        """Raises `SetupError` if Discord would not list the command."""
        _resolve_visible_command(self.actor(where.id), where.id, command.split()[0], 1)

    async def suggestions(self, command, option, typed, where):
        asking = _autocomplete_result(self.actor(where.id), where, command, option, typed, {})
        return (await asking).autocomplete_choices


@dataclass
class Server:
    handle: object
    roles: dict
    """The ids of the roles of each person who belongs here, banned or not."""


class Town:
    def __init__(self, world):
        self.world, self.backend = world, world.env.backend
        self.people = [self._person(number, name) for number, name in enumerate(_NAMES)]
        handles = (world.server, world.add_server())
        self.servers = [self._fill(*each) for each in zip(handles, _MEMBERS, strict=True)]
        world.set_locale("es-ES", handles[1])

    def _person(self, number, name):
        person = Person(self.world, self.world.env.create_user(name), self.world.channel)
        person.locale = _LOCALES.get(number, person.locale)
        self.world._users[person.id] = person
        if number in _DMS_CLOSED:
            person.close_dms()
        return person

    def _fill(self, handle, members):
        admin = handle.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        roles = {self.people[n]: [admin.id] if n in _ADMINS else [] for n in members}
        for person, held in roles.items():
            self.backend.add_member(handle.id, person.id, roles=held)
        self.world.add_thread(parent=self.world.add_channel("cards", handle))
        self.world.add_channel("lounge", handle)
        return Server(handle, roles)

    def replace(self, server):
        number = self.servers.index(server)
        self.world.delete(server.handle)
        self.servers[number] = self._fill(self.world.add_server(), _MEMBERS[number])

    async def choose_text_only(self):
        """Most do, as pictures are slow to paint."""
        for number, person in enumerate(self.people):
            if number not in _WITH_PICTURES:
                await person.slash("kings-settings preferences", where=person.dm, pictures=False)

    def channels(self, server=None):
        """Threads too."""
        return [
            self.world.channel_with_id(channel.id)
            for channel in self.backend.channels.values()
            if channel.guild_id and (server is None or channel.guild_id == server.id)
        ]

    def is_thread(self, channel):
        return self.backend.get_channel(channel.id).is_thread

    def places_of(self, person):
        return [each for each in self.channels() if self.can_act(person, each.id)]

    def can_act(self, person, channel_id):
        """Discord sends nothing from a member who is timed out, or from a locked thread."""
        if not channel_accessible(self.backend, channel_id, person.id):
            return False
        channel = self.backend.get_channel(channel_id)
        if channel.guild_id is None:
            return True
        until = self.backend.get_member(channel.guild_id, person.id).timed_out_until
        timed_out = until and datetime.fromisoformat(until) > self.world.env.now()
        return not (timed_out or (channel.thread_metadata and channel.thread_metadata.locked))

    def can_press(self, person, message):
        return message.raw.visible_to(person.id) and self.can_act(person, message.channel_id)

    def exists(self, message):
        return message.id in self.backend.messages.get(message.channel_id, ())
