"""Checks that once every table has ended, no message still offers to play at one."""

from bot.tables.registry import Tables
from bot.ui.screens import table_controls
from tests.whole_bot.crowd import controls_on, name_of

_OF_AN_OPEN_TABLE = {
    getattr(table_controls, name).name
    for name in ("START", "MY_HAND", "MOVE", "PICK_MOVE", "READY")
}


class Leftovers:
    def __init__(self, town, monkeypatch):
        self._town = town
        self._excused = set()
        """Channels that need no tidying: Discord refused the bot, or it forgot whose DM it is."""
        forget = Tables.forget

        def forget_and_excuse(tables, user_id, *others):
            self._excused.update(one.dm.id for one in town.people if one.id == user_id)
            return forget(tables, user_id, *others)

        monkeypatch.setattr(Tables, "forget", forget_and_excuse)

    def on_refusal(self, path, status):
        kind, *rest = path.strip("/").split("/")
        if kind == "channels" and status in (400, 403):
            self._excused.add(int(rest[0]))

    def check(self, closed_silently):
        """A game that is left untouched for 30 days closes with no request to Discord."""
        town = self._town
        for place in (*town.channels(), *(person.dm for person in town.people)):
            for message in () if place.id in self._excused else town.world.messages(place):
                ids = [control.custom_id for control in controls_on(message)]
                left = [id_ for id_ in ids if name_of(id_) in _OF_AN_OPEN_TABLE]
                left = [id_ for id_ in left if int(id_.split(":")[2]) not in closed_silently]
                assert not left, f"{left} is left on {message.id} in {place.id}: {message}"
