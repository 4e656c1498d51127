"""`/kings solo`: dealing a game against computers, playing again, and giving one up."""

from dataclasses import replace
from typing import Any

from bot.features.solo import screens, sharing, sql
from bot.features.solo.dealing import deal, ended_game
from bot.features.solo.rules import SOLO, SoloChoice, is_solo, level_earned
from bot.players.levels import Level
from bot.refusals import Refusal, Refused
from bot.storage.database import Session
from bot.tables import absence
from bot.tables.model import Table
from bot.text.language import _
from bot.ui.actions.at_table import at_table, change
from bot.ui.calls import Call
from bot.ui.router import Router, route
from bot.ui.screens.additions import MenuEntry, Spot, Visitor, add_button, add_format


def register(router: Router) -> None:
    router.add(
        route(screens.PLAY, solo),
        route(screens.PLAY_LEVEL, _play_level),
        route(screens.PLAY_AGAIN, _play_again),
        route(screens.PLAY_HARDER, _play_harder),
        route(screens.SHARE, sharing.share),
        at_table(screens.GIVE_UP, _give_up),
    )
    router.services.kept.append(sql.KEPT)
    router.services.menu_parts.append(_menu_entry)
    add_format(SOLO.name, screens.SoloWords(), screens.SoloButtons())
    add_button(Spot.MEANWHILE, screens.play_button)
    add_button(Spot.FIRST_GAME, screens.first_game_button)


async def _menu_entry(_visitor: Visitor) -> MenuEntry:
    return MenuEntry(to_play=[screens.play_button()])


async def solo(call: Call, **choices: Any) -> None:
    services, guild_id = call.services, call.interaction.guild_id
    person = await services.people.find(call.user_id)
    last = await services.database.read(sql.read_choice, person.key) if person else None
    last = last or SoloChoice(options=await services.servers.default_options(guild_id))
    await deal(call, last.amended(**choices), also=_remember)


async def _remember(session: Session, table: Table) -> None:
    await sql.write_choice(session, table.key_at(0), SoloChoice.of(table))


async def _play_level(call: Call, level: Level) -> None:
    await deal(call, SoloChoice(level))


async def _play_again(call: Call, table_id: int) -> None:
    played = await ended_game(call, table_id)
    await deal(call, SoloChoice.of(played), after=played)


async def _play_harder(call: Call, table_id: int) -> None:
    played = await ended_game(call, table_id)
    if (level := level_earned(played)) is None:
        raise Refused(Refusal.RETIRED_CONTROL)
    await deal(call, replace(SoloChoice.of(played), level=level), after=played, also=_remember)


async def _give_up(call: Call, table: Table) -> None:
    if not is_solo(table):
        raise Refused(Refusal.RETIRED_CONTROL)
    await change(call, table, absence.leave)
    await call.show(_("You have given the game up."))  # The result takes the hand's place.
