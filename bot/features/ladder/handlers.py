"""`/kings ladder`: showing it, dealing a rung, and keeping what was won."""

from functools import partial

from discord import ButtonStyle

from bot.features.ladder import screens, sql
from bot.features.ladder import sentences as words
from bot.features.ladder.rules import RUNGS, Rung, clears_its_rung, rung_of
from bot.features.solo.dealing import deal, ended_game
from bot.refusals import Refusal, Refused
from bot.storage.database import Session
from bot.tables.model import Table
from bot.text.language import _
from bot.ui.calls import Call
from bot.ui.router import Router, route
from bot.ui.screens.additions import MenuEntry, Spot, Visitor, add_button, add_format


def register(router: Router) -> None:
    services = router.services

    async def stats_section(user_id: int, viewer_id: int, guild_id: int | None) -> tuple[str, str]:
        """Others see it only in a server where the person has played a rung."""
        where = None if user_id == viewer_id else guild_id
        cleared = await services.database.read(sql.read_cleared, user_id, where)
        return _("The ladder"), "" if cleared is None else words.stats_text(cleared)

    async def menu_entry(visitor: Visitor) -> MenuEntry:
        cleared = await services.database.read(sql.read_cleared, visitor.user_id)
        line = "" if cleared is None else words.menu_line(cleared)
        return MenuEntry(line, [screens.ladder_button(ButtonStyle.success)])

    router.add(route(screens.OPEN, ladder), route(screens.PLAY, _play), route(screens.PICK, _play))
    services.tables.on_close(_keep_win)
    services.kept.append(sql.KEPT)
    services.stats_sections.append(stats_section)
    services.menu_parts.append(menu_entry)
    add_button(Spot.FIRST_GAME, screens.first_rung_button)
    for rung in RUNGS:
        add_format(rung.format.name, screens.RungWords(rung), screens.RungButtons(rung))


async def ladder(call: Call) -> None:
    cleared = await call.services.database.read(sql.read_cleared, call.user_id)
    await call.show(screens.ladder_page(cleared or 0))


async def _play(call: Call, number: int, after_id: int | None = None) -> None:
    if not 1 <= number <= len(RUNGS):
        raise Refused(Refusal.RETIRED_CONTROL)
    rung = RUNGS[number - 1]
    after = await ended_game(call, after_id) if after_id else None
    await deal(call, rung.choice, rung.format, after=after, also=partial(_admit, rung))


async def _admit(rung: Rung, session: Session, table: Table) -> None:
    """In the deal's transaction, so that nobody is forgotten between the check and the deal."""
    cleared = await sql.note_climber(session, table.key_at(0), table.guild_id)
    if rung.number > cleared + 1:
        locked = _("That rung is locked: clear rung {number} first.", number=cleared + 1)
        raise Refused(locked)


async def _keep_win(session: Session, table: Table) -> Table:
    if (rung := rung_of(table)) and clears_its_rung(table):
        await sql.clear(session, table.key_at(0), rung.number)
    return table
