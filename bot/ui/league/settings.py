"""`/kings-settings`: a person's preferences, their export, and being forgotten."""

import asyncio
import gzip
from collections.abc import Callable, Mapping
from functools import partial

from discord import ButtonStyle

from bot.league.preferences import Preference
from bot.refusals import Refusal, Refused
from bot.results.people import Person
from bot.text.language import _, use_language
from bot.text.league import settings as words
from bot.ui.calls import Call
from bot.ui.components import ROWS, Button, button_rows
from bot.ui.controls import Ack, Control, Menu, PlayerKey
from bot.ui.league.languages import language_select, read_choice
from bot.ui.limits import CHANGES, QUERIES
from bot.ui.pages import GREY, Download, Page
from bot.ui.router import route

_HANDS_BY_DM = Control[bool]("prefer-dm", Ack.UPDATE, CHANGES)
_PICTURES = Control[bool]("prefer-png", Ack.UPDATE, CHANGES)
_INVITATIONS = Control[bool]("prefer-invitations", Ack.UPDATE, CHANGES)
_AUTO_DRAW = Control[bool]("prefer-auto-draw", Ack.UPDATE, CHANGES)
_ADDED = Control[str, bool]("prefer", Ack.UPDATE, CHANGES)
_TURN_OFF = Control[str]("turn-off", Ack.UPDATE, CHANGES)
_LANGUAGE = Menu[str]("prefer-language", Ack.UPDATE, CHANGES)
_EXPORT = Control[()]("export", Ack.PRIVATE, QUERIES)
_ASK_TO_FORGET = Control[()]("forget")
_FORGET = Control[PlayerKey]("forget-yes", Ack.UPDATE)
_REMEMBER = Control[()]("forget-no", Ack.UPDATE)

_EXPORT_NAME = "kings-corner-data.json"
_LARGEST_PLAIN_EXPORT = 8 * 2**20


async def preferences(call: Call, language: str | None = None, **changes: bool | None) -> None:
    given = {name: on for name, on in changes.items() if on is not None}
    added = {name: given.pop(name) for name in call.services.preferences.offered if name in given}
    chosen: dict[str, object] = dict(given)
    if "auto_draw" in chosen:
        chosen["auto_draw_offered"] = True
    if language and read_choice(language) != call.services.languages.of_user(call.user_id):
        chosen["language"] = read_choice(language)
    if added:
        await call.services.preferences.choose(call.profile, added)
    person = await call.services.people.preferences(call.profile, **chosen)
    with use_language(call.locale):  # It may just have changed.
        await call.show(_preferences_page(person, await call.services.preferences.of(person.key)))


def turn_off_button(preference: Preference) -> Button:
    """For a DM that the preference brings. A press turns that DM into a line that says so."""
    return Button(preference.turn_off(), _TURN_OFF.id(preference.name))


async def _turn_off(call: Call, name: str) -> None:
    preference = _offered(call, name)
    await call.services.preferences.choose(call.profile, {name: False})
    await call.show(f"**{preference.heading()}**\n{preference.when_off()}")


async def _switch_added(call: Call, name: str, on: bool) -> None:
    await preferences(call, None, **{_offered(call, name).name: on})


def _offered(call: Call, name: str) -> Preference:
    if name not in call.services.preferences.offered:
        raise Refused(Refusal.RETIRED_CONTROL)
    return call.services.preferences.offered[name]


def _preferences_page(person: Person, added: Mapping[Preference, bool]) -> Page:
    sides = [
        *_switch(_HANDS_BY_DM.id, person.hands_by_dm, _("Hands by DM"), _("Hands in the channel")),
        *_switch(_PICTURES.id, person.pictures, _("Show pictures"), _("Text only")),
        *_switch(_INVITATIONS.id, person.invitations, _("Allow invitations"), _("No invitations")),
        *_switch(_AUTO_DRAW.id, person.auto_draw, _("Auto-draw"), _("Draw by hand")),
    ]
    for each, on in added.items():
        sides += _switch(partial(_ADDED.id, each.name), on, each.heading(), each.turn_off())
    switches = button_rows(sides, 4)[: ROWS - 2]  # Any beyond the sixth has only its option.
    data = (
        Button(_("Export my data"), _EXPORT.id()),
        Button(_("Forget me"), _ASK_TO_FORGET.id()),
    )
    rows = (*switches, language_select(_LANGUAGE, person.language), data)
    return Page(panel=words.preferences_panel(person, added), rows=rows)


def _switch(link: Callable[[bool], str], is_on: bool, on: str, off: str) -> tuple[Button, ...]:
    """A button for each side, since a second tap on a single one would switch it back."""

    def side(label: str, value: bool) -> Button:
        style = ButtonStyle.success if value == is_on else ButtonStyle.secondary
        return Button(label, link(value), style, disabled=value == is_on)

    return side(on, True), side(off, False)


async def export(call: Call) -> None:
    data = await call.services.people.export(call.user_id)
    if data is None:
        raise Refused(words.NOTHING_KEPT())
    file = Download(_EXPORT_NAME, data)
    if len(data) > _LARGEST_PLAIN_EXPORT:
        file = Download(f"{_EXPORT_NAME}.gz", await asyncio.to_thread(gzip.compress, data))
    text = _("This is your data, from every server. `/history` has your rounds.")
    await call.show(Page(text, download=file))


async def ask_to_forget(call: Call) -> None:
    person = await call.services.people.find(call.user_id)
    if person is None:
        raise Refused(words.NOTHING_KEPT())
    answers = (
        Button(_("Yes, forget me"), _FORGET.id(person.key), ButtonStyle.danger),
        Button(_("Cancel"), _REMEMBER.id()),
    )
    panel = words.forget_panel(call.services.people.seats_held(call.user_id))
    await call.show(Page(panel=panel, rows=(answers,), colour=GREY))


async def _forget(call: Call, key: int) -> None:
    if await call.services.people.forget(call.user_id, key):
        await call.show(words.forgotten())
    else:
        await ask_to_forget(call)


ROUTES = (
    route(_HANDS_BY_DM, lambda call, on: preferences(call, hands_by_dm=on)),
    route(_PICTURES, lambda call, on: preferences(call, pictures=on)),
    route(_INVITATIONS, lambda call, on: preferences(call, invitations=on)),
    route(_AUTO_DRAW, lambda call, on: preferences(call, auto_draw=on)),
    route(_ADDED, _switch_added),
    route(_TURN_OFF, _turn_off),
    route(_LANGUAGE, preferences),
    route(_EXPORT, export),
    route(_ASK_TO_FORGET, ask_to_forget),
    route(_FORGET, _forget),
    route(_REMEMBER, lambda call: call.show(_("Nothing was erased."))),
)
