"""The demo's language switch: what Discord changes when a person and a server pick a language."""

from collections.abc import Iterable, Mapping
from typing import Any, cast

import discord

from bot.demo.simulation import Simulation
from bot.text.language import language_for

_ENGLISH = discord.Locale.american_english.value


class LanguageSwitch:
    """One language for everyone and for the server. simcord says en-US whoever asks."""

    def __init__(self, env: Simulation) -> None:
        self._backend, self._server_id = env.backend, env.server.id
        self.locale = _ENGLISH
        self.offered: dict[str, str] = {}
        """Each language's own name for itself, by a Discord locale."""
        for locale in (_ENGLISH, *(known.value for known in discord.Locale)):
            name = str(language_for(locale).formats.language_name).capitalize()
            if name not in self.offered.values():
                self.offered[locale] = name
        self._backend.subscribers.insert(0, self._add_locales)

    def choose(self, locale: str) -> None:
        self.locale = locale
        # From this server en-US would mean no language, and each table would keep its host's.
        stated = discord.Locale.british_english.value if locale == _ENGLISH else locale
        self._backend.edit_guild(self._server_id, {"preferred_locale": stated})
        _translate(self._backend.commands[None].values(), locale)

    def _add_locales(self, event: str, payload: Mapping[str, Any]) -> None:
        if event == "INTERACTION_CREATE":
            for key in payload.keys() & {"locale", "guild_locale"}:
                cast("dict[str, Any]", payload)[key] = self.locale


def _translate(entries: Iterable[dict[str, Any]], locale: str) -> None:
    """Give commands, options and choices the words that the bot registered for this locale."""
    for entry in entries:
        for field in ("name", "description"):
            if words := entry.get(f"{field}_localizations"):
                words.setdefault(_ENGLISH, entry[field])
                entry[field] = words.get(locale, words[_ENGLISH])
        _translate([*(entry.get("options") or ()), *(entry.get("choices") or ())], locale)
