"""`/kings solo`: dealing a game against computers, playing again, and giving one up."""

from collections.abc import Awaitable, Callable
from typing import Any

from discord import ButtonStyle

from bot.players.levels import Level
from bot.results.people import Person
from bot.tables import absence, play
from bot.tables.model import Table
from bot.tables.refusals import Refusal, Refused
from bot.tables.solo import SoloChoice
from bot.text.language import _
from bot.ui.access import is_member
from bot.ui.actions.at_table import change, require_own, show_hand
from bot.ui.calls import Call
from bot.ui.components import Button, control_id
from bot.ui.pages import Page
from bot.ui.screens.public import ending_page


async def solo(call: Call, **choices: Any) -> None:
    services, guild_id = call.services, call.interaction.guild_id

    async def deal(person: Person) -> Table:
        last = await services.solo.last_choice(person)
        last = last or SoloChoice(options=await services.servers.default_options(guild_id))
        return await services.solo.deal(person, guild_id, last.amended(**choices), remember=True)

    await _unless_one_in_hand(call, deal)


async def against_level(call: Call) -> None:
    choice, guild_id = SoloChoice(Level(call.arguments[0])), call.interaction.guild_id
    await _unless_one_in_hand(
        call, lambda person: call.services.solo.deal(person, guild_id, choice)
    )


async def play_again(call: Call) -> None:
    """Pressed in the DM, it counts where the last game did, if the person is still there."""
    played = await call.services.tables.recall(int(call.arguments[0]))
    if played is None or not played.venue.is_dm:
        raise Refused(Refusal.TABLE_CLOSED)
    require_own(call, played)
    guild_id = call.interaction.guild_id
    if guild_id is None and await is_member(call, played.guild_id):
        guild_id = played.guild_id
    choice = SoloChoice.of(played)
    await _unless_one_in_hand(
        call, lambda person: call.services.solo.deal(person, guild_id, choice)
    )


async def ask_to_give_up(call: Call, table: Table) -> None:
    confirm = Button(_("Give it up"), control_id("solo-quit", table.id), ButtonStyle.danger)
    await call.say(Page(_("Give up this game? It counts as a loss."), rows=((confirm,),)))


async def give_up(call: Call, table: Table) -> None:
    if not table.venue.is_dm:
        raise Refused(Refusal.RETIRED_CONTROL)
    await show_hand(call, await change(call, table, absence.leave))


async def _unless_one_in_hand(call: Call, deal: Callable[[Person], Awaitable[Table]]) -> None:
    async with call.services.people.acting(call.profile) as person:
        in_hand = await call.services.solo.wake(call.user_id)
        table = in_hand or await deal(person)
    if in_hand:
        remark = _("You have this game in hand. Finish it, or give it up, before another.")
        return await show_hand(call, await change(call, table, play.count_activity), remark)
    if call.interaction.guild_id is None:
        await call.say(_("The cards are dealt."))
    else:
        here = Button(_("Play here instead"), control_id("hand", table.id))
        await call.say(Page(_("The cards are dealt, and your hand comes by DM."), rows=((here,),)))
    if call.services.publisher.stand_by(table.id, person.key, call.interaction):
        return None
    # A computer has gone out at once, and a closed DM would not have said so.
    return await call.show(ending_page(await call.services.tables.recall(table.id) or table, None))
