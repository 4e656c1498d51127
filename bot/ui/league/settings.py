"""`/kings-settings`: a person's preferences, their export, and being forgotten."""

import asyncio
import gzip

from discord import ButtonStyle

from bot.results.people import Person
from bot.text.language import _, use_language
from bot.text.league import settings as words
from bot.ui.calls import Ack, Call, Declined
from bot.ui.components import Button, control_id
from bot.ui.league.languages import LANGUAGE, language_select, read_choice
from bot.ui.pages import GREY, Download, Page
from bot.ui.router import Route

_EXPORT_NAME = "kings-corner-data.json"
_LARGEST_PLAIN_EXPORT = 8 * 2**20


async def preferences(call: Call, language: str | None = None, **changes: bool | None) -> None:
    services = call.services
    if language:
        await services.languages.set_for_user(call.profile, read_choice(language))
        services.publisher.redraw(services.tables.of_user(call.user_id))
    person = await services.people.preferences(call.profile, **changes)
    with use_language(call.locale):  # It may just have changed.
        await call.show(_preferences_page(person, services.languages.of_user(call.user_id)))


def _preferences_page(person: Person, language: str | None) -> Page:
    by_dm, pictures = person.hands_by_dm, person.pictures
    other_hands = _("Hands in the channel") if by_dm else _("Hands by DM")
    other_display = _("Text only") if pictures else _("Show pictures")
    other_invitations = _("No invitations") if person.invitations else _("Allow invitations")
    switches = (
        Button(other_hands, control_id("prefer-dm", int(not by_dm))),
        Button(other_display, control_id("prefer-png", int(not pictures))),
        Button(other_invitations, control_id("prefer-invitations", int(not person.invitations))),
    )
    data = (
        Button(_("Export my data"), control_id("export")),
        Button(_("Forget me"), control_id("forget")),
    )
    rows = (switches, language_select("prefer-language", language), data)
    return Page(panel=words.preferences_panel(person), rows=rows)


async def export(call: Call) -> None:
    data = await call.services.people.export(call.user_id)
    if data is None:
        raise Declined(words.NOTHING_KEPT())
    file = Download(_EXPORT_NAME, data)
    if len(data) > _LARGEST_PLAIN_EXPORT:
        file = Download(f"{_EXPORT_NAME}.gz", await asyncio.to_thread(gzip.compress, data))
    text = _("Everything that I keep about you, from every server. `/history` has your rounds.")
    await call.show(Page(text, download=file))


async def ask_to_forget(call: Call) -> None:
    person = await call.services.people.find(call.user_id)
    if person is None:
        raise Declined(words.NOTHING_KEPT())
    answers = (
        Button(_("Yes, forget me"), control_id("forget-yes", person.key), ButtonStyle.danger),
        Button(_("Cancel"), control_id("forget-no")),
    )
    panel = words.forget_panel(call.services.people.seats_held(call.user_id))
    await call.show(Page(panel=panel, rows=(answers,), colour=GREY))


async def _forget(call: Call) -> None:
    if await call.services.people.forget(call.user_id, int(call.arguments[0])):
        await call.show(words.forgotten())
    else:
        await ask_to_forget(call)


def _switch(preference: str) -> Route:
    return Route(
        lambda call: preferences(call, None, **{preference: call.arguments == ["1"]}),
        Ack.UPDATE,
        "[01]",
    )


ROUTES = {
    "prefer-dm": _switch("hands_by_dm"),
    "prefer-png": _switch("pictures"),
    "prefer-invitations": _switch("invitations"),
    "prefer-language": Route(
        lambda call: preferences(call, call.choice), Ack.UPDATE, choice=LANGUAGE
    ),
    "export": Route(export, Ack.PRIVATE),
    "forget": Route(ask_to_forget, Ack.PRIVATE),
    "forget-yes": Route(_forget, Ack.UPDATE, "#"),
    "forget-no": Route(lambda call: call.show(_("Nothing was erased.")), Ack.UPDATE),
}
