"""`/kings-admin void` and `exclude`. Each asks first, publicly names the admin, and can undo."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from discord import ButtonStyle

from bot.refusals import Refused
from bot.results.outcomes import PastMatch
from bot.results.people import Person
from bot.text.language import _, use_language
from bot.text.league import corrections as words
from bot.text.league.history import scores_line
from bot.text.names import escaped_names
from bot.text.panel import Panel, lines, relative_time
from bot.ui.caller import User, names_of, server_of
from bot.ui.calls import Call
from bot.ui.components import Button
from bot.ui.controls import Ack, Control, PlayerKey, TableId
from bot.ui.league.admin import admin_routes
from bot.ui.limits import Limit
from bot.ui.pages import GREY, Page
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.router import route
from bot.ui.trouble import FAILURES

_Undoing = bool | None
_LIMIT = Limit(10, 10)
_SET_VOID = Control[TableId, bool, _Undoing]("void", Ack.UPDATE, _LIMIT)
_SET_EXCLUDED = Control[PlayerKey, bool, _Undoing]("exclude", Ack.UPDATE, _LIMIT)
_LEAVE_AS_IS = Control[()]("as-is", Ack.UPDATE)


async def ask_to_void(call: Call, table_id: int) -> None:
    match, people = await _find_match(call, table_id)
    void = match.voided_by is None
    scores = lines(scores_line(match, people), relative_time(match.outcome.ended_at))
    question = words.void_question(table_id, scores, void=void)
    await _ask(call, question, _void_button(table_id, void))


async def ask_to_exclude(call: Call, user: User) -> None:
    name = names_of(call, user)[user.id]
    found = await call.services.corrections.find_player(server_of(call), user.id)
    if found is None:
        raise Refused(_("{name} has no result in this server.", name=name))
    player, excluded = found[0], not found[1]
    question = words.exclude_question(name, excluded=excluded)
    await _ask(call, question, _exclude_button(player.key, excluded))


def _void_button(table_id: int, void: bool) -> Button:
    label = _("Void it") if void else _("Count it again")
    return Button(label, _SET_VOID.id(table_id, void, None), ButtonStyle.danger)


def _exclude_button(key: int, excluded: bool) -> Button:
    label = _("Exclude them") if excluded else _("Put them back")
    return Button(label, _SET_EXCLUDED.id(key, excluded, None), ButtonStyle.danger)


async def _ask(call: Call, question: Panel, confirm: Button) -> None:
    answers = (confirm, Button(_("Cancel"), _LEAVE_AS_IS.id()))
    await call.show(Page(panel=question, rows=(answers,), colour=GREY))


async def _find_match(call: Call, table_id: int) -> tuple[PastMatch, Mapping[int, Person]]:
    if found := await call.services.corrections.find_match(server_of(call), table_id):
        return found
    raise Refused(
        _(
            "This server has no result for table {table}. `/history` gives the numbers, and "
            "`/kings-admin end` stops an open table.",
            table=table_id,
        )
    )


async def _void(call: Call, table_id: int, void: bool, undoing: _Undoing) -> None:
    services, call.table_id = call.services, table_id
    match, people = await _find_match(call, table_id)
    played_in = await services.corrections.channel_of(table_id)
    async with services.people.acting(call.profile) as admin:
        changed = await services.corrections.set_void(server_of(call), table_id, admin, void=void)
    undo = None if undoing else _SET_VOID.id(table_id, not void, True)
    await _confirm(call, words.void_state(table_id, void=void), _void_button(table_id, void), undo)

    def notice() -> str:
        name = escaped_names([admin, *people.values()], server_of(call))[admin.key]
        return words.void_notice(name, table_id, scores_line(match, people), void=void)

    if changed:
        await _publish(call, notice, played_in)


async def _exclude(call: Call, key: int, excluded: bool, undoing: _Undoing) -> None:
    services = call.services
    played_in = await services.corrections.last_channel_of(server_of(call), key)
    async with services.people.acting(call.profile) as admin:
        found = await services.corrections.set_excluded(
            server_of(call), key, admin, excluded=excluded
        )
    if found is None:
        return await _unchanged(call)
    player, changed = found
    state = words.exclude_state(escaped_names([player], server_of(call))[key], excluded=excluded)
    undo = None if undoing else _SET_EXCLUDED.id(key, not excluded, True)
    await _confirm(call, state, _exclude_button(key, excluded), undo)

    def notice() -> str:
        names = escaped_names([admin, player], server_of(call))
        return words.exclude_notice(names[admin.key], names[key], excluded=excluded)

    return await _publish(call, notice, played_in) if changed else None


async def _confirm(call: Call, state: str, pressed: Button, undo: str | None) -> None:
    """The pressed button stays, disabled, so that a second tap does not land on Undo."""
    rows = ((replace(pressed, disabled=True), Button(_("Undo"), undo)),) if undo else ()
    with suppress(*FAILURES):
        await call.show(Page(state, rows=rows))


async def _publish(call: Call, notice: Callable[[], str], played_in: int | None) -> None:
    """The admin's channel may be a private one, so the players' channel is told as well."""
    with use_language(call.public_locale):
        public = Page(notice())
    told = None
    with suppress(*FAILURES):
        await call.tell_channel(public)
        told = call.interaction.channel_id
    chosen = (channel(server_of(call)) for channel in call.services.notice_channels)
    channel_id = next(filter(None, chosen), played_in) or call.interaction.channel_id
    if channel_id and channel_id != told:
        with suppress(*FAILURES):
            await call.services.publisher.sender.post(channel_id, public, Priority.TIDYING)


async def _unchanged(call: Call) -> None:
    await call.show(_("Nothing was changed."))


ROUTES = admin_routes(
    route(_SET_VOID, _void), route(_SET_EXCLUDED, _exclude), route(_LEAVE_AS_IS, _unchanged)
)
