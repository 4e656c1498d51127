"""`/kings solo`: dealing a game against computers, playing again, and giving one up."""

from typing import Any

from bot.features.solo import screens, sharing, sql
from bot.features.solo.rules import SOLO, SoloChoice
from bot.players.levels import Level
from bot.refusals import Refusal, Refused
from bot.results.scope import Scope
from bot.storage.database import Session
from bot.tables import absence, play
from bot.tables.model import Table
from bot.text.language import _
from bot.ui.access import is_member
from bot.ui.actions.at_table import at_table, change, require_own, show_hand
from bot.ui.calls import Call
from bot.ui.components import Button
from bot.ui.pages import Page
from bot.ui.router import Router, route
from bot.ui.screens.additions import MenuEntry, Spot, Visitor, add_button, add_format
from bot.ui.screens.table_controls import MY_HAND


def register(router: Router) -> None:
    router.add(
        route(screens.PLAY, solo),
        route(screens.PLAY_LEVEL, _play_level),
        route(screens.PLAY_AGAIN, _play_again),
        route(screens.SHARE, sharing.share),
        at_table(screens.GIVE_UP, _give_up),
    )
    router.services.kept.append(sql.KEPT)
    router.services.menu_parts.append(_menu_entry)
    add_format(SOLO.name, screens.SoloWords(), screens.SoloButtons())
    add_button(Spot.FIRST_GAME, screens.first_game_button)


async def _menu_entry(_visitor: Visitor) -> MenuEntry:
    return MenuEntry(to_play=[screens.play_button()])


async def solo(call: Call, **choices: Any) -> None:
    services, guild_id = call.services, call.interaction.guild_id
    person = await services.people.find(call.user_id)
    last = await services.database.read(sql.read_choice, person.key) if person else None
    last = last or SoloChoice(options=await services.servers.default_options(guild_id))
    await _deal(call, last.amended(**choices), Scope(guild_id), remember=True)


async def _play_level(call: Call, level: Level) -> None:
    await _deal(call, SoloChoice(level), Scope(call.interaction.guild_id))


async def _play_again(call: Call, table_id: int) -> None:
    """Pressed in the DM, it counts where the last game did, if the person is still there."""
    played = await call.services.tables.recall(table_id)
    if played is None or played.format.name != SOLO.name:
        raise Refused(Refusal.TABLE_CLOSED)
    require_own(call, played)
    as_before = call.in_dm and await is_member(call, played.guild_id)
    scope = played.scope if as_before else Scope(call.interaction.guild_id)
    began_in = await call.services.database.read(sql.read_channel, table_id) if as_before else None
    await _deal(call, SoloChoice.of(played), scope, began_in=began_in)


async def _give_up(call: Call, table: Table) -> None:
    if table.format.name != SOLO.name:
        raise Refused(Refusal.RETIRED_CONTROL)
    await change(call, table, absence.leave)
    await call.show(_("You have given the game up."))  # The result takes the hand's place.


async def _deal(
    call: Call,
    choice: SoloChoice,
    scope: Scope,
    *,
    remember: bool = False,
    began_in: int | None = None,
) -> None:
    """Unless the person has a game in hand. `began_in` is a channel, for a press in the DM."""
    channel_id = call.interaction.channel_id if call.interaction.guild_id else began_in

    async def save(session: Session, table: Table) -> None:
        await sql.write_channel(session, table.id, channel_id)
        if remember:
            await sql.write_choice(session, person.key, choice)

    async with call.services.people.acting(call.profile) as person:
        in_hand = await call.services.unclocked.recall(call.user_id)
        table = in_hand or await call.services.tables.deal(choice.table_for(person, scope), save)
    if in_hand:
        remark = _("You have this game in hand. Finish it, or give it up, before another.")
        return await show_hand(call, await change(call, table, play.count_activity), remark)
    if call.in_dm:
        await call.say(_("The cards are dealt."))
    else:
        here = Button(_("Play here instead"), MY_HAND.id(table.id))
        await call.say(Page(_("The cards are dealt, and your hand comes by DM."), rows=((here,),)))
    return call.services.publisher.stand_by(table.id, person.key, call.interaction)
