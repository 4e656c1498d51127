"""Gives Discord's command picker its words in every language, whenever they have changed."""

import hashlib
import json
import logging
from collections.abc import Callable, Mapping
from typing import Any

import discord
from discord import app_commands

from bot.storage.database import Database
from bot.storage.notes import delete_note, read_note, write_note
from bot.text.language import ENGLISH, Phrase, catalogue_files, language_for, use_language
from bot.ui.trouble import FAILURES, describe

log = logging.getLogger(__name__)

_LONGEST = 100
_NOTE = "synced commands"


def described(english: str | Callable[[], str]) -> app_commands.locale_str:
    """The description of a command, an option or a choice. Names of commands stay English."""
    render = Phrase(english) if isinstance(english, str) else english
    return app_commands.locale_str(render()[:_LONGEST], render=render)


def choices(names: Mapping[Any, Callable[[], str]]) -> list[app_commands.Choice[Any]]:
    return [
        app_commands.Choice(name=described(render), value=getattr(value, "value", value))
        for value, render in names.items()
    ]


class Translator(app_commands.Translator):
    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: object
    ) -> str | None:
        render: Callable[[], str] | None = string.extras.get("render")
        if render is None or language_for(locale.value) is ENGLISH:
            return None
        with use_language(locale.value):
            return render()[:_LONGEST]


async def sync_at_next_start(database: Database) -> None:
    """For when Discord's commands prove not to be those that it was last given."""
    await database.write(delete_note, _NOTE)


async def sync_if_changed(tree: app_commands.CommandTree[Any], database: Database) -> None:
    # The catalogues are hashed as files, so that an ordinary start need not parse them.
    definitions = [command.to_dict(tree) for command in tree.get_commands()]
    described = json.dumps([tree.client.application_id, definitions], sort_keys=True).encode()
    translations = (file.read_bytes() for file in catalogue_files().values())
    digest = hashlib.sha256(b"".join((described, *translations))).hexdigest()
    async with database.snapshot() as session:
        if await read_note(session, _NOTE) == digest:
            return
    await tree.set_translator(Translator())
    try:
        await tree.sync()
    except FAILURES as error:
        log.error("could not sync the commands (%s); the next start will", describe(error))
        return
    await database.write(write_note, _NOTE, digest)
    log.info("synced the commands")
