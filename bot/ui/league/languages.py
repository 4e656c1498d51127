"""Choosing a language: the control that people and servers share, and `/kings-admin language`."""

from typing import Any

from discord import app_commands

from bot.refusals import Refused
from bot.text.language import Phrase, _, language_for, language_names
from bot.ui.caller import server_of
from bot.ui.calls import Call
from bot.ui.components import OPTIONS_PER_SELECT, Option, Select
from bot.ui.controls import Ack, Menu
from bot.ui.league.admin import admin_routes
from bot.ui.limits import ANNOUNCING
from bot.ui.pages import Page
from bot.ui.router import route
from bot.ui.translator import choices

_SERVER_LANGUAGE = Menu[str]("server-language", Ack.UPDATE, ANNOUNCING)
_AUTO = "auto"
# Translators: the language is left to Discord's own setting.
_AUTOMATIC = Phrase("Automatic")


def offer_languages(command: app_commands.Command[Any, ..., Any]) -> None:
    """Give the option `language` its choices, from the catalogues that are there at the start."""
    named = [app_commands.Choice(name=name, value=code) for code, name in language_names().items()]
    offered = [*choices({_AUTO: _AUTOMATIC}), *named][:OPTIONS_PER_SELECT]
    app_commands.choices(language=offered)(command)


def language_select(menu: Menu[str], chosen: str | None) -> Select:
    names = {_AUTO: _AUTOMATIC()} | language_names()
    options = [
        Option(name, code, default=code == (chosen or _AUTO)) for code, name in names.items()
    ]
    return Select(_("Language…"), menu.id(), tuple(options[:OPTIONS_PER_SELECT]))


def read_choice(choice: str) -> str | None:
    """None for automatic."""
    if choice != _AUTO and choice not in language_names():
        raise Refused(_("That language is not on offer."))
    return None if choice == _AUTO else choice


async def server_language(call: Call, choice: str | None) -> None:
    guild_id, languages = server_of(call), call.services.languages
    if choice:
        await languages.set_for_server(guild_id, read_choice(choice))
    select = language_select(_SERVER_LANGUAGE, languages.of_server(guild_id))
    text = _("Each public message is in the language of whoever opened the table or asked for it.")
    if locale := call.services.publisher.server_locale(guild_id):
        name = language_names()[language_for(locale).code]
        text = _("The language of public messages: **{language}**", language=name)
    await call.show(Page(text, rows=(select,)))


ROUTES = admin_routes(route(_SERVER_LANGUAGE, server_language))
