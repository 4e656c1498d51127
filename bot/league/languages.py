"""Whose language is whose: what was chosen here, or else what Discord says."""

from bot.league.people import People
from bot.results.people import Person, Profile
from bot.storage import languages as rows
from bot.storage.database import Database
from bot.storage.people import save_person


class Languages:
    """Every choice is kept in memory, so that no press needs a query. Few people make one."""

    def __init__(self, database: Database, people: People) -> None:
        self._database = database
        self._people = people
        self._by_user: dict[int, str] = {}
        self._by_guild: dict[int, str] = {}
        people.watch(self._drop_if_forgotten)

    async def load(self) -> None:
        async with self._database.transaction() as session:  # No choice can come in between.
            self._by_user, self._by_guild = await rows.read_languages(session)

    def of_user(self, user_id: int | None, locale: str | None = None) -> str | None:
        """For what only this person sees. `locale` is their Discord language."""
        return self._by_user.get(user_id or 0, locale)

    def of_server(self, guild_id: int | None, locale: str | None = None) -> str | None:
        """For what a channel sees. `locale` is the server's Discord language."""
        return self._by_guild.get(guild_id or 0, locale)

    async def set_for_user(self, profile: Profile, code: str | None) -> None:
        """None goes back to Discord's."""
        if code == self.of_user(profile.user_id):
            return
        async with self._people.acting(profile) as person:
            async with self._database.transaction() as session:
                await save_person(session, person, only_if_new=True)
                await rows.set_person_language(session, person.key, code)
            _remember(self._by_user, profile.user_id, code)

    async def set_for_server(self, guild_id: int, code: str | None) -> None:
        async with self._database.transaction() as session:
            await rows.set_server_language(session, guild_id, code)
        _remember(self._by_guild, guild_id, code)

    def _drop_if_forgotten(self, user_id: int, person: Person) -> None:
        if person.user_id is None:
            self._by_user.pop(user_id, None)


def _remember(choices: dict[int, str], id_: int, code: str | None) -> None:
    if code:
        choices[id_] = code
    else:
        choices.pop(id_, None)
