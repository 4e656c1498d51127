"""The preferences that features add. Each is on or off, and off until it is chosen."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.league.people import People
from bot.results.people import Profile
from bot.storage import preferences as rows
from bot.storage.database import Database
from bot.storage.people import save_person


@dataclass(frozen=True, slots=True, kw_only=True)
class Preference:
    name: str
    """Its option of `/kings-settings preferences`. It is stored, so it never changes."""
    description: Callable[[], str]
    """Of that option."""
    heading: Callable[[], str]
    """Over its line in that command's answer, and on the button that turns it on."""
    when_on: Callable[[], str]
    when_off: Callable[[], str]
    turn_off: Callable[[], str]
    """The label of the button that does so."""


class Preferences:
    def __init__(self, database: Database, people: People) -> None:
        self.offered: dict[str, Preference] = {}
        self._database = database
        self._people = people

    def add(self, preference: Preference) -> None:
        self.offered[preference.name] = preference

    async def choose(self, profile: Profile, choices: Mapping[str, bool]) -> None:
        """Turning one off stores nobody."""
        async with self._people.acting(profile) as person, self._database.transaction() as session:
            for name, on in choices.items():
                if on:
                    await save_person(session, person, only_if_new=True)
                    await rows.turn_on(session, person.key, name, profile.guild_id)
                else:
                    await rows.turn_off(session, person.key, name)

    async def of(self, key: int) -> dict[Preference, bool]:
        chosen = await self._database.read(rows.chosen_by, key)
        return {each: name in chosen for name, each in self.offered.items()}
