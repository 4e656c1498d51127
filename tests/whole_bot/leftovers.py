"""Checks that once every table has ended, no message still offers to play at one."""

from bot.ui.screens import table_controls
from tests.whole_bot.crowd import controls_on, name_of

_OF_AN_OPEN_TABLE = {
    getattr(table_controls, name).name
    for name in ("START", "MY_HAND", "MOVE", "PICK_MOVE", "READY")
}


class Leftovers:
    def __init__(self, town):
        self._town = town
        self._refused = set()
        """The channels in which Discord has refused the bot, which may then give up tidying."""

    def on_refusal(self, path, status):
        kind, *rest = path.strip("/").split("/")
        if kind == "channels" and status in (400, 403):
            self._refused.add(int(rest[0]))

    def check(self):
        town = self._town
        for place in (*town.channels(), *(person.dm for person in town.people)):
            for message in () if place.id in self._refused else town.world.messages(place):
                ids = [control.custom_id for control in controls_on(message)]
                left = [id_ for id_ in ids if name_of(id_) in _OF_AN_OPEN_TABLE]
                assert not left, f"{left} is left on {message.id} in {place.id}: {message}"
