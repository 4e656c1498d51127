"""Whose language is whose: what was chosen here, or else what Discord says."""

from bot.league.people import People
from bot.storage import languages as rows
from bot.storage.database import Database
from bot.watchers import Watchers


class Languages:
    """Every choice is kept in memory, so that no press needs a query. Few people make one."""

    def __init__(self, database: Database, people: People) -> None:
        self._database = database
        self._by_user: dict[int, str] = {}
        self._by_guild: dict[int, str] = {}
        self.server_changed = Watchers[int]()
        people.changed.add(lambda id_, person: _remember(self._by_user, id_, person.language))

    async def load(self) -> None:
        async with self._database.transaction() as session:  # No choice can come in between.
            self._by_user, self._by_guild = await rows.read_languages(session)

    def of_user(self, user_id: int | None, locale: str | None = None) -> str | None:
        """For what only this person sees. `locale` is their Discord language."""
        return self._by_user.get(user_id, locale) if user_id else locale

    def of_server(self, guild_id: int | None, locale: str | None = None) -> str | None:
        """For what a channel sees. `locale` is the server's Discord language."""
        return self._by_guild.get(guild_id, locale) if guild_id else locale

    async def set_for_server(self, guild_id: int, code: str | None) -> None:
        await self._database.write(rows.set_server_language, guild_id, code)
        _remember(self._by_guild, guild_id, code)
        self.server_changed.tell(guild_id)


def _remember(choices: dict[int, str], id_: int, code: str | None) -> None:
    if code:
        choices[id_] = code
    else:
        choices.pop(id_, None)
