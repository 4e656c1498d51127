"""Opening a table, sitting down, getting up, and the host's choices in the lobby."""

from typing import Any

from discord import ButtonStyle

from bot.refusals import Refusal, Refused
from bot.results.scope import Scope
from bot.tables import absence, lobby, pauses
from bot.tables.consent import Terms
from bot.tables.model import Phase, Table
from bot.tables.places import InChannel
from bot.text.language import _
from bot.text.lobby import awaiting_consent, left_reply, seated_reply, unseated_reply
from bot.text.pauses import pause_status
from bot.ui.access import outside_its_thread, require_access, require_room_for_table
from bot.ui.actions.at_table import change, require_own, show_hand
from bot.ui.actions.threads import offer_thread
from bot.ui.barring import require_unbarred, tell_unseated, unseat_barred
from bot.ui.calls import Call
from bot.ui.components import Button
from bot.ui.controls import Ack
from bot.ui.pages import Page
from bot.ui.screens.additions import format_buttons
from bot.ui.screens.house_rules import read_rules_form, rules_form
from bot.ui.screens.lobby import start_button
from bot.ui.screens.table_controls import FILL_AND_START, SAVE_RULES, Occupant, SeatLevel


async def new_table(call: Call, **choices: Any) -> None:
    guild_id, channel_id = call.interaction.guild_id, call.interaction.channel_id
    if guild_id is None or channel_id is None:
        raise Refused(Refusal.SERVERS_ONLY)
    await require_room_for_table(call)
    options = (await call.services.servers.default_options(guild_id)).amended(**choices)
    try:
        async with call.services.people.acting(call.profile) as host:
            table = lobby.new_table(InChannel(channel_id), Scope(guild_id), options, [host])
            table = await call.services.tables.open_lobby(table)
    except Refused as refusal:
        if refusal.why != Refusal.CHANNEL_TAKEN:
            raise
        await call.say(offer_thread(call, options))
    else:
        await call.say(seated_reply(table, host))


async def rematch(call: Call, table_id: int) -> None:
    played = await call.services.tables.recall(table_id)
    if played is None:
        raise Refused(Refusal.TABLE_CLOSED)
    require_own(call, played)
    if call.interaction.channel_id == played.channel_id:
        await require_room_for_table(call)
    else:
        await require_access(call, played)
    barred = await call.services.membership.barred_lately(played.guild_id, played.user_ids)
    barred |= await outside_its_thread(call, played)
    async with call.services.people.acting(call.profile) as person:
        table = await call.services.seating.rematch(played, person, barred)
    # Start is here too, so that a host who plays from their DMs need not leave them.
    rows = ((start_button(table),),) if table.seat_of(call.user_id) == table.host else ()
    await call.say(Page(seated_reply(table, person), rows=rows))


async def join(call: Call, table: Table, shown: Terms | None = None) -> None:
    await require_unbarred(call, table)
    async with call.services.people.acting(call.profile) as person:
        table = await call.services.seating.join(table.id, person, shown)
    if table.phase == Phase.LOBBY:
        await call.say(seated_reply(table, person))
    elif call.in_dm and person.hands_by_dm:  # The hand that is there is being redrawn.
        await call.say(_("You have your seat back."))
    else:
        await show_hand(call, table)


async def agree(call: Call, table: Table, shown: Terms) -> None:
    await change(call, table, lobby.agree, shown)


async def leave(call: Call, table: Table) -> None:
    if question := format_buttons(table).before_leaving(table):
        await call.say(question)
    else:
        await call.say(left_reply(await change(call, table, absence.leave)))


async def pause(call: Call, table: Table) -> None:
    await require_unbarred(call, table)
    await _tell_of_pause(call, await change(call, table, pauses.ask))


async def resume(call: Call, table: Table) -> None:
    await require_unbarred(call, table)
    await _tell_of_pause(call, await change(call, table, pauses.resume))


async def _tell_of_pause(call: Call, table: Table) -> None:
    if call.pressed_in_private and call.ack == Ack.UPDATE:
        await show_hand(call, table)
    else:
        await call.say(pause_status(table) or _("The game goes on, and its clock is running."))


async def claim(call: Call, table: Table) -> None:
    await change(call, table, absence.claim)


async def start(call: Call, table: Table, *, fill: bool = False) -> None:
    lobby.require_host(table, call.user_id)
    await require_unbarred(call, table)
    if seats := await unseat_barred(call.services, table):
        await call.say(unseated_reply(table, seats))
        await tell_unseated(call.services, table, seats)
        return
    try:
        table = await change(call, table, lobby.start, fill=fill)
    except Refused as refusal:
        if refusal.why not in (Refusal.TOO_FEW_PLAYERS, Refusal.PAIRS_NEEDS_TEAMS):
            raise
        offer = Button(
            _("Fill with computers and start"), FILL_AND_START.id(table.id), ButtonStyle.success
        )
        await call.say(Page(refusal.explain(), rows=((offer,),)))
        return
    if table.phase == Phase.LOBBY:
        await call.say(awaiting_consent(table))
    elif call.ack == Ack.UPDATE and call.services.publisher.is_own_dm(table, call.interaction):
        await show_hand(call, table)
    elif call.ack != Ack.UPDATE or call.pressed_in_private:
        await call.show(_("The cards are dealt."))


async def add_computer(call: Call, table: Table) -> None:
    await change(call, table, lobby.add_computer)


async def set_level(call: Call, table: Table, picked: SeatLevel) -> None:
    await change(call, table, lobby.set_level, *picked)


async def remove(call: Call, table: Table, picked: Occupant) -> None:
    await change(call, table, lobby.remove, *picked)


async def pick_team(call: Call, table: Table, team: int) -> None:
    await change(call, table, lobby.pick_team, team)


async def open_house_rules(call: Call, table: Table) -> None:
    lobby.require_host(table, call.user_id)
    form = rules_form(SAVE_RULES.id(table.id, len(table.seats)), table.in_force)
    await call.interaction.response.send_modal(form)


async def save_house_rules(call: Call, table: Table, seats: int | None) -> None:
    options = read_rules_form(call.data, table.options, seats or len(table.seats))
    await change(call, table, lobby.set_options, options)
