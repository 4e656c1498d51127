"""Dealing a solo game, for this feature and those that are built on it."""

from bot.features.solo import sql
from bot.features.solo.rules import SOLO, SoloChoice, is_solo
from bot.refusals import Refusal, Refused
from bot.results.scope import Scope
from bot.storage.database import Session
from bot.tables import play
from bot.tables.formats import Format
from bot.tables.model import Table
from bot.tables.store import OpenHook
from bot.text.language import _
from bot.ui.access import is_member
from bot.ui.actions.at_table import change, require_own, show_hand
from bot.ui.calls import Call
from bot.ui.components import Button
from bot.ui.pages import Page
from bot.ui.screens.additions import format_buttons
from bot.ui.screens.table_controls import MY_HAND

_STRAY_TAP_SECONDS = 1.0


async def ended_game(call: Call, table_id: int) -> Table:
    """The caller's own solo game, whose ending has the button that they pressed."""
    played = await call.services.tables.recall(table_id)
    if played is None or not is_solo(played):
        raise Refused(Refusal.TABLE_CLOSED)
    require_own(call, played)
    _refuse_stray_tap(call, played)
    return played


def _refuse_stray_tap(call: Call, played: Table) -> None:
    """Where an ending leads onward, a second tap on the last move lands on its buttons.
    Both times are Discord's, so a slow bot or a restart changes nothing."""
    ending = call.interaction.message
    if ending and ending.edited_at and format_buttons(played).leads_onward:
        on_screen = (call.interaction.created_at - ending.edited_at).total_seconds()
        if on_screen < _STRAY_TAP_SECONDS:
            raise Refused(_("The game has only just ended. Press again if you meant to."))


async def deal(
    call: Call,
    choice: SoloChoice,
    format_: Format = SOLO,
    *,
    after: Table | None = None,
    also: OpenHook | None = None,
) -> None:
    """Unless the person has a game in hand. `also` runs in the transaction that stores it."""
    scope, channel_id = await _where(call, after)

    async def save(session: Session, table: Table) -> None:
        await sql.write_channel(session, table.id, channel_id)
        if also:
            await also(session, table)

    async with call.services.people.acting(call.profile) as person:
        in_hand = await call.services.unclocked.recall(call.user_id)
        wanted = choice.table_for(person, scope, format_)
        table = in_hand or await call.services.tables.deal(wanted, save)
    if in_hand:
        remark = _("You have this game in hand. Finish it, or give it up, before another.")
        return await show_hand(call, await change(call, table, play.count_activity), remark)
    if call.in_dm:
        await call.say(_("The cards are dealt."))
    else:
        here = Button(_("Play here instead"), MY_HAND.id(table.id))
        await call.say(Page(_("The cards are dealt, and your hand comes by DM."), rows=((here,),)))
    return call.services.publisher.stand_by(table.id, person.key, call.token)


async def _where(call: Call, after: Table | None) -> tuple[Scope, int | None]:
    """Where the game counts, and the channel to share it in.

    One that follows another in the DM counts where that did, if the person is still there.
    """
    if after and call.in_dm and await is_member(call, after.guild_id):
        return after.scope, await call.services.database.read(sql.read_channel, after.id)
    guild_id = call.interaction.guild_id
    return Scope(guild_id), call.interaction.channel_id if guild_id else None
